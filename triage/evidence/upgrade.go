package evidence

import (
	"regexp"
	"slices"
	"strings"
)

var (
	usedToWork     = regexp.MustCompile(`(?i)\bregress|\bbreaking change|\bused to (?:work|be)|\b(?:stopped|quit) working|\bno longer works`)
	blamedOnUpdate = regexp.MustCompile(`(?i)(?:\b(?:after|since|when|following) (?:\w+ ){0,2}(?:upgrad|updat|bump|mov|go)\w* (?:\S+ ){0,4}(?:to|from) (?:\S+ ){0,3}|` +
		`\b(?:since|as of|starting (?:with|in|from)|introduced in|broke\w* (?:in|by|with)|first seen (?:in|with)) (?:\S+ ){0,2})v?(\d+\.\d+(?:\.\d+)?)`)
)

// UsedToWork reports whether the reporter says that this once worked, or blames a release.
// People upgrade their clusters and databases too, so isRelease tells which versions count.
func (f Facts) UsedToWork(isRelease func(version string) bool) bool {
	text := f.Title + "\n" + f.Prose
	// Terraform's own line about a crash has the version in it, and often becomes the title.
	inTitle := len(f.Panics) == 0 && slices.ContainsFunc(f.OwnVersions(), func(version string) bool {
		return strings.Contains(f.Title, strings.TrimSuffix(version, ".0"))
	})
	return inTitle || usedToWork.MatchString(text) ||
		slices.ContainsFunc(blamedOnUpdate.FindAllStringSubmatch(text, 5), func(match []string) bool { return isRelease(match[1]) })
}
