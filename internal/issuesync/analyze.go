package issuesync

import (
	"context"
	"fmt"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/triage"
)

// analyze gives the report on the issue as of now. It changes no state.
func (p *pass) analyze(ctx context.Context, comment config.CommentSettings) (triage.Report, error) {
	issue, err := p.repo.Mirror.Issue(ctx, p.key.Number)
	if err != nil {
		// Another job may have removed it since. The retry asks GitHub whether it is gone.
		return triage.Report{}, fmt.Errorf("read the issue from the mirror: %w", err)
	}
	labels, err := p.repo.Mirror.Labels(ctx)
	if err != nil {
		return triage.Report{}, err
	}
	sources, err := p.repo.Sources(ctx)
	switch {
	case err != nil:
		return triage.Report{}, err
	case p.in.Posted.Exists() && sources.UpstreamErr != nil:
		return triage.Report{}, sources.UpstreamErr
	case p.in.Posted.Exists() && sources.Loading:
		return triage.Report{}, &RetryError{After: time.Second}
	}
	settings := p.repo.Settings
	settings.Comment = comment
	analyzer, err := analysis.New(analysis.Options{
		Repo: p.remote.FullName, WebURL: p.repo.WebURL, Settings: settings, Labels: labels, IssueLabels: issue.Labels,
		Index: sources.Index, Clones: sources.Clones, LLM: sources.Model,
	})
	if err != nil {
		return triage.Report{}, err
	}
	report, err := analyzer.Triage(ctx, issue, time.Now())
	for _, partErr := range report.Faults {
		p.repo.Gate.Log.WarnContext(ctx, "triage went on without a part", "error", partErr)
	}
	return report, err
}

// checkedReport asks GitHub about the fixes and the comment that a report relies on, since
// events can be lost, and corrects what is stored. It then analyses again even if nothing
// was left to correct, since another issue's job may have done that after the analysis.
func (p *pass) checkedReport(ctx context.Context, comment config.CommentSettings) (triage.Report, error) {
	checkedLinks, checkedPulls := map[int64]bool{}, map[int]bool{}
	for {
		report, err := p.analyze(ctx, comment)
		if err != nil {
			return report, err
		}
		again, err := p.checkFixes(ctx, report, checkedPulls)
		if link := report.ThreadWorkaround; err == nil && link != nil && !checkedLinks[link.CommentID] {
			again, checkedLinks[link.CommentID] = true, true
			err = p.checkLink(ctx, *link)
		}
		if err != nil || !again {
			return report, err
		}
	}
}
