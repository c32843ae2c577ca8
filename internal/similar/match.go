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

	defer x.lockForQuery()()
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

	// A group is listed once, for the best of its issues.
	found := slices.DeleteFunc(s.ranked(), func(c comparison) bool {
		main := s.mainIssue(c.other.issue)
		seen := settled[main]
		settled[main] = true
		return seen || s.repeatsSubject(main) || s.ruledOut(main)
	})
	originals := s.originals(found, len(matches.Duplicates) > 0)
	for _, c := range first(originals, maxMatches-len(matches.Duplicates)) {
		match := s.describeVia(s.mainIssue(c.other.issue), c.other.issue, c.claim.reason)
		match.Rule = c.claim.rule.id
		matches.Duplicates = append(matches.Duplicates, match)
	}
	for i := range found {
		c := &found[i]
		if slices.Contains(originals, c) || c.score < relatedScore && len(matches.Duplicates)+len(matches.Related) > 0 {
			continue
		}
		match := s.describeVia(s.mainIssue(c.other.issue), c.other.issue, c.resemblance())
		match.Borderline, match.Loose = c.borderline(), c.loose()
		if matches.Related = append(matches.Related, match); len(matches.Related) == maxMatches {
			break
		}
	}
	// A workaround may be in the thread of any report of the bug, not only the original's.
	sameBug := slices.Clone(matches.Duplicates)
	for _, c := range found {
		if c.direct() {
			sameBug = append(sameBug, triage.Match{Number: s.mainIssue(c.other.issue)})
		}
	}
	matches.Workaround = s.workaround(sameBug)
	return matches
}

// ranked compares the candidates, and returns those worth showing: direct
// claims first, then the rest by score.
func (s *search) ranked() []comparison {
	var found []comparison
	for _, candidate := range s.candidates() {
		c := s.compare(candidate)
		if candidate.comment > 0 && c.output.strength < partial {
			continue
		}
		if c.claim.rule != nil || c.score >= factPoints {
			found = append(found, c)
		}
	}
	slices.SortStableFunc(found, func(a, b comparison) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.score, a.score))
	})
	return found
}

func (c *comparison) direct() bool { return c.claim.rule != nil && c.claim.rule.direct }

func (c *comparison) rank() int {
	switch {
	case c.direct():
		return 2
	case c.claim.rule != nil:
		return 1
	default:
		return 0
	}
}
