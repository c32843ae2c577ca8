package ingest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

const (
	// closingWindow is how long before or after a closure a comment still explains it.
	closingWindow = 10 * time.Minute
	// maxMarkBytes is how much of a comment is read: deeply nested Markdown takes quadratic time.
	maxMarkBytes = 4096
)

var (
	// duplicateOf captures the sentence so far, a repository in a URL or a reference, the number, and the rest.
	duplicateOf = regexp.MustCompile(
		`(?i)([^.!?]*)\bduplicate of:? +(?:https?://[^/\s]+/([\w.-]+/[\w.-]+)/issues/|([\w.-]+/[\w.-]+)?#)(\d{1,9})\b([^.!?]*\??)`)
	doubt = regexp.MustCompile(`(?i)\b(not|no|if|unless|whether|may|maybe|might|could|possibl[ey]|potential(ly)?|perhaps|thought)\b|n['’]t\b`)
)

// duplicateMark returns an issue's latest mark, from a comment or from "Close as
// duplicate", unless a maintainer has undone it since.
func duplicateMark(repo string, thread store.Thread) *triage.DuplicateMark {
	mark := thread.Issue.DuplicateMark
	if written := commentMark(repo, thread); mark == nil || written != nil && written.At.After(mark.At) {
		mark = written
	}
	if mark != nil && slices.ContainsFunc(thread.Events, func(e store.Event) bool {
		return e.Kind == store.UnmarkedDuplicate && !e.At.Before(mark.At)
	}) {
		return nil
	}
	return mark
}

// commentMark finds the last comment that names an original: "Duplicate of #N" at the start
// of a line, which GitHub itself acts on, or a sentence that says so as the issue is closed.
func commentMark(repo string, thread store.Thread) *triage.DuplicateMark {
	issue := thread.Issue
	for _, comment := range slices.Backward(issue.Comments) {
		if !mentionsDuplicate(comment.Body) || !mayMark(comment, thread.Events) {
			continue
		}
		closing := issue.Closure != nil && near(comment.CreatedAt, issue.Closure.At, closingWindow)
		original := namedOriginal(repo, comment.Body, closing)
		if original != 0 && original != issue.Number {
			return &triage.DuplicateMark{Of: original, At: comment.CreatedAt}
		}
	}
	return nil
}

// NamesOriginal reports whether a comment could mark a duplicate if a maintainer wrote it.
func NamesOriginal(repo, body string) bool {
	return mentionsDuplicate(body) && namedOriginal(repo, body, true) != 0
}

func mentionsDuplicate(body string) bool {
	return strings.Contains(strings.ToLower(body), "duplicate of")
}

// mayMark accepts a maintainer's comment, or one that GitHub itself took for a mark: the
// author's role may not have been looked up.
func mayMark(comment triage.Comment, events []store.Event) bool {
	return !comment.Author.Bot && (comment.Author.Maintainer || slices.ContainsFunc(events, func(e store.Event) bool {
		return e.Kind == store.MarkedDuplicate && e.Actor == comment.Author.Login && near(e.At, comment.CreatedAt, sameActionWindow)
	}))
}

// namedOriginal reads a comment's own paragraphs, not its quotations or code.
func namedOriginal(repo, body string, closing bool) int {
	if len(body) > maxMarkBytes {
		body = body[:strings.LastIndexByte(body[:maxMarkBytes], '\n')+1]
	}
	source := []byte(body)
	for block := goldmark.DefaultParser().Parse(text.NewReader(source)).FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() != ast.KindParagraph {
			continue
		}
		for line := range strings.Lines(string(block.Lines().Value(source))) {
			match := duplicateOf.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			lead, named, rest := strings.TrimSpace(match[1]), match[2]+match[3], match[5]
			stated := !doubt.MatchString(lead) && !strings.HasSuffix(rest, "?")
			if stated && (lead == "" || closing) && (named == "" || strings.EqualFold(named, repo)) {
				number, _ := strconv.Atoi(match[4])
				return number
			}
		}
	}
	return 0
}
