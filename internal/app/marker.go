package app

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/tftriage/tftriage/internal/ingest"
)

// triageComment names the one triage comment among our posts on an issue.
const triageComment = "triage"

// Each of our comments ends in a hidden marker that holds its name and a hash of its
// text. The hash tells a person's edit from our own, with nothing to store or lose.
var markerPattern = regexp.MustCompile(regexp.QuoteMeta(ingest.MarkerPrefix) + `([\w.-]+) ([0-9a-f]{12}) -->`)

func withMarker(name, text string) string {
	return fmt.Sprintf("%s\n\n%s%s %s -->", strings.TrimSpace(text), ingest.MarkerPrefix, name, textHash(text))
}

// readMarker returns the name in a comment's marker, or "", and whether the text is
// still as we wrote it. Anyone can type a marker: check the author too.
func readMarker(body string) (name string, intact bool) {
	found := markerPattern.FindAllStringSubmatch(body, -1)
	if found == nil {
		return "", false
	}
	last := found[len(found)-1]
	return last[1], textHash(strings.Replace(body, last[0], "", 1)) == last[2]
}

// textHash ignores what saving a text unchanged in GitHub's editor does to it.
func textHash(text string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))))
	return fmt.Sprintf("%x", sum[:6])
}
