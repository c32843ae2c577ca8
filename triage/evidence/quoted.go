package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/internal/paste"
)

const (
	// maxQuoted bounds the errors that are taken from the reporter's quotations.
	maxQuoted = 5
	// maxQuotedLines bounds the length of one.
	maxQuotedLines = 20
)

var (
	// errorLeadIns announce an error, in the few words before it.
	errorLeadIns = []string{"error", "fails with", "failed with", "failing with", "fail with", "ends with", "ends in", "stops with", "throws", "exception", "rejected with", "complains"}
	// failurePhrases are how programs word a failure.
	failurePhrases = []string{
		"error", "failed", "failure", "unable to", "cannot ", "can't ", "could not", "couldn't", "invalid", "not found", "does not exist", "already exists", "denied", "forbidden", "unauthorized",
		"not allowed", "not supported", "not permitted", "unsupported", "unexpected", "timeout", "timed out", "exceeded", "must be ", "to be one of", "is required", "bad request", "conflict", "malformed", "in use",
	}
)

// readQuoted finds what only the reporter's words or a fence mark as an error or a change: a passage
// in backticks or quotation marks, or a block of text below a line such as "It fails with:".
func (d *document) readQuoted() {
	leadIn, budget := "", maxProse
	for i := 0; i < len(d.lines) && budget > 0 && len(d.quoted) < maxQuoted; i++ {
		l := &d.lines[i]
		if l.Kind == paste.Heading {
			leadIn = ""
		}
		if l.Blank() || l.divides() {
			continue
		}
		budget -= len(l.Text)
		if l.role != prose || l.Verbose || l.field == expectedField || l.field == referencesField {
			leadIn = ""
			continue
		}
		if d.startsQuotedError(i, leadIn) {
			end := i + 1
			for end < min(len(d.lines), i+maxQuotedLines) && d.continuesQuotation(end) {
				end++
			}
			claim(d.lines[i:end], output)
			d.quote(d.lines[i:end])
			i, leadIn = end-1, ""
		} else if leadIn = ""; !l.framed() {
			d.readSpans(head(l.Text, maxMessage))
			leadIn = l.Text
		}
	}
}

// startsQuotedError reports whether line i is a program's message. Either the line before announces
// an error, or the line opens a fence and words a failure as Go programs do: "reading zone: not found".
func (d *document) startsQuotedError(i int, leadIn string) bool {
	l := &d.lines[i]
	text := lower(head(l.trimmed(), maxKey))
	if !isMessage(text) || isProgress(l.trimmed()) || hasAnyPrefix(text, "warning", "#", "//", "- ", "* ", "1.", "$ ", "terraform ", "tofu ") {
		return false
	}
	fails, chained := containsAny(text, failurePhrases...), strings.Contains(text, ": ")
	announced := announcesError(leadIn) && (l.framed() || strings.HasSuffix(leadIn, ":"))
	if !l.framed() {
		return announced && !isFirstPerson(l.Text) && (fails && isLower(l.trimmed()[0]) || chained)
	}
	opensFence := i > 0 && d.lines[i-1].Kind == paste.Break
	return announced && (fails || chained) || fails && opensFence && (chained || l.field == outputField) && !containsAny(text, ":=", "err ", "err)", "errorf(")
}

func (d *document) continuesQuotation(i int) bool {
	l := &d.lines[i]
	return !l.Blank() && !l.divides() && l.role == prose && l.Kind == d.lines[i-1].Kind && !l.Verbose && !isProgress(l.trimmed()) && (l.framed() || !isFirstPerson(l.Text))
}

// announcesError reports whether the end of a text leads up to an error, and does not deny one.
func announcesError(text string) bool {
	text = lower(tail(text, 60))
	if i := strings.LastIndex(strings.TrimRight(text, ". "), ". "); i >= 0 {
		text = text[i:]
	}
	return containsAny(text, errorLeadIns...) && !containsAny(text, "should", "would", "instead", "such as", "e.g") && !deniesSymptom(spaced(text))
}

// isMessage tells a sentence from a name, a command, a link or an assignment.
func isMessage(text string) bool {
	return strings.Count(text, " ") >= 2 && !isAssignment(text) && !hasAnyPrefix(text, "http", "![", "[", "<", "func ", "if ", "return ")
}

// readSpans reads the passages of one line that stand in backticks or quotation marks.
func (d *document) readSpans(text string) {
	for len(d.quoted) < maxQuoted {
		start := strings.IndexAny(text, "`\"")
		if start < 0 {
			return
		}
		mark := text[start : start+1]
		span, rest, closed := strings.Cut(strings.TrimLeft(text[start:], mark), mark)
		if !closed {
			return
		}
		before := text[:start]
		text, span = strings.TrimLeft(rest, mark), strings.TrimSpace(span)
		if mark == "`" && d.readInlineChange(span) || !isMessage(span) || hasAnyPrefix(span, "terraform ", "tofu ") {
			continue
		}
		if isError(before, span, rest) {
			d.quote([]line{{Line: paste.Line{Text: span}}})
		}
	}
}

// isError reports whether a quoted passage is an error, by its own wording or by the words around it.
func isError(before, span, rest string) bool {
	announced := announcesError(tail(before, 30)) || hasAnyPrefix(rest, " error") && !containsAny(tail(before, 12), " no ", "without")
	fails := containsAny(lower(span), failurePhrases...)
	received := strings.Contains(span, ": ") || hasAnySuffix(strings.TrimRight(before, ": "), " get", " got", "etting", " gives", " returns", " returned")
	return isAPIError(span) || announced && (fails || strings.Count(span, " ") >= 4) || fails && received && !deniesSymptom(spaced(tail(before, 30)))
}

func (d *document) quote(lines []line) {
	found, _ := parseDiagnostics("", lines) // the values were collected with the paragraph
	d.quoted = append(d.quoted, found...)
}

// readInlineChange reads one line of a plan in the middle of a sentence: `~ ttl = 300 -> 60`.
func (d *document) readInlineChange(span string) bool {
	symbol, rest := cutSymbol(span)
	if !startsFragment(symbol, rest, false) {
		return false
	}
	fragment := document{lines: []line{{Line: paste.Line{Text: span}}}}
	fragment.readPlans()
	if len(d.changes) < maxChanges {
		d.changes = append(d.changes, fragment.changes...)
	}
	return true
}
