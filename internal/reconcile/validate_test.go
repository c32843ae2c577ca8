package reconcile

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/triage"
)

const endorse = "/triage workaround https://host/issues/1#issuecomment-5"

func TestWhoMayCommand(t *testing.T) {
	const body = "/triage\n/triage dup #1 close\n/triage nonsense"
	runPlans(t, finding, []planCase{
		{"a maintainer", []step{old, says("maintainer", body)}, "comment; close as duplicate; reply; react"},
		{"the reporter", []step{old, says("reporter", body)}, "comment; react"},
		{"the reporter, with no bare command", []step{old, says("reporter", "/triage help")}, ""},
		{"a stranger", []step{old, says("stranger", body)}, ""},
		{"a bot with a role", []step{old, says("maintainer[bot]", body)}, ""},
	})
}

func TestACommandThatIsRefused(t *testing.T) {
	found := func(*Batch, *Request) {}
	missing := func(_ *Batch, r *Request) { r.Missing = true }
	for _, c := range []struct {
		body   string
		change func(*Batch, *Request)
		reply  string
	}{
		{"/triage dupe @everyone", found, "/triage dup #N"},
		{"/triage dup #7", found, "own number"},
		{"/triage dup #1 close", missing, "no issue 1"},
		{"/triage dup #1 close", func(_ *Batch, r *Request) { r.Cycle = true }, "cycle"},
		{"/triage not-dup #1", missing, "no issue 1"},
		{"/triage fixed-by #2", missing, "no pull request 2"},
		{"/triage fixed-by #2", func(_ *Batch, r *Request) { r.Merged = false }, "without being merged"},
		{"/triage fixed-by #2 close", func(_ *Batch, r *Request) { r.Merged, r.Closed = false, false }, "not merged yet"},
		{"/triage fixed-by #2", func(_ *Batch, r *Request) { r.Failure = "403" }, "not carried out"},
		{"/triage wrong", found, "nothing to withdraw"},
		{"/triage history", missing, "names no resource"},
		{"/triage digest", func(_ *Batch, r *Request) { r.LockedIssue = 3 }, "issue 3, which is locked"},

		{endorse, missing, "not in this repository"},
		{endorse, func(_ *Batch, r *Request) { r.Endorsed.Issue = 2 }, "not in this repository"},
		{endorse, func(_ *Batch, r *Request) { r.Endorsed.Author.Self = true }, "the bot's own"},
		{endorse, func(b *Batch, r *Request) { r.Endorsed.UpdatedAt = b.Comment.CreatedAt.Add(time.Hour) }, "edited after your command"},
		{endorse, func(b *Batch, r *Request) { r.Endorsed.UpdatedAt = b.Comment.CreatedAt }, "edited after your command"},

		{"/triage dup #1 close", func(b *Batch, _ *Request) { b.Fingerprint = command.Fingerprint("/triage help") }, "edited before"},
		{"/triage dup #1 close", func(b *Batch, _ *Request) {
			b.Fingerprint, b.Comment.UpdatedAt = "", b.Comment.CreatedAt.Add(time.Second)
		}, "edited before"},
	} {
		batch := batchOf(100, "maintainer", c.body)
		c.change(&batch, &batch.Requests[0])
		got := newIssue(t).Validate(batch)
		if reply := strings.Join(got.Intent.Reply, "\n"); len(got.Intent.Reply) != 1 || !strings.Contains(reply, c.reply) || strings.Contains(reply, "@") {
			t.Errorf("%s: the reply is %q, want %q", c.body, reply, c.reply)
		}
		if got.Intent.Applied || got.Intent.ChangesIssue() || got.VerdictsGiven || got.Digest {
			t.Errorf("%s (%s) took effect: %+v", c.body, c.reply, got)
		}
	}
}

func TestAnEditThatCannotHaveMisledIsHarmless(t *testing.T) {
	batch := batchOf(100, "maintainer", endorse)
	batch.Comment.Body, batch.Comment.UpdatedAt = "Thanks.\n"+endorse, batch.Comment.CreatedAt.Add(time.Minute)
	endorsed := &batch.Requests[0].Endorsed
	endorsed.UpdatedAt = batch.Comment.CreatedAt.Add(-time.Second)
	if got := newIssue(t).Validate(batch); got.Verdicts.WorkaroundHash != TextHash(endorsed.Body) {
		t.Errorf("not endorsed: %+v", got)
	}
}

func TestVerdicts(t *testing.T) {
	for comments, want := range map[string]triage.Verdicts{
		"class crash; class timeout":                {Class: "timeout"},
		"dup #1; dup #2":                            {DuplicateOf: 2},
		"dup #1; not-dup #1":                        {NotDuplicateOf: []int{1}},
		"not-dup #1; dup #1":                        {DuplicateOf: 1},
		"dup #1; not-dup #2":                        {DuplicateOf: 1, NotDuplicateOf: []int{2}},
		"class crash; fixed-by #2; dup #1; wrong":   {DuplicateOf: 1, Withdrawn: true},
		"class timeout; fixed-by #2\n/triage wrong": {FixedBy: 2, Withdrawn: true},
		"wrong; ": {},
	} {
		steps := []step{posted(finding)}
		for text := range strings.SplitSeq(comments, "; ") {
			steps = append(steps, commands("/triage "+text))
		}
		if diff := cmp.Diff(want, newIssue(t, steps...).Verdicts.Verdicts, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q:\n%s", comments, diff)
		}
	}
}

func TestTheOrderOfWritingDecides(t *testing.T) {
	bodies := rapid.SliceOfN(rapid.SampledFrom([]string{
		"/triage", "/triage wrong", "/triage mute", "/triage unmute", "/triage class crash", "/triage class timeout", endorse,
		"/triage dup #1", "/triage dup #2", "/triage not-dup #1", "/triage not-dup #2", "/triage fixed-by #3", "/triage fixed-by #4",
	}), 2, 7)
	rapid.Check(t, func(rt *rapid.T) {
		var written []step
		for i, body := range bodies.Draw(rt, "comments") {
			written = append(written, arrives(int64(100+i), "maintainer", body))
		}
		outcome := func(steps []step) (Verdicts, bool) {
			in := newIssue(t, append([]step{posted(finding)}, steps...)...)
			slices.Sort(in.Verdicts.NotDuplicateOf)
			return in.Verdicts, in.State.Muted
		}
		want, wantMuted := outcome(written)
		got, muted := outcome(rapid.Permutation(written).Draw(rt, "arrival"))
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" || muted != wantMuted {
			rt.Fatalf("muted is %t, want %t; verdicts:\n%s", muted, wantMuted, diff)
		}
	})
}
