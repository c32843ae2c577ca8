package triage

import (
	"context"
	"slices"
	"time"

	"github.com/hashicorp/go-version"
)

// maxMatches bounds the duplicates, and the related issues, of a report.
const maxMatches = 3

// findFixes adds to each match what git knows of its fix.
func (a Analyzer) findFixes(ctx context.Context, report *Report, matches []Match, at time.Time) {
	if a.History == nil {
		return
	}
	for i := range matches {
		match := &matches[i]
		var fix Pull
		var found bool
		var err error
		switch {
		case match.FixedBy != 0:
			fix, found, err = a.History.Merged(ctx, match.FixedBy, at)
		case match.State == Closed:
			fix, found, err = a.History.FixOf(ctx, match.Number, at)
		}
		if !report.succeeded("history", err) || !found {
			continue
		}
		match.FixedBy = fix.Number
		if fix.Release != "" {
			match.FixedIn = fix.Release
		}
	}
}

// separateRegressions demotes each duplicate whose fix the reporter already has:
// closing the new report as a duplicate would bury a bug that is back.
func (r *Report) separateRegressions() {
	var duplicates, regressions []Match
	for _, match := range r.Duplicates {
		if match.Basis != ByMaintainer && hasRelease(r.Facts.OwnVersions(), match.FixedIn) {
			match.Regression = true
			regressions = append(regressions, match)
		} else {
			duplicates = append(duplicates, match)
		}
	}
	related := slices.Concat(regressions, r.Related)
	r.Duplicates, r.Related = duplicates, related[:min(len(related), maxMatches)]
}

// hasRelease reports whether any of the versions is that release or a later one.
func hasRelease(versions []string, release string) bool {
	since, err := version.NewVersion(release)
	return err == nil && slices.ContainsFunc(versions, func(text string) bool {
		v, err := version.NewVersion(text)
		return err == nil && v.GreaterThanOrEqual(since)
	})
}
