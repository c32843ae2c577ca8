package digest_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// releases has 2.4.0 come out as the week starts.
var releases = map[string]backlog.Releases{"": {"2.3.0": week.Start.AddDate(0, -2, 0), "2.4.0": week.Start}}

func workedOn(version string) option {
	return func(_ *triage.Issue, r *triage.Report) { r.Versions.LastGood = version }
}

func saying(body string) option {
	return func(i *triage.Issue, _ *triage.Report) { i.Body = body }
}

func TestAReleaseReportTellsNewFailuresFromKnownOnes(t *testing.T) {
	for name, known := range map[string]map[string]backlog.Releases{"with a clone": releases, "without": nil} {
		var k tracker
		names := saying("provider v2.4")
		old := k.add(3, "timeout", on("2.3.0"))
		k.add(0, "timeout", on("2.4.0"), names, repeats(old))
		first := k.add(0, "crash", on("2.4.0"), names, workedOn("2.2.0"))
		k.add(0, "crash", on("2.4.0"), names, repeats(first), workedOn("2.3.0"), with(triage.Pull{Number: 90, Relation: triage.Cause}))
		k.add(0, "auth", on("2.3.0"))

		report, err := digest.CompileRelease(t.Context(), k.source(digest.Source{Releases: known}), "2.4.0", week.End)
		if err != nil {
			t.Fatal(err)
		}
		text := report.Markdown(comment.Links{})
		if !strings.Contains(text, ": 3 bug reports") || strings.Contains(text, "of 2026-05-25") != (known != nil) {
			t.Errorf("%s:\n%s", name, text)
		}
		wantSection(t, text, "First reported on this release",
			"- #3 'Report 3': 'crash' in 'acme_zone', 2 reporters (#3, #4). It worked on 2.3.0. Check whether #90 caused it.")
		wantSection(t, text, "Reported before it too", "- #1 'Report 1': 'timeout' in 'acme_zone', 1 reporter (#2).")
	}
}

func TestAReleaseReportNamesAFixThatHolds(t *testing.T) {
	fixedIn := func(release string) option {
		return with(triage.Pull{Number: 91, Relation: triage.Fix, Release: release})
	}
	var k tracker
	k.add(0, "crash", on("2.4.0"), fixedIn("2.4.1"))
	k.add(0, "crash", on("2.4.0"), fixedIn(""))
	k.add(0, "crash", on("2.4.0"), fixedIn("2.4.1"), func(i *triage.Issue, r *triage.Report) {
		i.Reopened, r.Classes, r.Kind = true, nil, evidence.Bug
	})
	report, err := digest.CompileRelease(t.Context(), k.source(digest.Source{Releases: releases}), "2.4.0", week.End)
	if err != nil {
		t.Fatal(err)
	}
	wantSection(t, report.Markdown(comment.Links{}), "First reported on this release",
		"- #1 'Report 1': 'crash' in 'acme_zone', 1 reporter. It may be fixed in 2.4.1 by #91.\n"+
			"- #2 'Report 2': 'crash' in 'acme_zone', 1 reporter. It may be fixed by #91, which is in no release yet.\n"+
			"- #3 'Report 3': 'acme_zone', 1 reporter.")
}

func TestWithoutACloneAnOldReportWithNoVersionMakesAFailureKnown(t *testing.T) {
	var k tracker
	old := k.add(100, "crash")
	k.add(0, "crash", on("2.4.0"), saying("v2.4.0"), repeats(old))
	report, err := digest.CompileRelease(t.Context(), k.source(digest.Source{}), "2.4.0", week.End)
	if err != nil || len(report.Failures) != 1 || report.Failures[0].New {
		t.Errorf("%+v, %v", report, err)
	}
}

func TestAnAlertNeedsThreePeopleANewFailureAndANewRelease(t *testing.T) {
	for name, test := range map[string]struct {
		firstWeeksAgo int
		first, third  option
		now           time.Time
		alerts        int
	}{
		"all hold":                      {0, on("2.4.0"), on("2.4.0"), week.Start.AddDate(0, 0, 6), 1},
		"one person reports twice":      {0, on("2.4.0"), by("reporter-1"), week.Start.AddDate(0, 0, 6), 0},
		"one is on another release":     {0, on("2.4.0"), on("2.3.0"), week.Start.AddDate(0, 0, 6), 0},
		"reported before the release":   {1, on("2.4.0"), on("2.4.0"), week.Start.AddDate(0, 0, 6), 0},
		"first seen on an older one":    {0, on("2.3.0"), on("2.4.0"), week.Start.AddDate(0, 0, 6), 0},
		"the release is eight days old": {0, on("2.4.0"), on("2.4.0"), week.Start.AddDate(0, 0, 8), 0},
	} {
		var k tracker
		first := k.add(test.firstWeeksAgo, "crash", test.first)
		k.add(0, "crash", on("2.4.0"), repeats(first))
		k.add(0, "crash", on("2.4.0"), repeats(first), test.third)
		if strings.Contains(name, "before") || strings.Contains(name, "older") {
			k.add(0, "crash", on("2.4.0"), repeats(first)) // So that three are on the release.
		}
		alerts, err := digest.Alerts(t.Context(), k.source(digest.Source{Releases: releases}), test.now)
		if err != nil || len(alerts) != test.alerts {
			t.Errorf("%s: %+v, %v", name, alerts, err)
		}
	}
}

func TestANoticeGoesToOpenIssuesWhoseFixJustShipped(t *testing.T) {
	fixedIn := func(release string) option {
		return with(triage.Pull{Number: 90, Relation: triage.Fix, Release: release, Reason: "adds a nil check"})
	}
	var k tracker
	told := k.add(2, "crash", fixedIn("2.4.0"))
	k.add(2, "crash", fixedIn("2.4.0"), closed(week.Start))
	k.add(2, "crash", fixedIn(""))
	k.add(20, "crash", fixedIn("2.3.0"))
	k.add(0, "crash", fixedIn("2.4.0")) // Its first comment already named the release.
	k.add(2, "crash", fixedIn("2.4.0"), func(i *triage.Issue, _ *triage.Report) {
		i.Comments = []triage.Comment{{Body: "Still there on 2.4.0", CreatedAt: week.Start.Add(time.Hour)}}
	})

	notices, err := digest.Notices(t.Context(), k.source(digest.Source{Releases: releases}), week.Start.AddDate(0, 0, 1))
	if err != nil || len(notices) != 1 || notices[0].Issue != told {
		t.Fatalf("%+v, %v", notices, err)
	}
	const want = "**2.4.0 is out** with #90, which may fix this: it adds a nil check. Please try it, and say here whether the problem is gone."
	if got := notices[0].Markdown(comment.Links{}); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAReopenedIssueIsToldOnlyOfARecordedFix(t *testing.T) {
	var k tracker
	reopened := func(i *triage.Issue, _ *triage.Report) { i.Reopened = true }
	k.add(2, "crash", reopened, with(triage.Pull{Number: 90, Relation: triage.Fix, Release: "2.4.0"}))
	recorded := k.add(2, "crash", reopened, with(triage.Pull{Number: 90, Relation: triage.Fix, Release: "2.4.0", Basis: triage.ByMaintainer}))
	notices, err := digest.Notices(t.Context(), k.source(digest.Source{Releases: releases}), week.Start.AddDate(0, 0, 1))
	if err != nil || len(notices) != 1 || notices[0].Issue != recorded {
		t.Errorf("%+v, %v", notices, err)
	}
}

func TestAWeekWithNoNewIssueListsTheFixesThatShippedInIt(t *testing.T) {
	var k tracker
	k.add(20, "crash", with(triage.Pull{Number: 80, Relation: triage.Fix, Release: "2.3.0"}))
	source := digest.Source{Releases: releases}
	if d := k.compile(t, source, week); !d.Empty() {
		t.Errorf("an older fix was listed again:\n%s", d.Markdown(comment.Links{}))
	}

	var shipped []int
	for range 5 {
		shipped = append(shipped, k.add(2, "crash", with(triage.Pull{Number: 90, Relation: triage.Fix, Release: "2.4.0"})))
	}
	d := k.compile(t, source, week)
	if text := d.Markdown(comment.Links{}); d.Empty() || !strings.HasSuffix(text, "_(2 more not shown: see `tftriage backlog`)_") {
		t.Errorf("got:\n%s", text)
	}
	var listed []int
	for _, issue := range d.Summary().Shipped {
		listed = append(listed, issue.Issue)
	}
	if slices.Sort(listed); !slices.Equal(listed, shipped) {
		t.Errorf("the summary lists %v, want %v", listed, shipped)
	}
}
