package similar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tftriage/tftriage/triage"
)

// maxGroup bounds a walk along duplicate marks.
const maxGroup = 200

// markOn returns the issue that a maintainer has marked another as repeating, or 0.
func (s *search) markOn(number int) int {
	if t, ok := s.threads[number]; ok && t.mark.at <= s.now {
		return t.mark.of
	}
	return 0
}

// mainIssue follows duplicate marks for as long as they lead to earlier issues.
// A cycle resolves to its oldest issue, wherever it is entered.
func (s *search) mainIssue(number int) int {
	chain := []int{number}
	for len(chain) < maxGroup {
		next := s.markOn(chain[len(chain)-1])
		if start := slices.Index(chain, next); start >= 0 {
			return slices.Min(chain[start:])
		}
		if !s.earlier(next) {
			break
		}
		chain = append(chain, next)
	}
	return chain[len(chain)-1]
}

// repeatsSubject reports an issue that was closed in favour of the subject.
// Pointing back to it would make a cycle.
func (s *search) repeatsSubject(number int) bool {
	for range maxGroup {
		if number = s.markOn(number); number == 0 || number == s.subject.issue {
			break
		}
	}
	return number != 0 && number == s.subject.issue
}

// markedOriginal returns the main issue that a maintainer named for the subject,
// or 0. That may be a later issue, once it exists.
func (s *search) markedOriginal(issue triage.Issue) int {
	m := markOf(issue)
	if t, known := s.threads[m.of]; m.of == 0 || m.at > s.now || known && t.opened > s.now {
		return 0
	}
	if main := s.mainIssue(m.of); !slices.Contains(issue.Verdicts.NotDuplicateOf, main) {
		return main
	}
	return m.of
}

// group returns the threads of a main issue and of its duplicates, main first.
func (s *search) group(main int) []*thread {
	var threads []*thread
	numbers := []int{main}
	for i := 0; i < len(numbers); i++ {
		if t, ok := s.threads[numbers[i]]; ok {
			threads = append(threads, t)
		}
		for _, repeat := range s.repeats[numbers[i]] {
			if len(numbers) < maxGroup && s.earlier(repeat) && s.markOn(repeat) != 0 && !slices.Contains(numbers, repeat) {
				numbers = append(numbers, repeat)
			}
		}
	}
	return threads
}

// ruledOut reports a verdict, given on any issue of a group, that the subject is another bug.
func (s *search) ruledOut(main int) bool {
	return slices.ContainsFunc(s.group(main), func(t *thread) bool { return slices.Contains(t.distinctFrom, s.subject.issue) })
}

// describeVia names the duplicate that the evidence came from, if it is not the main issue.
func (s *search) describeVia(main, matched int, reason string) triage.Match {
	if main != matched {
		reason = fmt.Sprintf("through #%d, marked as the same bug: %s", matched, reason)
	}
	return s.describe(main, reason)
}

// describe says how an issue stands, and what fixed it.
func (s *search) describe(main int, reason string) triage.Match {
	match := triage.Match{Number: main, Reason: reason}
	if t, ok := s.threads[main]; ok {
		match.State = t.stateAt(s.now)
		match.FixedBy, match.FixedIn = t.fixAt(s.now)
	}
	for _, t := range s.group(main) {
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
		for _, t := range s.group(match.Number) {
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
