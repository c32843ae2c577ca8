package apply_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/apply"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/triage"
)

func TestEachFindingIsClosedWithItsReason(t *testing.T) {
	f := newFixture(t, backlog.Findings...)
	f.want(apply.Closed, apply.Closed, apply.Closed, apply.Closed)
	for i, reason := range []string{"completed", "completed", "not_planned", "duplicate"} {
		issue, comments := f.repo.Issue(i+2), f.repo.Comments(i+2)
		if issue.StateReason != reason || issue.ClosedBy != maintainer || len(comments) != 1 ||
			comments[0].Author != maintainer || !strings.HasPrefix(comments[0].Body, f.result.Rows[i].Comment+"\n\n<!-- tftriage:backlog ") {
			t.Errorf("got %+v with %+v", issue, comments)
		}
	}
	if f.repo.Issue(5).DuplicateOf != f.repo.Issue(kept).ID {
		t.Error("the duplicate does not name the issue to keep")
	}
}

func TestWhatChangedSinceTheReview(t *testing.T) {
	edit := func(change func(*ghtest.Issue)) func(*fixture) {
		return func(f *fixture) { f.repo.EditIssue(2, change) }
	}
	say := func(comment ghtest.Comment) func(*fixture) {
		return func(f *fixture) { f.repo.AddComment(2, comment) }
	}
	reopen := func(f *fixture) { f.repo.ReopenIssue(2, "reporter") }
	for name, test := range map[string]struct {
		change func(*fixture)
		skip   string
	}{
		"text":         {edit(func(i *ghtest.Issue) { i.Body += " Still." }), "title or text"},
		"title":        {edit(func(i *ghtest.Issue) { i.Title = "Zone crashes" }), "title or text"},
		"locked":       {edit(func(i *ghtest.Issue) { i.Locked = true }), "locked"},
		"pull request": {edit(func(i *ghtest.Issue) { i.PullRequest = true }), "pull request"},
		"comment":      {say(ghtest.Comment{Body: "Still broken"}), "not reviewed"},
		"edited thread": {func(f *fixture) {
			reviewed := triage.Comment{Body: "Thanks", CreatedAt: time.Date(2024, 5, 2, 12, 0, 0, 0, time.UTC)}
			f.result.Rows[0].Issue.Comments = []triage.Comment{reviewed}
			f.repo.AddComment(2, ghtest.Comment{Body: "Still broken", CreatedAt: reviewed.CreatedAt})
		}, "was edited"},
		"closed":   {func(f *fixture) { f.repo.CloseIssue(2, maintainer, "completed") }, "closed already"},
		"reopened": {reopen, "reopened"},
		"reopened between the export and the judging": {func(f *fixture) { reopen(f); f.result.At = time.Now().Add(time.Minute) }, "reopened"},
		"deleted":      {func(f *fixture) { f.repo.DeleteIssue(2) }, "deleted"},
		"transferred":  {func(f *fixture) { f.repo.TransferIssue(2, f.github.AddRepo("acme/cdn")) }, "transferred"},
		"kept deleted": {func(f *fixture) { f.repo.DeleteIssue(kept) }, "#1, the issue to keep, was deleted"},
		"kept closed":  {func(f *fixture) { f.repo.CloseIssue(kept, "other", "not_planned") }, "closed since the review"},

		"label":           {func(f *fixture) { f.repo.AddLabel(2, "other", "stale") }, ""},
		"a bot's comment": {say(ghtest.Comment{Author: "stale[bot]", Body: "Is this still so?"}), ""},
		"renamed":         {func(f *fixture) { f.repo.Rename("acme/zones") }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, backlog.Duplicate)
			if test.change(f); test.skip == "" {
				f.want(apply.Closed)
				return
			}
			f.want(apply.Skipped)
			if why := f.outcomes[0].Why; !strings.Contains(why, test.skip) || len(f.github.Writes()) > 0 {
				t.Errorf("skipped since %q, after %d writes", why, len(f.github.Writes()))
			}
		})
	}
}

func TestAnIssueIsReadAgainAfterAWait(t *testing.T) {
	f := newFixture(t, backlog.Fixed)
	f.github.Inject(ghtest.Failure{Kind: ghtest.SecondaryLimit, Method: "POST", Wait: time.Second})
	f.onWait = func(time.Duration) { f.repo.AddComment(2, ghtest.Comment{Body: "Still broken"}) }
	f.want(apply.Skipped)
	f.wantApplied(0)
}

func TestLostAnswersCauseNoSecondWrite(t *testing.T) {
	for name, kind := range map[string]ghtest.FailureKind{"502": ghtest.ServerError, "502 after": ghtest.ErrorAfterWrite, "dropped": ghtest.LostResponse} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, backlog.Fixed)
			f.github.Inject(ghtest.Failure{Kind: kind, Method: "POST"})
			f.github.Inject(ghtest.Failure{Kind: kind, Method: "PATCH"})
			f.want(apply.Closed)
			f.want(apply.ClosedEarlier)
			f.wantApplied(2)
		})
	}
}

func TestAfterAHalfFinishedRun(t *testing.T) {
	loseLog := func(f *fixture) { f.options.LogPath += ".new" }
	reviewAgain := func(f *fixture) { loseLog(f); f.result.At = time.Now().Add(time.Minute) }
	for name, test := range map[string]struct {
		then func(*fixture)
		want apply.Status
	}{
		"nothing":            {func(*fixture) {}, apply.Closed},
		"the log is lost":    {loseLog, apply.Closed},
		"a new review":       {reviewAgain, apply.Closed},
		"someone objects":    {func(f *fixture) { f.repo.AddComment(2, ghtest.Comment{Body: "It is not fixed"}) }, apply.Skipped},
		"someone closes it":  {func(f *fixture) { f.repo.CloseIssue(2, "other", "completed") }, apply.Skipped},
		"comment is deleted": {func(f *fixture) { f.repo.DeleteComment(f.repo.Comments(2)[0].ID) }, apply.Skipped},
		"reopened, and a new review": {func(f *fixture) {
			f.repo.CloseIssue(2, maintainer, "completed")
			f.repo.ReopenIssue(2, "reporter")
			reviewAgain(f)
		}, apply.Skipped},
		"another maintainer runs it": {func(f *fixture) {
			loseLog(f)
			f.repo.SetRole("other", "write")
			f.options.Token = f.github.TokenOf("other")
		}, apply.Skipped},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, backlog.Fixed)
			f.stopAfterComment()
			test.then(f)
			f.want(test.want)
			f.wantApplied(map[apply.Status]int{apply.Skipped: 1, apply.Closed: 2}[test.want])
		})
	}
}

func TestRefusalsBeforeAnyWrite(t *testing.T) {
	for want, spoil := range map[string]func(*fixture){
		"check GITHUB_TOKEN":            func(f *fixture) { f.options.Token = "wrong" },
		"must be a person's":            func(f *fixture) { f.options.Token = f.repo.WorkflowToken(map[string]string{"issues": "write"}) },
		"stranger may not close issues": func(f *fixture) { f.options.Token = f.github.TokenOf("stranger") },
		"acme/cdn, which does not":      func(f *fixture) { f.result.Repo = "acme/cdn" },
		"is archived":                   func(f *fixture) { f.repo.SetArchived(true) },
		"no such file or directory":     func(f *fixture) { f.options.LogPath += "/missing/log" },
		"line 2 of": func(f *fixture) {
			_ = os.WriteFile(f.options.LogPath, []byte(`{"event": "closed", "url": "a"}`+"\n"+`{"event": "clo`), 0o644)
		},
		"another run is writing": func(f *fixture) {
			lock := flock.New(f.options.LogPath)
			_ = lock.Lock()
			f.t.Cleanup(func() { lock.Close() })
		},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t, backlog.Fixed)
			spoil(f)
			if err := f.run(t.Context()); err == nil || !strings.Contains(err.Error(), want) || len(f.github.Writes()) > 0 {
				t.Errorf("got %v, after %d writes", err, len(f.github.Writes()))
			}
		})
	}
}

func TestRefusedClosesEndARunOnlyInARow(t *testing.T) {
	f := newFixture(t, slices.Repeat([]backlog.Finding{backlog.Fixed}, 6)...)
	f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: 422, Method: "PATCH", PathSuffix: "/2"})
	for _, path := range []string{"/4", "/5", "/6"} {
		f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: 422, Method: "PATCH", PathSuffix: path})
	}
	err := f.run(t.Context())
	if err == nil || len(f.outcomes) != 5 || f.outcomes[0].Status != apply.Failed || !f.outcomes[0].Commented || len(f.repo.Comments(7)) > 0 {
		t.Errorf("got %+v, %v", f.outcomes, err)
	}
}

func TestThePaceHoldsAcrossRuns(t *testing.T) {
	f := newFixture(t, backlog.Fixed, backlog.Fixed, backlog.Fixed)
	f.options.Pace = apply.Pace{Interval: 30 * time.Millisecond, PerHour: 5}
	start := time.Now()
	for range 2 {
		ctx, cancel := context.WithCancel(t.Context())
		var waited time.Duration
		f.onWait = func(wait time.Duration) { waited = wait; cancel() }
		if err := f.run(ctx); !errors.Is(err, context.Canceled) || waited < 50*time.Minute {
			t.Errorf("got %v, in a wait of %v", err, waited)
		}
		f.wantApplied(4)
	}
	for i, write := range f.github.Writes() {
		if write.At.Sub(start) < time.Duration(i)*f.options.Pace.Interval {
			t.Errorf("write %d came after %v", i, write.At.Sub(start))
		}
	}
}

func TestEstimate(t *testing.T) {
	pace := apply.Pace{Interval: time.Second, PerHour: 450}
	for rows, want := range map[int]time.Duration{0: 0, 225: 450 * time.Second, 226: time.Hour + 2*time.Second} {
		if got := pace.Estimate(rows); got != want {
			t.Errorf("%d rows take %v, want %v", rows, got, want)
		}
	}
}
