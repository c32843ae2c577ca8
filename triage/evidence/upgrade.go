package evidence

import (
	"regexp"
	"slices"
	"strings"
)

var (
	usedToWork     = regexp.MustCompile(`\bregress|\bbreaking change|\bused to (?:work|be)|\b(?:stopped|quit) working|\bno longer works`)
	blamedOnUpdate = regexp.MustCompile(`(?:\b(?:after|since|when|following) (?:\w+ ){0,2}(?:upgrad|updat|bump|mov|go)\w* (?:\S+ ){0,4}(?:to|from) (?:\S+ ){0,3}|` +
		`\b(?:since|as of|starting (?:with|in|from)|introduced in|broke\w* (?:in|by|with)|first seen (?:in|with)) (?:\S+ ){0,2})v?(\d+\.\d+(?:\.\d+)?)`)
)

// UsedToWork reports whether the reporter says that this once worked, or blames a release.
// People upgrade their clusters and databases too, so isRelease tells which versions count.
func (f Facts) UsedToWork(isRelease func(version string) bool) bool {
	// Terraform's own line about a crash has the version in it, and often becomes the title.
	inTitle := len(f.Panics) == 0 && slices.ContainsFunc(f.OwnVersions(), func(version string) bool {
		return strings.Contains(f.Title, strings.TrimSuffix(version, ".0"))
	})
	if inTitle {
		return true
	}
	// The patterns are slow, so only lines with one of their words get to them.
	for line := range strings.Lines(lower(f.Title + "\n" + f.Prose)) {
		if containsAny(line, "regress", "breaking change", "used to", " working", "no longer works") && usedToWork.MatchString(line) {
			return true
		}
		if strings.ContainsAny(line, "0123456789") &&
			containsAny(line, "after ", "since ", "when ", "following ", "as of ", "starting ", "introduced in ", "broke", "first seen ") &&
			slices.ContainsFunc(blamedOnUpdate.FindAllStringSubmatch(line, 5), func(match []string) bool { return isRelease(match[1]) }) {
			return true
		}
	}
	return false
}
