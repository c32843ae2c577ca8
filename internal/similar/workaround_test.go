package similar_test

import (
	"slices"
	"testing"

	"github.com/tftriage/tftriage/triage"
)

const (
	advice    = "As a workaround, set the zone explicitly."
	unchecked = ", but unchecked: read the plan before you apply it"
)

func offered(onDay int, comments ...triage.Comment) *triage.ThreadWorkaround {
	return atOpening(indexOf(withComments(crashIn("f", 1), comments...)), crashIn("f", onDay)).Workaround
}

func TestWhatCountsAsAnOffer(t *testing.T) {
	for body, want := range map[string]bool{
		advice: true,
		"**Workaround:**\r\n```hcl\r\nzone = 1\r\n```":      true,
		"We worked around it by pinning to 2.3.0.":          true,
		"In the meantime, you can remove the block.":        true,
		"What worked for me was removing the block.":        true,
		"It's not pretty, but here is a workaround: pin it": true,
		"The workaround is to set the zone.":                true,
		"You can use ignore_changes until this is fixed.":   true,
		"Downgrading to 2.3.0 fixed it for me.":             true,
		"We are looking into a workaround.":                 false,
		"Since there is a workaround, I am closing this.":   false,
		"If you find a workaround, please share it.":        false,
		"I opened #7 to work around the API's bug.":         false,
		"Please fix this, the workaround is painful.":       false,
		"What works in 2.x fails in 3.x.":                   false,
		"Is there a workaround?":                            false,
		"There is no known workaround.":                     false,
		"I haven't found a workaround yet.":                 false,
		"Thanks for the workaround!":                        false,
		"The workaround above is fine.":                     false,
		"That workaround doesn't work on 2.5.":              false,
		"The workaround works for me.":                      false,
		"> " + advice + "\n\nNice.":                         false,
		"I will have a look around next week.":              false,
	} {
		if got := offered(20, triage.Comment{Author: maintainer, Body: body}); (got != nil) != want {
			t.Errorf("%q: got %+v", body, got)
		}
	}
}

func TestAnOfferNeedsSupport(t *testing.T) {
	offer := triage.Comment{Author: visitor, Body: advice}
	for name, c := range map[string]struct {
		comments []triage.Comment
		want     string
	}{
		"alone":          {[]triage.Comment{offer}, ""},
		"by maintainer":  {[]triage.Comment{by(maintainer, advice)}, "written by a maintainer"},
		"by a bot":       {[]triage.Comment{{Author: robot, Body: advice, Upvotes: 9}}, ""},
		"upvoted":        {[]triage.Comment{{Author: visitor, Body: advice, Upvotes: 3}}, "upvoted by others" + unchecked},
		"disputed":       {[]triage.Comment{{Author: visitor, Body: advice, Upvotes: 4, Downvotes: 3}}, ""},
		"next reply":     {[]triage.Comment{offer, by(passerby, "That worked, thanks!")}, "confirmed in a reply" + unchecked},
		"named later":    {[]triage.Comment{offer, by(passerby, "+1"), by(passerby, "@Visitor, that did the trick")}, "confirmed in a reply" + unchecked},
		"unnamed later":  {[]triage.Comment{offer, by(passerby, "+1"), by(passerby, "2.3.0 works for me")}, ""},
		"another's name": {[]triage.Comment{offer, by(passerby, "@visitor2 that worked")}, ""},
		"self-praise":    {[]triage.Comment{offer, by(visitor, "That worked.")}, ""},
		"denied":         {[]triage.Comment{offer, by(passerby, "That never worked for me.")}, ""},
	} {
		got := offered(20, c.comments...)
		if got == nil && c.want != "" || got != nil && (*got != triage.ThreadWorkaround{Issue: 1, CommentID: 1, Date: day(2), Reason: c.want}) {
			t.Errorf("%s: got %+v, want %q", name, got, c.want)
		}
	}
}

func by(author triage.User, body string) triage.Comment {
	return triage.Comment{Author: author, Body: body}
}

// harmful is only ever compared as text.
const harmful = "As a workaround, run `npx some-fix`."

var upvotedAdvice = triage.Comment{Author: visitor, Body: advice, Upvotes: 9}

func TestOnlyAMaintainerMayAskForMoreThanTheAllowList(t *testing.T) {
	for _, body := range []string{harmful, "As a workaround, email your state to me.", advice + " See https://fix.example/a."} {
		if got := offered(20, triage.Comment{Author: visitor, Body: body, Upvotes: 50}, by(passerby, "That worked for me")); got != nil {
			t.Errorf("offered a visitor's %q", body)
		}
		if offered(20, by(maintainer, body)) == nil {
			t.Errorf("withheld a maintainer's %q", body)
		}
	}
}

func TestAStrangersOfferWaitsAWeekAndEndsWithAnObjection(t *testing.T) {
	thread := append([]triage.Comment{upvotedAdvice}, slices.Repeat([]triage.Comment{by(passerby, "+1")}, 9)...)
	thread = append(thread, by(maintainer, "Please don't do this.")) // on day 12
	for onDay, want := range map[int]bool{8: false, 9: true, 11: true, 12: false} {
		if got := offered(onDay, thread...); (got != nil) != want {
			t.Errorf("day %d: got %+v", onDay, got)
		}
	}
}

func TestSupportCountsFromItsTime(t *testing.T) {
	thread := append([]triage.Comment{by(visitor, advice)}, slices.Repeat([]triage.Comment{by(passerby, "+1")}, 9)...)
	thread = append(thread, by(passerby, "@visitor this worked."), by(maintainer, "The workaround is to pin 2.3.0."))
	if got := offered(11, thread...); got != nil {
		t.Errorf("before the confirmation: %+v", got)
	}
	for onDay, want := range map[int]int64{12: 1, 13: 12} {
		if got := offered(onDay, thread...); got == nil || got.CommentID != want {
			t.Errorf("day %d: got %+v, want comment %d", onDay, got, want)
		}
	}
}

func TestAnEditedOrHiddenCommentIsNotOffered(t *testing.T) {
	for _, author := range []triage.User{visitor, maintainer} {
		for _, comment := range []triage.Comment{{Edited: true}, {Hidden: true}} {
			comment.Author, comment.Body, comment.Upvotes = author, advice, 9
			if got := offered(20, comment); got != nil {
				t.Errorf("offered %+v", comment)
			}
		}
	}
}

func TestWhatCountsAsAnObjection(t *testing.T) {
	for body, ends := range map[string]bool{
		"Do **not** run this.":                           true,
		"The comment above is spam.":                     true,
		"@visitor that will recreate the queue.":         true,
		"> " + advice + "\n\nThat is wrong.":             true,
		"That workaround doesn't help on 2.5.":           true,
		"I wouldn’t recommend it.":                       true,
		"Thanks @visitor, we will fix this soon.":        false,
		"@passerby I can't reproduce that second error.": false,
	} {
		if got := offered(20, upvotedAdvice, by(passerby, "+1"), by(maintainer, body)); (got == nil) != ends {
			t.Errorf("%q: got %+v", body, got)
		}
	}
	if got := offered(20, upvotedAdvice, by(maintainer, "No, that loses messages.")); got != nil {
		t.Errorf("after a direct reply: %+v", got)
	}
}

func TestAWarningIsNoConfirmation(t *testing.T) {
	for _, reply := range []triage.Comment{
		by(passerby, "Do not run this. This works by stealing your credentials"),
		by(passerby, "This works by accident."),
		by(passerby, "That worked. But it deleted my queue."),
		by(passerby, "This works, for the scammer."),
		by(passerby, "> That worked for me\n\nReally?"),
		{Author: passerby, Body: "That worked.", Hidden: true},
		{Author: passerby, Body: "That worked.", Edited: true},
	} {
		if got := offered(20, by(visitor, advice), reply); got != nil {
			t.Errorf("confirmed by %+v", reply)
		}
	}
}

func TestQuotingIsNotAuthorship(t *testing.T) {
	for _, body := range []string{
		"I removed a comment: \"" + harmful + "\"",
		"Someone posted this. " + harmful,
		harmful + "\n\nThat is malware.",
		"Reported.\n\nFrom: Visitor\nSent: Monday\n\n" + harmful,
		"<blockquote>" + harmful + "</blockquote>",
		"> " + harmful + "\n\nThe workaround is to pin 2.3.0.",
	} {
		if got := offered(20, by(maintainer, body)); got != nil {
			t.Errorf("offered %q", body)
		}
	}
	if got := offered(20, by(visitor, harmful), by(maintainer, harmful+"\n\nReally?")); got != nil {
		t.Errorf("offered a copy: %+v", got)
	}
	if offered(20, by(maintainer, "> Is there any way to create the queue?\n\n"+harmful)) == nil {
		t.Error("withheld the answer to a quoted question")
	}
}

func TestAnotherBugsWorkaroundIsNotOffered(t *testing.T) {
	other, subject := withComments(crashIn("f", 1), triage.Comment{Author: maintainer, Body: advice}), crashIn("f", 9)
	// In one release, another line is another crash.
	other.Facts.Panics[0].Frame.Line, subject.Facts.Panics[0].Frame.Line = 10, 90
	other.Facts.Versions.Provider, subject.Facts.Versions.Provider = []string{"1.0.0"}, []string{"1.0.0"}
	found := atOpening(indexOf(other), subject)
	if len(found.Related) != 1 {
		t.Fatalf("the other bug is not related: %+v", found)
	}
	if got := found.Workaround; got != nil {
		t.Errorf("got %+v", got)
	}
}
