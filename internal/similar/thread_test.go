package similar_test

import (
	"testing"

	"github.com/tftriage/tftriage/triage"
)

// seenOn returns how issue 1 looks to a duplicate that opens on some day.
func seenOn(t *testing.T, original triage.Reading, onDay int) triage.Match {
	t.Helper()
	matches := atOpening(indexOf(original), crashIn("f", onDay))
	expectDuplicates(t, matches, 1)
	return matches.Duplicates[0]
}

func TestStateIsAsOfTheQuery(t *testing.T) {
	notice := []triage.Comment{{Author: robot, Body: "Closing after 60 days of inactivity."}}
	for name, c := range map[string]struct {
		closure  triage.Closure
		comments []triage.Comment
		want     triage.State
	}{
		"completed":              {triage.Closure{Reason: "completed"}, nil, triage.Closed},
		"by a merging bot":       {triage.Closure{Reason: "completed", ByBot: true}, nil, triage.Closed},
		"declined":               {triage.Closure{Reason: "not_planned"}, nil, triage.NotPlanned},
		"by a stale bot":         {triage.Closure{Reason: "not_planned", ByBot: true}, nil, triage.Stale},
		"by an older stale bot":  {triage.Closure{Reason: "completed", ByBot: true}, notice, triage.Stale},
		"fixed despite a notice": {triage.Closure{Reason: "completed"}, notice, triage.Closed},
	} {
		original := withComments(crashIn("f", 1), c.comments...)
		c.closure.At = day(10)
		original.Issue.Closure = &c.closure
		if before, after := seenOn(t, original, 9).State, seenOn(t, original, 11).State; before != triage.Open || after != c.want {
			t.Errorf("%s: %q and then %q, want open and then %q", name, before, after, c.want)
		}
	}
}

func closedWith(comments ...triage.Comment) triage.Reading {
	reading := withComments(crashIn("f", 1), comments...)
	reading.Issue.Closure = &triage.Closure{At: day(2), Reason: "completed"}
	return reading
}

func TestAThreadNamesItsFix(t *testing.T) {
	for body, want := range map[string]triage.Match{
		"Fixed by #812 and released in v2.6.0.":          {FixedBy: 812, FixedIn: "2.6.0"},
		"The fix shipped in 2.6.0 of the Acme provider.": {FixedIn: "2.6.0"},
		"Fixed by #812.": {FixedBy: 812},
		"Thanks!\r\nThis was **resolved** via PR #812\r\n":         {FixedBy: 812},
		"Closed by https://github.com/" + repo + "/pull/812/files": {FixedBy: 812},
		"Fixed by #812 in `v2.6.0`, please upgrade.":               {FixedBy: 812, FixedIn: "2.6.0"},
		"This is fixed in version 2.6.":                            {FixedIn: "2.6.0"},
		"This functionality has been released in [v2.6.0 of the Terraform Provider](https://example.com/log). If it fails, say so.": {FixedIn: "2.6.0"},

		"The bug was released in 2.6.0.":                      {},
		"This regression shipped in v2.6.0, sorry.":           {},
		"The check was implemented in #812.":                  {},
		"Closed in #55 as a duplicate.":                       {},
		"This was fixed in 2.6.0 but came back in 3.0.0.":     {},
		"I think this was fixed in 2.6.0.":                    {},
		"This is addressed in the 3.0 upgrade guide.":         {},
		"Fixed in 1.5.7, please upgrade Terraform.":           {},
		"Fixed in v5.1.0 of the Globex provider.":             {},
		"Was this fixed by #812?":                             {},
		"This wasn't fixed in 2.6.0.":                         {},
		"This will be released in v2.6.0.":                    {},
		"It should be fixed by #812.":                         {},
		"A similar crash was fixed in #812.":                  {},
		"> Fixed by #812\n\nI doubt it.":                      {},
		"```\nfixed in 2.6.0\n```":                            {},
		"Fixed in v1.9.0 of Terraform.":                       {},
		"Fixed in Terraform 1.9.0.":                           {},
		"Fixed in v3.0.0-beta1.":                              {},
		"Fixed by other/repo#812.":                            {},
		"Fixed by https://github.com/other/repo/pull/812":     {},
		"Fixed in https://github.com/" + repo + "/issues/812": {},
	} {
		got := seenOn(t, closedWith(triage.Comment{Author: maintainer, Body: body}), 20)
		if got.FixedBy != want.FixedBy || got.FixedIn != want.FixedIn {
			t.Errorf("%q: got #%d in %q, want #%d in %q", body, got.FixedBy, got.FixedIn, want.FixedBy, want.FixedIn)
		}
	}
}

func TestAFixNeedsAuthorityAClosureAndItsTime(t *testing.T) {
	said := triage.Comment{Author: maintainer, Body: "Fixed by #812."}
	stale := closedWith(said)
	stale.Issue.Closure = &triage.Closure{At: day(3), Reason: "not_planned", ByBot: true}
	for name, original := range map[string]triage.Reading{
		"a visitor's word": closedWith(triage.Comment{Author: visitor, Body: said.Body}),
		"a bot's guess":    closedWith(triage.Comment{Author: robot, Body: said.Body}),
		"still open":       withComments(crashIn("f", 1), said),
		"closed as stale":  stale,
	} {
		if got := seenOn(t, original, 20); got.FixedBy != 0 {
			t.Errorf("%s: got %+v", name, got)
		}
	}

	twice := closedWith(said, triage.Comment{Author: robot, Body: "This has been released in v2.6.0."}, triage.Comment{Author: maintainer, Body: "Really fixed by #900."})
	for onDay, want := range map[int]triage.Match{2: {FixedBy: 812}, 3: {FixedBy: 812, FixedIn: "2.6.0"}, 4: {FixedBy: 900}} {
		if got := seenOn(t, twice, onDay); got.FixedBy != want.FixedBy || got.FixedIn != want.FixedIn {
			t.Errorf("day %d: got %+v, want %+v", onDay, got, want)
		}
	}
}
