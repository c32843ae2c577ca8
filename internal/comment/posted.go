package comment

import (
	"regexp"
	"slices"
	"strings"
)

var (
	requestLine = regexp.MustCompile(`(?m)^(?:- )?Please `)
	advice      = regexp.MustCompile(`(?m)^- (?:\*\*(?:Workaround|Until then):|Please ).*`)
	// claimPart matches a claim, an issue or pull request, a release, or an issue's state.
	claimPart = regexp.MustCompile(`\*\*.+?\*\*|#\d+|\d+\.\d+\.\d+|\((?:open|closed)`)
)

// Asks reports whether a comment asks the reporter for something.
func Asks(comment string) bool { return requestLine.MatchString(visiblePart(comment)) }

// CitesModel reports whether a comment has a finding of the language model's.
func CitesModel(comment string) bool { return strings.Contains(comment, " language model") }

// SameClaims reports whether a posted comment and its rewrite, both in the layout of
// "classified", differ only in wording and advice. A request that was met is a difference.
func SameClaims(posted, rewrite string) bool {
	return slices.Equal(claims(posted), claims(rewrite)) && (!Asks(posted) || Asks(rewrite))
}

func claims(comment string) []string {
	visible := advice.ReplaceAllString(visiblePart(comment), "")
	parts := claimPart.FindAllString(visible, -1)
	if heading, _, _ := strings.Cut(visible, "\n"); strings.HasPrefix(heading, "**") {
		parts = append(parts, strings.TrimSpace(heading))
	}
	return parts
}

func visiblePart(comment string) string {
	visible, _, _ := strings.Cut(comment, "\n<details>")
	return visible
}
