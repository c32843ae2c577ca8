package reconcile

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/tftriage/tftriage/internal/ghdata"
)

// TriageComment names the one triage comment among our posts on an issue.
const TriageComment = "triage"

// FixReleasedComment names the one comment that tells an issue of its fix's release.
const FixReleasedComment = "fix-released"

// DigestPrefix begins the names of our posts on the digest's issue. A weekly digest's name
// goes on with the date on which its week ended.
const DigestPrefix = "digest-"

// ReplyName names our reply to a comment with commands.
func ReplyName(commentID int64) string { return fmt.Sprint("reply-", commentID) }

// Each of our comments ends in a hidden marker that holds its name and a hash of its
// text. The hash tells a person's edit from our own, with nothing to store or lose.
var markerPattern = regexp.MustCompile(regexp.QuoteMeta(ghdata.MarkerPrefix) + `([\w.-]+) ([0-9a-f]{12}) -->`)

// WithMarker returns the body of a comment of ours, made of its content and any hidden text.
func WithMarker(name string, parts ...string) string {
	text := strings.Join(parts, "")
	return fmt.Sprintf("%s\n\n%s%s %s -->", strings.TrimSpace(text), ghdata.MarkerPrefix, name, TextHash(text))
}

// ReadMarker returns the name in a comment's marker, or "", and whether the text is
// still as we wrote it. Anyone can type a marker: check the author too.
func ReadMarker(body string) (name string, intact bool) {
	found := markerPattern.FindAllStringSubmatch(body, -1)
	if found == nil {
		return "", false
	}
	last := found[len(found)-1]
	return last[1], TextHash(strings.Replace(body, last[0], "", 1)) == last[2]
}

// TextHash ignores what saving a text unchanged in GitHub's editor does to it.
func TextHash(text string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))))
	return fmt.Sprintf("%x", sum[:6])
}
