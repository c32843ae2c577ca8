package digest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// minAlertReporters is how many people must report one new failure.
const minAlertReporters = 3

// recent returns the versions that came out in the week before a moment, oldest first.
func recent(releases backlog.Releases, now time.Time) []string {
	versions := slices.SortedFunc(maps.Keys(releases), compareVersions)
	return slices.DeleteFunc(versions, func(version string) bool { return !WeekEnding(now).has(releases[version]) })
}

// Alert is a new failure that several people have reported on a recent release.
type Alert struct {
	Version string
	Failure
}

// Alerts returns those that hold at a moment.
func Alerts(ctx context.Context, source Source, now time.Time) ([]Alert, error) {
	var alerts []Alert
	for _, version := range recent(source.Releases[""], now) {
		report, err := CompileRelease(ctx, source, version, now)
		if err != nil {
			return nil, err
		}
		for _, f := range report.Failures {
			if f.New && f.Reporters >= minAlertReporters {
				alerts = append(alerts, Alert{Version: version, Failure: f})
			}
		}
	}
	return alerts, nil
}

// Notice is for an open issue whose fix has just been released.
type Notice struct {
	Issue int
	Fix   triage.Pull
}

// Notices finds the source's open issues whose fix came out in the last week, after they
// were opened. It leaves out those where someone has named that release since it came out.
func Notices(ctx context.Context, source Source, now time.Time) ([]Notice, error) {
	anyRecent := slices.ContainsFunc(slices.Collect(maps.Values(source.Releases)), func(r backlog.Releases) bool { return len(recent(r, now)) > 0 })
	if source.Tracer == nil || !anyRecent {
		return nil, nil
	}
	var notices []Notice
	openBugs := 0
	for issue, err := range source.Issues {
		if err != nil {
			return nil, err
		}
		if issue.Closure != nil || issue.Author.Bot || openBugs >= maxOpenBugs && issue.Verdicts.FixedBy == 0 {
			continue
		}
		report, err := source.Tracer.Triage(ctx, issue, now)
		if err != nil {
			return nil, err
		}
		if report.Kind == evidence.Bug {
			openBugs++
		}
		fix := newEntry(issue, report).fix
		if fix == nil {
			continue
		}
		released := source.Releases[fix.Repo][fix.Release]
		told := slices.ContainsFunc(issue.Comments, func(c triage.Comment) bool {
			return c.CreatedAt.After(released) && strings.Contains(c.Body, fix.Release)
		})
		if WeekEnding(now).has(released) && released.After(issue.CreatedAt) && !told && source.fixHolds(issue, report, *fix, now) {
			notices = append(notices, Notice{Issue: issue.Number, Fix: *fix})
		}
	}
	return notices, nil
}
