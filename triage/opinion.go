package triage

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/triage/evidence"
)

// askForClass asks only about a bug report that neither the rules nor a maintainer have classed.
func (a Analyzer) askForClass(ctx context.Context, report *Report, reading Reading) {
	if len(report.Classes) > 0 || report.Kind != evidence.Bug || reading.Issue.Verdicts.Class != "" {
		return
	}
	id, err := a.SecondOpinion.Class(ctx, reading)
	if report.succeeded("model", err) {
		report.Classes = a.chosenClass(id, reading.Facts, ByModel, "A language model chose this class; the rules named none.")
	}
}

// askForDuplicate offers the model the borderline matches, when neither the rules
// nor a maintainer name a duplicate.
func (a Analyzer) askForDuplicate(ctx context.Context, report *Report, reading Reading, at time.Time) {
	verdicts := reading.Issue.Verdicts
	candidates := slices.DeleteFunc(slices.Clone(report.Related), func(match Match) bool {
		return !match.Borderline || match.Regression || slices.Contains(verdicts.NotDuplicateOf, match.Number)
	})
	if len(report.Duplicates) > 0 || verdicts.DuplicateOf != 0 || len(candidates) == 0 {
		return
	}
	number, err := a.SecondOpinion.SameBug(ctx, reading, candidates)
	isChosen := func(match Match) bool { return match.Number == number }
	chosen := slices.IndexFunc(candidates, isChosen)
	if !report.succeeded("model", err) || chosen < 0 {
		return
	}
	candidates[chosen].Basis = ByModel
	report.Duplicates = candidates[chosen : chosen+1]
	report.Related = slices.DeleteFunc(slices.Clone(report.Related), isChosen)
	a.findFixes(ctx, report, report.Duplicates, at)
	report.separateRegressions()
}
