package apply_test

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/apply"
	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/triage"
)

const (
	maintainer = "maintainer"
	// kept is the issue that duplicates are closed in favour of.
	kept = 1
)

// fixture is a repository whose issues were reviewed an hour ago.
type fixture struct {
	t       *testing.T
	github  *ghtest.Server
	repo    *ghtest.Repo
	result  backlog.Result
	options apply.Options

	outcomes []apply.Outcome
	onWait   func(time.Duration)
}

// newFixture makes the test parallel. It approves an issue for each finding, from #2 up.
func newFixture(t *testing.T, findings ...backlog.Finding) *fixture {
	t.Parallel()
	f := &fixture{t: t, github: ghtest.Start(t), onWait: func(time.Duration) {}}
	f.repo = f.github.AddRepo("acme/dns")
	f.repo.SetRole(maintainer, "triage")
	f.result = backlog.Result{Repo: "acme/dns", At: time.Now().Add(-time.Hour)}
	f.options = apply.Options{
		APIURL: f.github.URL, Token: f.github.TokenOf(maintainer), Write: true,
		LogPath: filepath.Join(t.TempDir(), "log.jsonl"), RetryDelay: time.Millisecond, Progress: f,
	}
	f.repo.AddIssue(ghtest.Issue{Title: "The one to keep"})
	opened := time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	for _, finding := range findings {
		number := f.repo.AddIssue(ghtest.Issue{Title: "Zone drifts", Body: "It does.\r\nAlways.", CreatedAt: opened})
		row := backlog.Row{Number: number, Finding: finding, Comment: "This is " + string(finding) + ".", Issue: triage.Issue{
			Title: "Zone drifts", Body: "It does.\nAlways.", CreatedAt: opened,
		}}
		if finding == backlog.Duplicate {
			row.Keep, row.KeepIssue.Number = kept, kept
		}
		f.result.Rows = append(f.result.Rows, row)
	}
	return f
}

func (f *fixture) Started(_, _ string)                 {}
func (f *fixture) Waiting(wait time.Duration, _ error) { f.onWait(wait) }
func (f *fixture) Finished(outcome apply.Outcome)      { f.outcomes = append(f.outcomes, outcome) }

func (f *fixture) run(ctx context.Context) error {
	f.outcomes = nil
	return apply.Run(ctx, approval.All(f.result), f.options)
}

// want runs, and checks what became of each row.
func (f *fixture) want(statuses ...apply.Status) {
	f.t.Helper()
	if err := f.run(f.t.Context()); err != nil || len(f.outcomes) != len(statuses) {
		f.t.Fatalf("got %+v, %v", f.outcomes, err)
	}
	for i, outcome := range f.outcomes {
		if outcome.Status != statuses[i] {
			f.t.Errorf("got %+v, want status %d", outcome, statuses[i])
		}
	}
}

// wantApplied checks how many writes took effect.
func (f *fixture) wantApplied(want int) {
	f.t.Helper()
	got := 0
	for _, write := range f.github.Writes() {
		if write.Applied {
			got++
		}
	}
	if got != want {
		f.t.Errorf("%d writes took effect, want %d: %+v", got, want, f.github.Writes())
	}
}

// stopAfterComment leaves #2 open with its comment.
func (f *fixture) stopAfterComment() {
	f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Method: "PATCH", Times: -1})
	if f.run(f.t.Context()) == nil {
		f.t.Fatal("the run ended well")
	}
	f.github.ClearFailures()
}
