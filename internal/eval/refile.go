package eval

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

const (
	// unusedNumber is the number of an issue that is filed again. No commit or changelog can cite it.
	unusedNumber = math.MaxInt32
	// lateBy is how long after a fix's release its bug is filed again.
	lateBy = 45 * 24 * time.Hour
)

// refile files a fixed issue before its fix, after its release, and as from someone who has
// the fix. It returns those cases after the one of the issue as it was opened.
func (e *evaluation) refile(ctx context.Context, s subject, opened Case) ([]Case, error) {
	before := Case{Issue: s.issue.Number, Filing: BeforeFix}
	if s.issue.CreatedAt.Before(s.fix.merged) {
		// The real filing was before the fix, and its claims must not count twice.
		before.Claims = slices.DeleteFunc(slices.Clone(opened.Claims), func(c Claim) bool { return c.Kind != s.kind })
		opened.Claims = slices.DeleteFunc(opened.Claims, func(c Claim) bool { return c.Kind == s.kind })
	} else {
		at := s.fix.merged.Add(-time.Second)
		report, err := e.file(ctx, s.issue, at)
		if err != nil {
			return nil, err
		}
		before.Claims = s.judgeFixes(report, at)
	}
	cases := []Case{opened, before}
	if s.release == "" {
		return cases, nil
	}

	late := s.released.Add(lateBy)
	report, err := e.file(ctx, s.issue, late)
	if err != nil {
		return nil, err
	}
	cases = append(cases, Case{
		Issue: s.issue.Number, Filing: AfterRelease, Answers: map[Kind]string{s.kind: s.fix.String()}, Claims: s.judgeFixes(report, late),
	})
	if report, err = e.file(ctx, s.upgraded(report.Facts), late); err != nil {
		return nil, err
	}
	// Use the case only if the rewritten text really reads as naming that release.
	if slices.Contains(report.Facts.OwnVersions(), s.release) {
		cases = append(cases, Case{Issue: s.issue.Number, Filing: HasFix, Claims: s.judgeUpgraded(report)})
	}
	return cases, nil
}

// file triages an issue's text as a new issue, opened at a moment.
func (e *evaluation) file(ctx context.Context, issue triage.Issue, at time.Time) (triage.Report, error) {
	again := triage.Issue{Number: unusedNumber, Title: issue.Title, Body: issue.Body, Type: issue.Type, CreatedAt: at}
	report, err := e.isolated.Triage(ctx, again, at)
	report.Number = issue.Number
	e.observer.Report(report)
	return report, err
}

var versionNumber = regexp.MustCompile(`\d+(?:\.\d+)+`)

// upgraded rewrites the issue as from someone on the release that has the fix.
func (s subject) upgraded(facts evidence.Facts) triage.Issue {
	upgrade := func(text string) string {
		return versionNumber.ReplaceAllStringFunc(text, func(found string) string {
			if slices.Contains(s.versions, found) || slices.Contains(s.versions, found+".0") {
				return s.release
			}
			return found
		})
	}
	statement := strings.TrimSpace(facts.Provider + " provider version: " + s.release)
	if facts.OfModule {
		statement = "Module version: " + s.release
	}
	issue := s.issue
	issue.Title, issue.Body = upgrade(issue.Title), statement+"\n\n"+upgrade(issue.Body)
	return issue
}
