package digest

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// minAlertReporters is how many people must report one new failure.
const minAlertReporters = 3

// Recent reports that the release is under a week old.
func (r Release) Recent(now time.Time) bool { return WeekEnding(now).has(r.At) }

// Alert is a new failure that several people have reported on a recent release.
type Alert struct {
	Version string
	Failure
}

// Alerts returns those that hold at a moment.
func Alerts(ctx context.Context, source Source, now time.Time) ([]Alert, error) {
	var alerts []Alert
	for _, release := range source.Releases {
		if release.Repo != "" || !release.Recent(now) {
			continue
		}
		report, err := CompileRelease(ctx, source, release.Version, now)
		if err != nil {
			return nil, err
		}
		for _, f := range report.Failures {
			if f.New && f.Reporters >= minAlertReporters {
				alerts = append(alerts, Alert{Version: release.Version, Failure: f})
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
// were opened. It leaves out those where someone has already named that release.
func Notices(ctx context.Context, source Source, now time.Time) ([]Notice, error) {
	if source.Tracer == nil {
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
		release := Release{At: source.releasedAt(fix.Repo, fix.Release)}
		if release.Recent(now) && release.At.After(issue.CreatedAt) && !discusses(issue, *fix, now) {
			notices = append(notices, Notice{Issue: issue.Number, Fix: *fix})
		}
	}
	return notices, nil
}
