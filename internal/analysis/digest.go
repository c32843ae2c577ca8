package analysis

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/triage"
)

// Digest sums up a week of a source's issues, which are all in the IssueIndex.
func Digest(ctx context.Context, o Options, source digest.Source, week digest.Week) (digest.Digest, error) {
	source, err := DigestSource(o, source)
	if err != nil {
		return digest.Digest{}, err
	}
	if o.Clones.Own.Repo != nil {
		source.Release = o.Clones.Own.Repo.LatestVersion(week.Start)
	}
	return digest.Compile(ctx, source, week)
}

// DigestSource gives a source its releases and its analyzers, which never ask a model.
func DigestSource(o Options, source digest.Source) (digest.Source, error) {
	o.LLM, source.Releases = nil, o.Clones.Releases()
	if !o.Clones.empty() {
		tracer, err := New(o)
		if err != nil {
			return digest.Source{}, err
		}
		source.Tracer = unasked{tracer}
	}
	o.Clones = Clones{}
	analyzer, err := New(o)
	source.Analyzer = unasked{analyzer}
	return source, err
}

// Releases returns those of each upstream by its name, and the repository's own under "".
func (c Clones) Releases() map[string]backlog.Releases {
	releases := map[string]backlog.Releases{}
	for _, clone := range slices.Concat([]Clone{{Repo: c.Own.Repo}}, c.Upstreams) {
		if clone.Repo == nil {
			continue
		}
		releases[clone.FullName] = backlog.Releases{}
		for _, release := range clone.Repo.Releases() {
			releases[clone.FullName][release.Version] = release.Time
		}
	}
	return releases
}

// unasked triages as the App does without a command.
type unasked struct{ *Analyzer }

func (u unasked) Triage(ctx context.Context, issue triage.Issue, at time.Time) (triage.Report, error) {
	report, err := u.Analyzer.Triage(ctx, issue, at)
	if u.leavesAlone(issue) {
		report.Comment = ""
	}
	return report, err
}
