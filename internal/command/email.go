package command

import (
	"regexp"
	"strings"
)

// Some mail programs, Outlook among them, quote the message that they answer without ">".
// GitHub then posts a stranger's lines as part of a maintainer's comment.
var (
	// emailHeading matches a line that introduces the quoted message. The sender's address,
	// which GitHub masks with asterisks, is there in any language.
	emailHeading = regexp.MustCompile(`(?im)^[ \t]*(?:` +
		`_{20,}[ \t]*$` +
		`|-{2,} ?(?:original|forwarded) message` +
		`|\**from:.*\n(?:[ \t]*\**(?:to|cc|reply-to):.*\n)*[ \t]*\**(?:sent|date|subject):` +
		`|on .*\d.* wrote:[ \t]*$` +
		`|(?:[^>\s].*)?(?:\*\*\*@\*\*\*|notifications@github\.com))`)
	// emailFooter matches the end of GitHub's notification, quoted without ">".
	emailFooter = regexp.MustCompile(`(?im)^[ \t]*(?:reply to this email directly|you are receiving this because)`)
)

// withoutQuotedEmail returns the part of a comment that its author wrote.
func withoutQuotedEmail(comment string) string {
	if emailFooter.MatchString(comment) {
		// The quote may start at a heading that is not known here, so only the first paragraph is safe.
		comment, _, _ = strings.Cut(strings.TrimLeft(comment, "\n"), "\n\n")
	}
	if heading := emailHeading.FindStringIndex(comment); heading != nil {
		return comment[:heading[0]]
	}
	return comment
}
