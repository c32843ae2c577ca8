package digest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/masked"
	"github.com/tftriage/tftriage/triage"
)

// ReleaseReport is what has been reported on one release.
type ReleaseReport struct {
	Version string `json:"release"`
	// ReleasedAt is zero without a clone.
	ReleasedAt time.Time `json:"released_at,omitzero"`
	// Until is set by a caller that left out the issues, and the fixes, from that moment on.
	Until time.Time `json:"until,omitzero"`
	// Failures are those that are new first, and then by their number of reporters.
	Failures []Failure `json:"failures"`
}

// Failure is a group of reports of one bug on a release.
type Failure struct {
	// Issue is the main one, which may be older than the release. Title has no values.
	Issue int    `json:"issue"`
	Title string `json:"title"`
	// New means that no report of the bug comes from before the release.
	New bool `json:"new"`
	// Reports are those on the release, oldest first.
	Reports   []int  `json:"reports"`
	Reporters int    `json:"reporters"`
	Class     string `json:"class,omitempty"`
	Resource  string `json:"resource,omitempty"`
	// LastGood is the highest version that a reporter says worked.
	LastGood string        `json:"last_good,omitempty"`
	Suspects []triage.Pull `json:"suspects,omitempty"`
	// Fix is the merged change that most of the reports point to. It may not be released yet.
	Fix *triage.Pull `json:"fix,omitempty"`
}

// CompileRelease groups the bugs that were reported on a version before a moment.
func CompileRelease(ctx context.Context, source Source, version string, end time.Time) (ReleaseReport, error) {
	r := ReleaseReport{Version: version, ReleasedAt: source.Releases[""][version], Failures: []Failure{}}
	c, err := r.collect(ctx, source, end)
	if err != nil {
		return ReleaseReport{}, err
	}
	for _, b := range groupBugs(c) {
		if f := r.failure(b); len(f.Reports) > 0 {
			r.Failures = append(r.Failures, f)
		}
	}
	slices.SortFunc(r.Failures, func(a, b Failure) int {
		return cmp.Or(trueFirst(a.New, b.New), b.Reporters-a.Reporters, a.Issue-b.Issue)
	})
	return r, nil
}

// collect triages the issues since the release. If its date is not known, it takes
// those that name its version, and the issues that they repeat.
func (r ReleaseReport) collect(ctx context.Context, source Source, end time.Time) (collection, error) {
	c := collection{headlines: map[int]headline{}}
	unseenMains := map[int]bool{}
	last := end.Add(-time.Nanosecond)
	for issue, err := range source.Issues {
		if err != nil {
			return collection{}, err
		}
		isMain, earlier := unseenMains[issue.Number], issue.CreatedAt.Before(r.ReleasedAt)
		if earlier && len(unseenMains) == 0 {
			break
		}
		delete(unseenMains, issue.Number)
		c.headlines[issue.Number] = headline{title: masked.Title(issue)}
		if earlier || issue.Author.Bot || issue.CreatedAt.After(last) || r.ReleasedAt.IsZero() && !isMain && !namesVersion(issue, r.Version) {
			continue
		}
		report, err := source.Analyzer.Triage(ctx, issue, last)
		if err == nil && source.Tracer != nil && r.covers(newEntry(issue, report)) {
			report, err = source.Tracer.Triage(ctx, issue, last)
		}
		if err != nil {
			return collection{}, err
		}
		e := source.checkedEntry(issue, report, last)
		c.entries = append(c.entries, e)
		if _, seen := c.headlines[e.duplicateOf]; !seen && e.duplicateOf != 0 {
			unseenMains[e.duplicateOf] = true
		}
	}
	return c, nil
}

// namesVersion is a cheap test. People write 2.4 for 2.4.0.
func namesVersion(issue triage.Issue, version string) bool {
	version = strings.TrimSuffix(version, ".0")
	return strings.Contains(issue.Title, version) || strings.Contains(issue.Body, version) ||
		slices.ContainsFunc(issue.Comments, func(c triage.Comment) bool { return strings.Contains(c.Body, version) })
}

func (r ReleaseReport) covers(e *entry) bool {
	return e.isBug && e.version != "" && compareVersions(e.version, r.Version) == 0
}

func (r ReleaseReport) failure(b bug) Failure {
	f := Failure{Issue: b.main, Title: plainTitle(b.title), New: b.hasMain() && compareVersions(b.firstVersion(), r.Version) >= 0}
	if r.ReleasedAt.IsZero() { // Then only its version shows that the first report came after the release.
		f.New = f.New && b.reports[len(b.reports)-1].version != ""
	}
	b.reports = slices.DeleteFunc(b.reports, func(e *entry) bool { return !r.covers(e) })
	f.Reporters, f.Suspects = reporters(b.reports), b.suspects()
	var fixes []triage.Pull
	for _, e := range slices.Backward(b.reports) {
		if e.fix != nil {
			fixes = append(fixes, *e.fix)
		}
		f.Reports = append(f.Reports, e.number)
		f.Class, f.Resource = cmp.Or(f.Class, e.class), cmp.Or(f.Resource, e.resource)
		if compareVersions(e.lastGood, f.LastGood) > 0 && compareVersions(e.lastGood, r.Version) < 0 {
			f.LastGood = e.lastGood
		}
	}
	if ranked, _ := commonestFirst(fixes); len(ranked) > 0 {
		f.Fix = &ranked[0]
	}
	return f
}
