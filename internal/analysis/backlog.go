package analysis

import (
	"context"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/triage"
)

// BacklogSource reads all of a repository's issues into a new IssueIndex, and picks the open ones
// that the App would not leave alone. Its analyzer never asks a model.
func BacklogSource(ctx context.Context, o Options, issues iter.Seq2[triage.Issue, error]) (source backlog.Source, err error) {
	var open []triage.Issue
	distinct := map[int][]int{}
	o.Index, err = IndexIssues(ctx, o.Repo, func(yield func(triage.Issue, error) bool) {
		for issue, err := range issues {
			if !yield(issue, err) {
				return
			}
			if others := issue.Verdicts.NotDuplicateOf; len(others) > 0 {
				distinct[issue.Number] = others
			}
			if issue.Closure == nil {
				open = append(open, issue)
			}
		}
	})
	if err != nil {
		return source, err
	}
	o.LLM = nil
	analyzer, err := New(o)
	if err != nil {
		return source, err
	}
	source = backlog.Source{
		Analyzer: analyzer, History: o.Clones, Releases: o.Clones.Releases()[""],
		Links: o.Links(), RulesOff: o.Settings.Rules.Off, Distinct: distinct, Open: slices.DeleteFunc(open, analyzer.leavesAlone),
	}
	if providers := o.Clones.Providers(); len(o.Clones.Upstreams) == 0 && len(providers) == 1 {
		source.Provider.Provider = providers[0].Repo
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
