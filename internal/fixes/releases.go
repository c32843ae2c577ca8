package fixes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/history/record"
)

// The spans of time within which a rule's evidence is unlikely to be chance.
const (
	day = 24 * time.Hour
	// fresh is how soon after a release a report is probably about that release.
	fresh = 21 * day
	// soon and longest run from the reporter's release to a fix that is known by its words.
	soon    = 90 * day
	longest = 365 * day
)

// releases describes which release the reporter may be running.
type releases struct {
	// oldest and newest bound it. Both are nil if it is newer than any release in the clone.
	oldest, newest *record.Release
	// stated reports that the issue, or the lines of its stack trace, give the releases exactly.
	stated bool
	// good is the last release without the bug, or nil.
	good *record.Release
	// regression reports that the issue says that something used to work.
	regression bool
	opened     time.Time
}

func (s *search) findReleases(upstream bool) {
	if s.opened = s.reading.Issue.CreatedAt; s.opened.IsZero() || s.opened.After(s.at) {
		s.opened = s.at
	}
	versions, lookup := s.facts.Versions, s.reading.Lookup
	named := versions.Provider
	switch {
	case !s.IsProvider():
		named = versions.Module
	case s.facts.Provider != "" && !s.MayHave(strings.TrimSuffix(s.facts.Provider, "-beta")):
		named = nil
	}
	if site := cmp.Or(lookup.CrashSite, lookup.ErrorSite); site != nil && len(named) > 0 {
		named = append(slices.Clone(named), site.Tag) // a stack trace can show that they run another release than they say
	}
	if !versions.LastGoodIsModule || !upstream {
		s.good = s.FindRelease(versions.LastGood)
	}
	if !s.takeStated(named) {
		return
	}
	switch {
	case s.stated:
	case lookup.Releases != nil:
		s.oldest, s.newest = s.FindRelease(lookup.Releases.From), s.FindRelease(lookup.Releases.To)
		s.stated = s.oldest != nil && s.newest != nil && s.PreviousMinor(s.oldest) == s.PreviousMinor(s.newest)
	default:
		if s.newest = s.LatestRelease(s.opened); s.newest != nil {
			s.oldest = cmp.Or(s.LatestRelease(s.opened.Add(-longest)), s.Released()[0])
		}
	}
	// In a module's issue, the last good version can be the module's.
	if s.good != nil && (!s.stated || !s.good.Before(s.oldest) || upstream && s.good.Number[0] != s.oldest.Number[0]) {
		s.good = nil
	}
	s.regression = s.good != nil || s.stated && !upstream && s.facts.UsedToWork(func(version string) bool { return s.FindRelease(version) != nil })
}

// takeStated takes the versions that the issue names. It returns false if one is newer
// than the clone, since the reporter may then have any change.
func (s *search) takeStated(named []string) bool {
	for _, name := range named {
		name, _, _ = strings.Cut(name, "-") // A pre-release may have anything that its release has.
		r, all := s.FindRelease(name), s.Released()
		if v, ok := record.ParseVersion(name); ok && len(all) > 0 && all[len(all)-1].Before(&record.Release{Number: [3]int(v.Segments())}) {
			s.releases = releases{}
			return false
		}
		if r == nil || r == s.good && len(s.facts.OwnVersions()) > 1 {
			continue
		}
		if !s.stated || s.newest.Before(r) {
			s.newest = r
		}
		if !s.stated || r.Before(s.oldest) {
			s.oldest = r
		}
		s.stated = true
	}
	return true
}

// lacks reports that the reporter cannot have a commit.
func (s *search) lacks(position int) bool { return s.newest != nil && !s.Holds(s.newest, position) }

// mayLack also reports a commit that only some of the releases which fit the issue have.
func (s *search) mayLack(position int) bool {
	return s.lacks(position) || !s.stated && s.oldest != nil && !s.Holds(s.oldest, position)
}

var (
	persists     = regexp.MustCompile(`\b(?:still (?:exists|happens|occurs|fails|there|present|broken)|remains|persists)\b`)
	minorVersion = regexp.MustCompile(`\b\d+\.\d+(?:\.\d+)?\b`)
)

// maxVersionsRead bounds the numbers in an issue's prose that are tried as releases.
const maxVersionsRead = 30

// namesReleaseWith reports that the reporter's own words name a release, of their major
// version, that has a commit. They have probably tried it.
func (s *search) namesReleaseWith(position int) bool {
	return s.stated && slices.ContainsFunc(minorVersion.FindAllString(clip(s.facts.Prose, maxText), maxVersionsRead), func(number string) bool {
		r := s.FindRelease(number)
		return r != nil && r.Number[0] == s.newest.Number[0] && r.Time.Before(s.opened) && s.Holds(r, position) && !slices.Contains(s.facts.Versions.Core, number)
	})
}

// isFresh reports that the issue came soon after the release that it is about.
func (s *search) isFresh() bool { return s.stated && s.opened.Sub(s.oldest.Time) < fresh }

// lastShared is the position up to which a release has every commit.
func lastShared(r *record.Release) int {
	return slices.Min(append([]int{r.Base + 1}, r.Dropped...)) - 1
}
