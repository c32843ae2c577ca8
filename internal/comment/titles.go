package comment

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/triage"
)

var (
	// vagueReason says where a change was made, and not what it did.
	vagueReason = regexp.MustCompile("^(?:(?:changed code that uses|changed the code of|changed|is about|is a fix (?:in|for)) `[^`]*`|names the resource)?$")
	// mergeNote is what merging adds to a title, or writes in its place.
	mergeNote = regexp.MustCompile(`(?:\s*\(#\d+\))+\s*$|^Merge (?:pull request|branch|remote-tracking) .*`)
	titleWord = regexp.MustCompile(`[\pL\pN_]+`)
)

// newTitleWords is how many words a title must add to the reason. Fewer are a
// resource's name and "support for".
const newTitleWords = 4

// title quotes a pull request's own title, if that says more than its reason. An open
// one's is not quoted, since no maintainer has accepted its words.
func title(pull triage.Pull) string {
	if pull.Relation == triage.OpenPull || pull.Relation == triage.Introduced || strings.Contains(pull.Reason, "“") {
		return ""
	}
	subject := mergeNote.ReplaceAllString(pull.Subject, "")
	said := titleWord.FindAllString(strings.ToLower(pull.Reason), -1)
	added := slices.DeleteFunc(titleWord.FindAllString(strings.ToLower(subject), -1), func(word string) bool { return slices.Contains(said, word) })
	if len(added) < newTitleWords && (len(added) < 2 || !vagueReason.MatchString(pull.Reason)) {
		return ""
	}
	return markdown.Quote(subject)
}

// saysNothing reports that a pull request's reason does not tell what it did, and that its
// title does not name one of the attributes either.
func saysNothing(pull triage.Pull, attributes []string) bool {
	spaced := strings.NewReplacer("_", " ")
	words := spaced.Replace(strings.ToLower(title(pull)))
	return vagueReason.MatchString(pull.Reason) && !slices.ContainsFunc(attributes, func(path string) bool {
		return strings.Contains(words, spaced.Replace(attr.Leaf(path)))
	})
}
