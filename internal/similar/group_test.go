package similar_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/similar"
	"github.com/tftriage/tftriage/triage"
)

func TestMarksLeadToTheMainIssueOnceTheyAreMade(t *testing.T) {
	index := indexOf(crashIn("a", 1), marked(crashIn("b", 2), 1, 20), marked(crashIn("f", 3), 2, 10))
	expectDuplicates(t, atOpening(index, crashIn("f", 9)), 3)
	expectDuplicates(t, atOpening(index, crashIn("f", 15)), 2)
	matches := atOpening(index, crashIn("f", 25))
	expectDuplicates(t, matches, 1)
	if reason := matches.Duplicates[0].Reason; !strings.Contains(reason, "through #3") {
		t.Errorf("the reason %q hides where the evidence is", reason)
	}
}

func TestACycleOfMarksGivesOneIssue(t *testing.T) {
	index := indexOf(marked(crashIn("f", 1), 2, 4), marked(crashIn("f", 2), 3, 4), marked(crashIn("f", 3), 1, 4))
	expectDuplicates(t, atOpening(index, crashIn("f", 9)), 1)
}

func TestAMarkToALaterOrUnknownIssueIsNotFollowed(t *testing.T) {
	index := indexOf(marked(crashIn("f", 1), 8, 9), marked(crashIn("h", 2), 999, 3), crashIn("g", 8))
	expectDuplicates(t, index.Match(crashIn("f", 5), day(20)), 1)
	expectDuplicates(t, index.Match(crashIn("h", 5), day(20)), 2)
}

func TestAnIssueNeverRepeatsItsOwnDuplicate(t *testing.T) {
	index := indexOf(marked(crashIn("f", 1), 5, 6), crashIn("f", 5))
	expectDuplicates(t, index.Match(crashIn("f", 5), day(7)))
}

func TestAMaintainersVerdictLeads(t *testing.T) {
	index := indexOf(crashIn("a", 1), withVerdicts(crashIn("b", 2), triage.Verdicts{DuplicateOf: 1}), crashIn("f", 3))
	matches := atOpening(index, withVerdicts(crashIn("f", 9), triage.Verdicts{DuplicateOf: 2}))
	expectDuplicates(t, matches, 1, 3)
	if lead := matches.Duplicates[0]; lead.Basis != triage.ByMaintainer || lead.State != triage.Open {
		t.Errorf("got %+v", lead)
	}
	expectDuplicates(t, atOpening(index, crashIn("b", 9)), 1)
}

func TestTheIssuesOwnMarkCountsOnceItIsMade(t *testing.T) {
	index, subject := indexOf(crashIn("a", 1)), marked(crashIn("f", 5), 1, 8)
	expectDuplicates(t, atOpening(index, subject))
	expectDuplicates(t, index.Match(subject, day(8)), 1)
}

func TestNotDuplicateRulesOutAGroupFromEitherSide(t *testing.T) {
	index := indexOf(crashIn("f", 1), marked(crashIn("f", 2), 1, 3), crashIn("f", 4))
	for _, refused := range []int{1, 2} {
		expectDuplicates(t, atOpening(index, withVerdicts(crashIn("f", 9), triage.Verdicts{NotDuplicateOf: []int{refused}})), 4)
	}
	index.Put(withVerdicts(crashIn("f", 4), triage.Verdicts{NotDuplicateOf: []int{9}}))
	for number, want := range map[int][]int{9: nil, 10: {4}} {
		if got := numbers(atOpening(index, crashIn("f", number)).Related); !slices.Equal(got, want) {
			t.Errorf("#%d: want %v as related, got %v", number, want, got)
		}
	}
}

func TestAWithdrawnAnalysisMakesNoDuplicate(t *testing.T) {
	matches := atOpening(indexOf(withVerdicts(crashIn("f", 1), triage.Verdicts{Withdrawn: true})), crashIn("f", 9))
	expectDuplicates(t, matches)
	if len(matches.Related) != 1 || matches.Related[0].Borderline {
		t.Errorf("want one plainly related issue, got %+v", matches.Related)
	}
}

func TestAGroupsVerdictsPassToTheNextReport(t *testing.T) {
	endorsed := &triage.ThreadWorkaround{Issue: 7, CommentID: 70, Date: day(3)}
	main := withComments(crashIn("f", 1),
		triage.Comment{Author: maintainer, Body: "Fixed by #30 in v2.1.0. The workaround is to pin the provider."})
	main.Issue.Closure = &triage.Closure{At: day(2)}
	index := indexOf(main, withVerdicts(crashIn("g", 2), triage.Verdicts{DuplicateOf: 1, FixedBy: 40, Workaround: endorsed}))

	matches := atOpening(index, crashIn("f", 9))
	expectDuplicates(t, matches, 1)
	if got := matches.Duplicates[0]; got.FixedBy != 40 || got.FixBasis != triage.ByMaintainer || got.FixedIn != "" {
		t.Errorf("got %+v", got)
	}
	if got := matches.Workaround; got == nil || got.Issue != 7 || got.CommentID != 70 || got.Reason != "endorsed by a maintainer" {
		t.Errorf("got %+v", got)
	}
}

func TestALongChainAndALargeGroupResolveInAnyOrder(t *testing.T) {
	for name, markOf := range map[string]func(int) int{"chain": func(n int) int { return n - 1 }, "star": func(int) int { return 1 }} {
		readings := copies(t, 150, markOf)
		readings[120].Issue.Verdicts.FixedBy = 900
		subject := readings[149]
		oldestFirst := indexOf(readings...)
		slices.Reverse(readings)
		for _, index := range []*similar.Index{oldestFirst, indexOf(readings...)} {
			if got := atOpening(index, subject); len(got.Duplicates) != 1 || got.Duplicates[0].Number != 1 || got.Duplicates[0].FixedBy != 900 {
				t.Errorf("%s: got %+v", name, got)
			}
		}
	}
}
