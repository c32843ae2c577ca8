package similar

import (
	"cmp"
	"slices"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// maxMatches is the length of each list.
const maxMatches = 3

// Match finds the issues opened before the one read, as they stood at a moment.
// The issue need not be in the index. One without a number or a date, such as a
// pasted text, counts as opened at that moment.
func (x *Index) Match(reading triage.Reading, at time.Time) triage.Matches {
	if reading.Issue.CreatedAt.IsZero() {
		reading.Issue.CreatedAt = at
	}
	subject := x.lexicon.issueEntry(x.repo, reading)

	x.mu.RLock()
	defer x.mu.RUnlock()
	s := x.newSearch(subject, momentOf(at))
	var matches triage.Matches
	// settled holds the main issues that are listed already, or ruled out.
	settled := map[int]bool{}
	for _, number := range reading.Issue.Verdicts.NotDuplicateOf {
		settled[number], settled[s.mainIssue(number)] = true, true
	}
	if main := s.markedOriginal(reading.Issue); main != 0 {
		match := s.describe(main, "marked by a maintainer")
		match.Basis = triage.ByMaintainer
		matches.Duplicates, settled[main] = append(matches.Duplicates, match), true
	}

	for _, c := range s.ranked() {
		main := s.mainIssue(c.other.issue)
		if settled[main] || s.repeatsSubject(main) {
			continue
		}
		settled[main] = true
		// Indirect evidence is not enough to add a second bug to the first.
		claimed := c.claim.reason != "" && (!c.claim.indirect || len(matches.Duplicates) == 0)
		switch {
		case s.ruledOut(main):
		case claimed && len(matches.Duplicates) < maxMatches:
			matches.Duplicates = append(matches.Duplicates, s.describeVia(main, c.other.issue, c.claim.reason))
		case c.score < relatedScore && len(matches.Duplicates)+len(matches.Related) > 0:
		case len(matches.Related) < maxMatches:
			match := s.describeVia(main, c.other.issue, c.resemblance())
			match.Borderline = c.borderline()
			matches.Related = append(matches.Related, match)
		}
	}
	matches.Workaround = s.workaround(matches.Duplicates)
	return matches
}

// ranked compares the candidates, and returns those worth showing: direct
// claims first, then the rest by score.
func (s *search) ranked() []comparison {
	var found []comparison
	for _, candidate := range s.candidates() {
		c := s.compare(candidate)
		if candidate.comment > 0 && c.faults.strength < alike {
			continue
		}
		if c.claim.reason != "" || c.score >= bestOnlyScore {
			found = append(found, c)
		}
	}
	dropContestedClaims(found)
	s.dropAmbiguousClaims(found)
	slices.SortStableFunc(found, func(a, b comparison) int {
		return cmp.Or(cmp.Compare(b.claim.rank(), a.claim.rank()), cmp.Compare(b.score, a.score))
	})
	return found
}
