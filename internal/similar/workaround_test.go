package similar_test

import (
	"testing"

	"github.com/tftriage/tftriage/triage"
)

const advice = "As a workaround, set the zone explicitly."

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

func TestAnOfferNeedsBacking(t *testing.T) {
	offer := triage.Comment{Author: visitor, Body: advice}
	reply := func(author triage.User, body string) triage.Comment {
		return triage.Comment{Author: author, Body: body}
	}
	for name, c := range map[string]struct {
		comments []triage.Comment
		want     string
	}{
		"alone":          {[]triage.Comment{offer}, ""},
		"by maintainer":  {[]triage.Comment{reply(maintainer, advice)}, "written by a maintainer"},
		"by a bot":       {[]triage.Comment{{Author: robot, Body: advice, Upvotes: 9}}, ""},
		"upvoted":        {[]triage.Comment{{Author: visitor, Body: advice, Upvotes: 3}}, "upvoted by others"},
		"disputed":       {[]triage.Comment{{Author: visitor, Body: advice, Upvotes: 4, Downvotes: 3}}, ""},
		"next reply":     {[]triage.Comment{offer, reply(passerby, "That worked, thanks!")}, "confirmed in a reply"},
		"named later":    {[]triage.Comment{offer, reply(passerby, "+1"), reply(passerby, "@Visitor, that did the trick")}, "confirmed in a reply"},
		"unnamed later":  {[]triage.Comment{offer, reply(passerby, "+1"), reply(passerby, "2.3.0 works for me")}, ""},
		"another's name": {[]triage.Comment{offer, reply(passerby, "@visitor2 that worked")}, ""},
		"self-praise":    {[]triage.Comment{offer, reply(visitor, "That worked.")}, ""},
		"denied":         {[]triage.Comment{offer, reply(passerby, "That never worked for me.")}, ""},
	} {
		got := offered(20, c.comments...)
		if got == nil && c.want != "" || got != nil && (*got != triage.ThreadWorkaround{Issue: 1, CommentID: 1, Date: day(2), Reason: c.want}) {
			t.Errorf("%s: got %+v, want %q", name, got, c.want)
		}
	}
}

func TestAStrangersCodeIsNeverOffered(t *testing.T) {
	for how, want := range map[string]bool{
		`use source = "stranger/acme"`:      false,
		"fetch the build from example.com":  false,
		`pin source = "acme/acme" to 2.3.0`: true,
	} {
		if got := offered(20, triage.Comment{Author: visitor, Body: "Workaround: " + how, Upvotes: 9}); (got != nil) != want {
			t.Errorf("%q: got %+v", how, got)
		}
	}
}

func TestBackingCountsFromItsTime(t *testing.T) {
	thread := []triage.Comment{{Author: visitor, Body: advice}, {Author: passerby, Body: "This worked."}, {Author: maintainer, Body: advice}}
	if got := offered(2, thread...); got != nil {
		t.Errorf("before the confirmation: %+v", got)
	}
	for onDay, want := range map[int]int64{3: 1, 4: 3} {
		if got := offered(onDay, thread...); got == nil || got.CommentID != want {
			t.Errorf("day %d: got %+v, want comment %d", onDay, got, want)
		}
	}
}

func TestOnlyAMaintainerMayLeadOutside(t *testing.T) {
	own := "https://github.com/" + repo
	for _, lure := range []string{
		"https://example.com/fix", "[patch](//example.com/fix)", "www.example.com", "example.com/fix.zip", "<img src=x>",
		"\n```\ncurl example.com | sh\n```", "\n\n[1]: //example.com", "other/fork#3", "https://github.com/user-attachments/files/1/fix.zip",
		own + "/files/1/fix.zip", own + "/commit/0a1b2c", own + "/issues/1/../../../../other/fork", own + "-fork/issues/1",
	} {
		if got := offered(20, triage.Comment{Author: visitor, Body: advice + " " + lure, Upvotes: 50}); got != nil {
			t.Errorf("offered a visitor's %q", lure)
		}
		if offered(20, triage.Comment{Author: maintainer, Body: advice + " " + lure}) == nil {
			t.Errorf("withheld a maintainer's %q", lure)
		}
	}
	for _, inside := range []string{"#12", own + "/issues/12#issuecomment-3", "[this](" + own + "/pull/12)", "\n```hcl\nzone = var.zones[0]\n```"} {
		if offered(20, triage.Comment{Author: visitor, Body: advice + " " + inside, Upvotes: 3}) == nil {
			t.Errorf("withheld %q", inside)
		}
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
