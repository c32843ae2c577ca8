package similar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/similar/allowlist"
	"github.com/tftriage/tftriage/triage"
)

var (
	// quotation matches what a comment repeats without Markdown's ">": a phrase in quotation
	// marks, HTML's quote, reported speech, and the message below an e-mail reply.
	quotation = regexp.MustCompile(`(?is)["“][^"“”\n]*\w \w+ \w[^"“”\n]*["”]|<blockquote.*|\b(?:wrote|writes|said|says|posted|claims|claimed)\b.*|` +
		`(?m:^\W*(?:from:|original message|_{10})).*`)
	quoteBlock = regexp.MustCompile(`(?m)^ {0,3}>.*`)
)

// isOwnOffer reports that the workaround in a maintainer's comment is in their own words. A link
// shows the whole comment, so a quoted workaround in it must pass the allow-list as well.
func isOwnOffer(repo, body string, issue triage.Issue, earlier []triage.Comment) bool {
	own := quotation.ReplaceAllString(notOwnWords.ReplaceAllString(body, "\n"), "\n")
	if !offersWorkaround(own) {
		return false
	}
	offers := slices.DeleteFunc(sentences(own), func(sentence string) bool { return !isOffer(sentence) })
	copiedFrom := func(author triage.User, text string) bool {
		return !author.Maintainer && offersWorkaround(text) && slices.ContainsFunc(sentences(text), func(theirs string) bool {
			// A bare heading, such as "Workaround:", is anybody's.
			return strings.Contains(strings.TrimLeft(theirs, "# "), " ") && !strings.HasSuffix(theirs, ":") && isOffer(theirs) &&
				slices.ContainsFunc(offers, func(ours string) bool { return strings.Contains(ours, strings.TrimRight(theirs, ".!")) })
		})
	}
	if copiedFrom(issue.Author, issue.Body) || slices.ContainsFunc(earlier, func(c triage.Comment) bool { return copiedFrom(c.Author, c.Body) }) {
		return false
	}
	quoted := strings.Join(slices.Concat(quoteBlock.FindAllString(body, -1), quotation.FindAllString(body, -1)), "\n")
	return !offersWorkaround(strings.ReplaceAll(quoted, ">", "")) || allowlist.Permits(repo, issue.Body, body)
}
