package app

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/triage"
)

// analyze gives the report on the issue as of now, from all that is known so far.
// For a comment that exists it waits while this replica is still loading what it
// knew before a restart, or the comment's links would vanish and come back.
func (r *issueRun) analyze(ctx context.Context, commented bool) (triage.Report, error) {
	known, err := r.app.issueIndexes.about(ctx, r.thread)
	if errors.Is(err, gh.ErrGone) {
		// Wrapping ErrGone would end the job. Only GitHub's own answer may do that, so retry.
		return triage.Report{}, errors.New("the issue left the mirror after it was read")
	}
	if err != nil {
		return triage.Report{}, err
	}
	past, err := r.app.clones.about(ctx, r.repo, r.settings)
	if err != nil {
		return triage.Report{}, err
	}
	if past.upstreamErr != nil && commented {
		return triage.Report{}, past.upstreamErr
	}
	if (known.loading || past.loading) && commented {
		return triage.Report{}, river.JobSnooze(time.Second)
	}
	analyzer, err := analysis.New(analysis.Options{
		Repo: r.repo.FullName(), WebURL: r.app.config.GitHubWebURL, Settings: r.settings,
		Labels: known.labels, IssueLabels: known.issue.Labels,
		Memory: known.memory, Clones: past.clones, LLM: r.app.modelFor(r.repo, r.settings),
	})
	if err != nil {
		return triage.Report{}, err
	}
	report, err := analyzer.Triage(ctx, known.issue, time.Now())
	if err == nil {
		err = r.app.clones.await(ctx, r.thread, past, report)
	}
	for _, fault := range report.Faults {
		r.app.log.WarnContext(ctx, "triage went on without a part", "error", fault)
	}
	if err != nil {
		return report, err
	}
	ended, err := r.checkFixes(ctx, report)
	if err == nil && !ended && report.ThreadWorkaround != nil {
		ended, err = r.checkEndorsements(ctx, report.ThreadWorkaround.CommentID)
	}
	if ended {
		return r.analyze(ctx, commented)
	}
	return report, err
}
