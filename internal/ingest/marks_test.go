package ingest

import (
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

var (
	noon       = time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	maintainer = triage.User{Login: "ada", Maintainer: true}
)

func markOf(thread store.Thread) int {
	thread.Issue.Number = 50
	if mark := Assemble("acme/provider", thread).DuplicateMark; mark != nil {
		return mark.Of
	}
	return 0
}

func TestWordsThatMarkADuplicate(t *testing.T) {
	for _, test := range []struct {
		body          string
		open, closing int
	}{
		{"Duplicate of #7", 7, 7},
		{"Thanks!\r\n\r\nDUPLICATE OF #7.\r\n", 7, 7},
		{"Duplicate of https://github.example/Acme/Provider/issues/7", 7, 7},
		{"duplicate of acme/provider#7", 7, 7},
		{"Thanks. I am closing this as a duplicate of #7, if you don't mind.", 0, 7},
		{"This is not a duplicate of #7.", 0, 0},
		{"It isn’t a duplicate of #7", 0, 0},
		{"Possible duplicate of #7", 0, 0},
		{"Duplicate of #7?", 0, 0},
		{"Duplicate of acme/other#7", 0, 0},
		{"Duplicate of https://github.example/acme/other/issues/7", 0, 0},
		{"Duplicate of #50", 0, 0},
		{"Duplicate of #99999999999999999999", 0, 0},
		{"Duplicate of #7\n\n" + strings.Repeat("- ", 30_000), 7, 7},
		{strings.Repeat("\n", maxMarkBytes-len("Duplicate of #7")) + "Duplicate of #78", 0, 0},
		{"> Duplicate of #7\n\nNo.", 0, 0},
		{"```\nDuplicate of #7\n```", 0, 0},
		{"<!--\nDuplicate of #7\n-->", 0, 0},
	} {
		issue := triage.Issue{Comments: []triage.Comment{{Author: maintainer, Body: test.body, CreatedAt: noon}}}
		open := markOf(store.Thread{Issue: issue})
		issue.Closure = &triage.Closure{At: noon.Add(time.Minute)}
		if closing := markOf(store.Thread{Issue: issue}); open != test.open || closing != test.closing {
			t.Errorf("%.80q marks %d, and %d when closing; want %d and %d", test.body, open, closing, test.open, test.closing)
		}
	}
}

func TestWhoMarksADuplicate(t *testing.T) {
	event := func(kind store.EventKind, actor string, after time.Duration) []store.Event {
		return []store.Event{{Kind: kind, Actor: actor, At: noon.Add(after)}}
	}
	for name, test := range map[string]struct {
		author triage.User
		events []store.Event
		want   int
	}{
		"a stranger":                {triage.User{Login: "bo"}, nil, 0},
		"a bot":                     {triage.User{Login: "x[bot]", Bot: true, Maintainer: true}, nil, 0},
		"a private member":          {triage.User{Login: "bo"}, event(store.MarkedDuplicate, "bo", time.Second), 7},
		"a stranger, beside a mark": {triage.User{Login: "bo"}, event(store.MarkedDuplicate, "ada", time.Second), 0},
		"taken back":                {maintainer, event(store.UnmarkedDuplicate, "ada", time.Hour), 0},
		"marked again":              {maintainer, event(store.UnmarkedDuplicate, "ada", -time.Hour), 7},
	} {
		issue := triage.Issue{Comments: []triage.Comment{{Author: test.author, Body: "Duplicate of #7", CreatedAt: noon}}}
		if got := markOf(store.Thread{Issue: issue, Events: test.events}); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
}

func FuzzNamedOriginal(f *testing.F) {
	f.Add("Closing as a duplicate of acme/provider#7.\n> Duplicate of #8")
	f.Fuzz(func(t *testing.T, body string) {
		strict, loose := namedOriginal("acme/provider", body, false), namedOriginal("acme/provider", body, true)
		if strict < 0 || loose < 0 || (loose > 0 && !mentionsDuplicate(body)) {
			t.Errorf("got %d and %d", strict, loose)
		}
	})
}
