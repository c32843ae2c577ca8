package app

import (
	"cmp"
	"context"
	"time"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/triage"
)

// analyze gives the report on the issue as of now, from all that is known so far.
func (r *issueRun) analyze(ctx context.Context, commented bool) (triage.Report, error) {
	threads, err := r.app.store.Threads(ctx, r.repo.ID, r.number)
	if err != nil || len(threads) == 0 {
		return triage.Report{}, cmp.Or(err, gh.ErrGone)
	}
	labels, err := r.app.labelsOf(ctx, r.repo)
	if err != nil {
		return triage.Report{}, err
	}
	analyzer, err := analysis.New(analysis.Options{
		Repo: r.repo.FullName(), WebURL: r.app.config.GitHubWebURL, Settings: r.settings,
		Labels: labels,
	})
	if err != nil {
		return triage.Report{}, err
	}
	report, err := analyzer.Triage(ctx, ingest.Assemble(r.repo.FullName(), threads[0]), time.Now())
	for _, fault := range report.Faults {
		r.app.log.WarnContext(ctx, "triage went on without a part", "error", fault)
	}
	if err != nil || report.ThreadWorkaround == nil {
		return report, err
	}
	ended, err := r.checkEndorsements(ctx, report.ThreadWorkaround.CommentID)
	if ended {
		return r.analyze(ctx, commented)
	}
	return report, err
}
