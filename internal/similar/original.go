package similar

import (
	"slices"

	"github.com/tftriage/tftriage/triage"
)

// originals picks the issues to call duplicates from the ranked ones: the first
// report of each bug, and not its copies. Where a maintainer has named a duplicate,
// only direct evidence adds another.
func (s *search) originals(ranked []comparison, marked bool) []*comparison {
	var claimed []*comparison
	for i := range ranked {
		if c := &ranked[i]; c.claim.rule != nil && c.rank() == ranked[0].rank() {
			claimed = append(claimed, c)
		}
	}
	if len(claimed) == 0 {
		return nil
	}
	bugs := s.byBug(claimed)
	// Direct evidence for two bugs means that the report holds both. Weaker evidence
	// for two, as when a crash without a trace follows two different crashes, means neither.
	if !claimed[0].direct() && (marked || len(bugs) > 1 || contested(claimed[0], ranked)) {
		return nil
	}
	var originals []*comparison
	for _, reports := range bugs {
		slices.SortFunc(reports, func(a, b *comparison) int { return a.other.compare(b.other.position) })
		originals = append(originals, reports[0])
		if current := s.successor(reports); current != nil {
			originals = append(originals, current)
		}
	}
	return originals
}

// byBug groups the reports that do not contradict each other, best first.
func (s *search) byBug(claimed []*comparison) [][]*comparison {
	var bugs [][]*comparison
	for _, c := range claimed {
		i := slices.IndexFunc(bugs, func(reports []*comparison) bool {
			output, _, contradicted := s.contrast(reports[0].other, c.other)
			return output.strength != conflicting && (!contradicted || c.direct())
		})
		if i < 0 {
			bugs = append(bugs, []*comparison{c})
		} else {
			bugs[i] = append(bugs[i], c)
		}
	}
	return bugs
}

// contested reports a claim based on an attribute that has also had a different bug.
func contested(claimed *comparison, ranked []comparison) bool {
	return claimed.sameAttribute && claimed.age > twoWeeks && slices.ContainsFunc(ranked, func(c comparison) bool {
		return c.sameResource && c.sameAttribute && (c.output.strength == weak || c.output.strength == conflicting)
	})
}

// successor returns a later report that says what the original does not, or nil: the oldest
// that is open, if the original is closed, or else the newest with another fix. The bug may have
// come back, and then the original is only a possible regression. The reports are oldest first.
func (s *search) successor(reports []*comparison) *comparison {
	describe := func(c *comparison) triage.Match { return s.describe(s.mainIssue(c.other.issue), "") }
	original := describe(reports[0])
	var fixed *comparison
	for _, c := range reports[1:] {
		switch match := describe(c); {
		case match.State == triage.Open && original.State != triage.Open:
			return c
		case match.FixedBy != 0 && match.FixedBy != original.FixedBy, match.FixedIn != "" && match.FixedIn != original.FixedIn:
			fixed = c
		}
	}
	return fixed
}
