// Package eval measures each rule against what really happened in a repository.
//
//   - Read the truth: duplicate marks and labels (truth.go), and the changes that fixed
//     and caused each issue (fix.go).
//   - Take it out of what the analyzer is given (hide.go).
//   - Triage each issue as it was opened, and file each fixed one again (refile.go).
//   - Call each claim right, wrong or unjudged (judge.go).
//   - Add the cases up by rule (score.go), and compare them with an earlier run (baseline.go).
package eval

import (
	"context"
	"slices"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/triage"
)

// Observer follows a run. Both fields are required.
type Observer struct {
	// Report sees every report, under its issue's real number.
	Report func(triage.Report)
	// IssueDone is called once for each issue of the file.
	IssueDone func()
}

// evaluation is one run.
type evaluation struct {
	truth    *truth
	observer Observer
	// isolated has no issue index, so that a refiled bug cannot match itself or its
	// duplicates.
	isolated *analysis.Analyzer
	// refiled holds the bugs that were filed again, so that one with many duplicates counts once.
	refiled map[fixedBug]bool
	result  Result
}

// Run measures the rules on a file's issues. It asks no language model.
func Run(ctx context.Context, file issuefile.File, options analysis.Options, observer Observer) (Result, error) {
	options.LLM, options.Index = nil, nil
	isolated, err := analysis.New(options)
	if err != nil {
		return Result{}, err
	}
	t, err := readTruth(ctx, file, options)
	if err != nil {
		return Result{}, err
	}
	e := evaluation{truth: t, observer: observer, isolated: isolated, refiled: map[fixedBug]bool{}}
	e.result = Result{Format: format, Repo: options.Repo, Cases: []Case{}}

	hidden := file
	hidden.Issues = slices.Clone(file.Issues)
	for i, issue := range file.Issues {
		hidden.Issues[i] = t.hide(issue)
	}
	options.Settings.Comment.DailyLimit = 0 // A rule is measured on all that it would say.
	_, err = replay.Run(ctx, hidden, options, func(issue triage.Issue, report triage.Report) error {
		defer observer.IssueDone()
		if issue.Author.Bot || options.Settings.Ignore.Matches(issue.Author.Login, issue.Labels) {
			e.result.Truth.Ignored++
			return nil
		}
		observer.Report(report)
		return e.measure(ctx, issue, report)
	})
	if err != nil {
		return Result{}, err
	}
	e.result.Truth.Issues = len(file.Issues)
	e.result.score(options.Settings.Rules.Off)
	e.result.Notes = notes(e.result.Truth, file, options)
	return e.result, nil
}

// measure judges the report on an issue as it was opened, and files its bug again.
func (e *evaluation) measure(ctx context.Context, issue triage.Issue, report triage.Report) error {
	s := e.truth.subjectOf(issue, report)
	opened := s.judgeOpened(report)
	e.result.Truth.count(s)
	bug := s.bug()
	if s.fix == nil || s.fix.merged.IsZero() || s.hasFix || e.refiled[bug] {
		e.result.Cases = append(e.result.Cases, opened)
		return nil
	}
	e.refiled[bug] = true
	cases, err := e.refile(ctx, s, opened)
	e.result.Cases = append(e.result.Cases, cases...)
	return err
}
