package app

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/triage"
)

// analyze gives the report on the issue as of now, from all that is known so far.
// For a comment that exists it waits while this replica is still loading what it
// knew before a restart, or the comment's links would vanish and come back.
func (r *issueRun) analyze(ctx context.Context, commented bool) (triage.Report, error) {
	known, err := r.app.knownIssue(ctx, r.repo, r.number)
	if err != nil {
		return triage.Report{}, err
	}
	past, err := r.app.clones.Snapshot(ctx, r.repo, r.settings)
	if err != nil {
		return triage.Report{}, err
	}
	if past.UpstreamErr != nil && commented {
		return triage.Report{}, past.UpstreamErr
	}
	if (known.Loading || past.Loading) && commented {
		return triage.Report{}, river.JobSnooze(time.Second)
	}
	analyzer, err := analysis.New(analysis.Options{
		Repo: r.repo.FullName(), WebURL: r.app.config.GitHubWebURL, Settings: r.settings,
		Labels: known.labels, IssueLabels: known.issue.Labels,
		Memory: known.Index, Clones: past.Ready, LLM: r.app.modelFor(r.repo, r.settings),
	})
	if err != nil {
		return triage.Report{}, err
	}
	report, err := analyzer.Triage(ctx, known.issue, time.Now())
	if err == nil {
		err = r.app.clones.Await(ctx, r.key(), r.issue, past, report)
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
