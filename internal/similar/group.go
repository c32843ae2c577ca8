package similar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tftriage/tftriage/triage"
)

// ruledOut reports a verdict, given on any issue of a group, that the subject is another bug.
func (s *search) ruledOut(main int) bool {
	for t := range s.group(main) {
		if slices.Contains(t.distinctFrom, s.subject.issue) {
			return true
		}
	}
	return false
}

// describeVia names the duplicate that the evidence came from, if it is not the main issue.
func (s *search) describeVia(main, matched int, reason string) triage.Match {
	if main != matched {
		reason = fmt.Sprintf("through #%d, marked as the same bug: %s", matched, reason)
	}
	return s.describe(main, reason)
}

// describe returns an issue's state and fix. A verdict on any issue of its group overrides the fix.
func (s *search) describe(main int, reason string) triage.Match {
	match := triage.Match{Number: main, Reason: reason}
	if t, ok := s.threads[main]; ok {
		match.State = t.stateAt(s.now)
		match.FixedBy, match.FixedIn = t.fixAt(s.now)
	}
	for t := range s.group(main) {
		if t.fixedBy == 0 {
			continue
		}
		if t.fixedBy != match.FixedBy {
			match.FixedIn = "" // That release may hold another pull request.
		}
		match.FixedBy, match.FixBasis = t.fixedBy, triage.ByMaintainer
		break
	}
	return match
}

// workaround picks the best-supported offer in the duplicates' groups. The newest wins a tie.
func (s *search) workaround(duplicates []triage.Match) *triage.ThreadWorkaround {
	var offers []offer
	for _, match := range duplicates {
		for t := range s.group(match.Number) {
			for _, o := range t.offers {
				if o.validAt(s.now) {
					offers = append(offers, o)
				}
			}
		}
	}
	if len(offers) == 0 {
		return nil
	}
	best := slices.MaxFunc(offers, func(a, b offer) int { return cmp.Or(cmp.Compare(a.support, b.support), a.date.Compare(b.date)) })
	return &triage.ThreadWorkaround{Issue: best.issue, CommentID: best.comment, Date: best.date, Reason: best.support.reason()}
}
