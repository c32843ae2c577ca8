package triage

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// applyVerdicts lets what maintainers decided outrank the analysis. Read has
// already applied a corrected class, and the Archive the verdicts on duplicates.
func (a Analyzer) applyVerdicts(ctx context.Context, report *Report, verdicts Verdicts, at time.Time) {
	// An Archive that is absent, or still loading, has not seen this verdict.
	if main := verdicts.DuplicateOf; main != 0 && !slices.ContainsFunc(report.Duplicates, Match.decided) {
		others := slices.DeleteFunc(slices.Clone(report.Duplicates), func(m Match) bool { return m.Number == main })
		decided := Match{Number: main, Reason: "marked by a maintainer", Basis: ByMaintainer}
		report.Duplicates = append([]Match{decided}, others[:min(len(others), maxMatches-1)]...)
	}
	if verdicts.Withdrawn {
		report.withdraw()
	}
	if verdicts.Workaround != nil {
		report.ThreadWorkaround = verdicts.Workaround
	}
	if verdicts.FixedBy != 0 {
		a.recordFix(ctx, report, verdicts.FixedBy, at)
	} else if !verdicts.Withdrawn {
		report.inheritFix()
	}
}

func (m Match) decided() bool { return m.Basis == ByMaintainer }

// withdraw keeps only what maintainers themselves decided.
func (r *Report) withdraw() {
	r.Withdrawn = true
	r.Classes = slices.DeleteFunc(slices.Clone(r.Classes), func(c Class) bool { return c.Basis != ByMaintainer })
	r.Duplicates = slices.DeleteFunc(slices.Clone(r.Duplicates), func(m Match) bool { return !m.decided() })
	r.Related, r.Pulls, r.ThreadWorkaround, r.CrashSite, r.LowMinimum = nil, nil, nil, nil, nil
	r.Findings, r.ErrorSite, r.Releases = nil, nil, nil
}

func (a Analyzer) recordFix(ctx context.Context, report *Report, number int, at time.Time) {
	fix := Pull{Number: number, Relation: Fix, Reason: "is the fix, as recorded by a maintainer", Basis: ByMaintainer}
	if a.History != nil {
		if merged, found, err := a.History.Merged(ctx, number, at); report.succeeded("history", err) && found {
			fix.Release = merged.Release
		}
	}
	report.leadWith(fix)
}

// inheritFix passes on the fix that a maintainer recorded for a duplicate. That
// the two are one bug is still our claim, so the fix has no maintainer's basis.
func (r *Report) inheritFix() {
	for _, match := range r.Duplicates {
		if match.FixBasis == ByMaintainer && match.Basis != ByModel && !hasRelease(r.Facts.OwnVersions(), match.FixedIn) {
			reason := fmt.Sprintf("is the fix that a maintainer recorded for #%d", match.Number)
			r.leadWith(Pull{Number: match.FixedBy, Relation: Fix, Release: match.FixedIn, Reason: reason, Inherited: true})
			return
		}
	}
}

// leadWith makes a pull request the only fix. Our own guesses become background.
func (r *Report) leadWith(fix Pull) {
	pulls := []Pull{fix}
	for _, pull := range r.Pulls {
		if pull.Relation == Fix {
			pull.Relation = Background
		}
		if pull.Number != fix.Number || pull.Repo != "" {
			pulls = append(pulls, pull)
		}
	}
	r.Pulls = pulls
}
