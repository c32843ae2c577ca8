package similar_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/similar"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

var _ triage.Archive = (*similar.Index)(nil)

const repo = "acme/terraform-provider-acme"

var (
	maintainer = triage.User{Login: "keeper", Maintainer: true}
	robot      = triage.User{Login: "actions[bot]", Bot: true}
	visitor    = triage.User{Login: "visitor"}
	passerby   = triage.User{Login: "passerby"}
)

func day(n int) time.Time { return time.Date(2024, 1, n, 12, 0, 0, 0, time.UTC) }

// crashIn is an issue that opens on the day of its number. Two with one function
// are duplicates, and two with different ones have nothing in common.
func crashIn(function string, number int) triage.Reading {
	return triage.Reading{
		Issue: triage.Issue{Number: number, CreatedAt: day(number)},
		Facts: evidence.Facts{Kind: evidence.Bug, Panics: []evidence.Panic{{Frame: evidence.Frame{Function: function}}}},
	}
}

func marked(reading triage.Reading, of, onDay int) triage.Reading {
	reading.Issue.DuplicateMark = &triage.DuplicateMark{Of: of, At: day(onDay)}
	return reading
}

func withVerdicts(reading triage.Reading, verdicts triage.Verdicts) triage.Reading {
	reading.Issue.Verdicts = verdicts
	return reading
}

// withComments numbers the comments from 1, and dates them a day apart.
func withComments(reading triage.Reading, comments ...triage.Comment) triage.Reading {
	for i, comment := range comments {
		comment.ID, comment.CreatedAt = int64(i+1), reading.Issue.CreatedAt.AddDate(0, 0, i+1)
		reading.Issue.Comments = append(reading.Issue.Comments, comment)
	}
	return reading
}

func indexOf(readings ...triage.Reading) *similar.Index {
	index := similar.NewIndex(repo)
	for _, reading := range readings {
		index.Put(reading)
	}
	return index
}

// atOpening matches an issue as of the moment that it was opened.
func atOpening(index *similar.Index, reading triage.Reading) triage.Matches {
	return index.Match(reading, reading.Issue.CreatedAt)
}

func numbers(matches []triage.Match) []int {
	var numbers []int
	for _, match := range matches {
		numbers = append(numbers, match.Number)
	}
	return numbers
}

func expectDuplicates(t *testing.T, matches triage.Matches, want ...int) {
	t.Helper()
	if !slices.Equal(numbers(matches.Duplicates), want) {
		t.Fatalf("want duplicates %v, got %+v", want, matches)
	}
}

func TestOnlyEarlierIssuesMatch(t *testing.T) {
	index := indexOf(crashIn("f", 9), crashIn("f", 5), crashIn("f", 1))
	expectDuplicates(t, atOpening(index, crashIn("f", 1)))
	expectDuplicates(t, atOpening(index, crashIn("f", 5)), 1)
	expectDuplicates(t, index.Match(crashIn("f", 5), day(30)), 1)
	expectDuplicates(t, index.Match(crashIn("f", 20), day(6)), 1)
	if got := numbers(index.Match(crashIn("f", 20), day(6)).Related); !slices.Equal(got, []int{5}) {
		t.Errorf("want only #5 as related, got %v", got)
	}
}

func TestAPastedTextCountsAsOpenedNow(t *testing.T) {
	pasted := triage.Reading{Facts: crashIn("f", 0).Facts}
	expectDuplicates(t, indexOf(crashIn("f", 1), crashIn("f", 9)).Match(pasted, day(5)), 1)
}

func TestTheOriginalIsNamedAndItsCopiesAreRelated(t *testing.T) {
	index := similar.NewIndex(repo)
	for number := 1; number < 40; number++ {
		index.Put(crashIn("f", number))
	}
	matches := atOpening(index, crashIn("f", 40))
	if len(matches.Duplicates) != 1 || len(matches.Related) != 3 || matches.Duplicates[0].Number != 1 {
		t.Errorf("want the oldest and three related, got %+v", matches)
	}
}

func TestEditsAndRemovalsLeaveNoTrace(t *testing.T) {
	index := indexOf(crashIn("g", 1), marked(crashIn("f", 2), 1, 3))
	expectDuplicates(t, atOpening(index, crashIn("f", 9)), 1)
	index.Put(crashIn("h", 2))
	expectDuplicates(t, atOpening(index, crashIn("f", 9)))
	expectDuplicates(t, atOpening(index, crashIn("h", 9)), 2)
	index.Remove(2)
	index.Remove(77)
	expectDuplicates(t, atOpening(index, crashIn("h", 9)))
}

func closedOn(reading triage.Reading, onDay int, comment string) triage.Reading {
	reading = withComments(reading, triage.Comment{Author: maintainer, Body: comment})
	reading.Issue.Closure = &triage.Closure{At: day(onDay), Reason: "completed"}
	return reading
}

func TestALaterReportIsNamedOnlyIfItAddsSomething(t *testing.T) {
	fixed := closedOn(crashIn("f", 1), 3, "Fixed by #30 in v2.1.0.")
	for name, c := range map[string]struct {
		earlier []triage.Reading
		want    []int
	}{
		"closed copies":       {[]triage.Reading{fixed, closedOn(crashIn("f", 4), 6, "Thanks.")}, []int{1}},
		"the oldest open one": {[]triage.Reading{fixed, closedOn(crashIn("f", 4), 6, "Thanks."), crashIn("f", 5), crashIn("f", 6)}, []int{1, 5}},
		"a second fix":        {[]triage.Reading{fixed, closedOn(crashIn("f", 4), 6, "Fixed by #50 in v2.4.0.")}, []int{1, 4}},
		"the only fix":        {[]triage.Reading{crashIn("f", 1), crashIn("f", 2), closedOn(crashIn("f", 4), 6, "Fixed by #50.")}, []int{1, 4}},
	} {
		t.Run(name, func(t *testing.T) { expectDuplicates(t, atOpening(indexOf(c.earlier...), crashIn("f", 20)), c.want...) })
	}
}

func TestAReportOfTwoBugsRepeatsBoth(t *testing.T) {
	both := crashIn("f", 9)
	both.Facts.Panics = append(both.Facts.Panics, crashIn("g", 9).Facts.Panics...)
	expectDuplicates(t, atOpening(indexOf(crashIn("f", 1), crashIn("g", 2), crashIn("f", 3), crashIn("g", 4)), both), 1, 2)
}

func TestAWorkaroundInACopysThreadIsOffered(t *testing.T) {
	repeat := withComments(crashIn("f", 2), triage.Comment{Author: maintainer, Body: "The workaround is to pin the provider."})
	matches := atOpening(indexOf(crashIn("f", 1), repeat), crashIn("f", 9))
	expectDuplicates(t, matches, 1)
	if matches.Workaround == nil || matches.Workaround.Issue != 2 {
		t.Errorf("got %+v", matches.Workaround)
	}
}
