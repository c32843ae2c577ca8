package analysis

import (
	"context"
	"iter"
	"math"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/triage"
)

// BacklogSource reads all of a repository's issues into a new IssueIndex, and picks the open ones
// that the App would not leave alone. Its analyzer never asks a model.
func BacklogSource(ctx context.Context, o Options, issues iter.Seq2[triage.Issue, error]) (source backlog.Source, err error) {
	if o.Index, err = NewIssueIndex(o.Repo); err != nil {
		return source, err
	}
	o.LLM = nil
	analyzer, err := New(o)
	if err != nil {
		return source, err
	}
	source = backlog.Source{
		Analyzer: analyzer, History: o.Clones, Releases: o.Clones.Releases()[""],
		Links: o.Links(), RulesOff: o.Settings.Rules.Off, Distinct: map[int][]int{},
	}
	if providers := o.Clones.Providers(); len(o.Clones.Upstreams) == 0 && len(providers) == 1 {
		source.Provider.Provider = providers[0].Repo
	}
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	defer readers.Wait() //nolint:errcheck // Put cannot fail.
	for issue, err := range issues {
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return backlog.Source{}, err
		}
		readers.Go(func() error { o.Index.Put(issue); return nil })
		if distinct := issue.Verdicts.NotDuplicateOf; len(distinct) > 0 {
			source.Distinct[issue.Number] = distinct
		}
		if issue.Closure == nil && !analyzer.leavesAlone(issue) {
			source.Open = append(source.Open, issue)
		}
	}
	return source, nil
}

// AllDuplicates matches an issue as if it were filed again at a moment, so that it also meets later issues.
func (a *Analyzer) AllDuplicates(reading triage.Reading, at time.Time) []triage.Match {
	if a.index == nil {
		return nil
	}
	was := reading.Issue
	reading.Issue = asOpened(was)
	reading.Issue.Number, reading.Issue.CreatedAt = math.MaxInt32, at
	reading.Issue.Verdicts.NotDuplicateOf = slices.Concat(was.Verdicts.NotDuplicateOf, []int{was.Number})
	return a.index.Match(reading, at).Duplicates
}
