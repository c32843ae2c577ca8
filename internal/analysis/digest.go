package analysis

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/triage"
)

// Digest sums up a week of a source's issues, which are all in the Memory. It
// supplies the source's analyzers and release, and never asks a model.
func Digest(ctx context.Context, o Options, source digest.Source, week digest.Week) (digest.Digest, error) {
	o.LLM = nil
	if !o.Clones.empty() {
		tracer, err := New(o)
		if err != nil {
			return digest.Digest{}, err
		}
		source.Tracer = unasked{tracer}
	}
	if o.Clones.Own.Repo != nil {
		source.Release = o.Clones.Own.Repo.LatestVersion(week.Start)
	}
	o.Clones = Clones{}
	analyzer, err := New(o)
	if err != nil {
		return digest.Digest{}, err
	}
	source.Analyzer = unasked{analyzer}
	return digest.Compile(ctx, source, week)
}

// unasked triages as the App does when nobody gives a command.
type unasked struct{ *Analyzer }

func (u unasked) Triage(ctx context.Context, issue triage.Issue, at time.Time) (triage.Report, error) {
	report, err := u.Analyzer.Triage(ctx, issue, at)
	if u.leavesAlone(issue) {
		report.Comment = ""
	}
	return report, err
}
