// Package replay runs a file of issues through the analyzer, each as of its
// opening, and sums up what the bot would have done. It writes nothing to GitHub.
package replay

import (
	"context"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/triage"
)

// Run triages the file's issues, oldest first, and hands each report to emit.
// The options' Labels and Index come from the file. It returns the number of comments
// that comment.daily_limit held back.
func Run(ctx context.Context, file issuefile.File, options analysis.Options, emit func(triage.Issue, triage.Report) error) (overLimit int, _ error) {
	index, err := analysis.NewIssueIndex(options.Repo)
	if err != nil {
		return 0, err
	}
	options.Labels, options.Index = file.Labels(), index
	analyzer, err := analysis.New(options)
	if err != nil {
		return 0, err
	}
	p := policy{settings: options.Settings}
	err = analyzer.Replay(ctx, file.Issues, func(issue triage.Issue, report triage.Report) error {
		return emit(issue, p.apply(issue, report))
	})
	return p.overLimit, err
}
