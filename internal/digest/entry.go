package digest

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

const (
	// windowWeeks is how far back a digest counts reports.
	windowWeeks = 26
	// maxOpenBugs bounds the older open bugs, newest first, that are checked for a fix.
	maxOpenBugs = 1000
)

// entry is what a digest keeps of an issue.
type entry struct {
	number int
	title  string
	// reporter tells reporters apart. It is never printed.
	reporter string
	// week is 0 for the digest's week, 1 for the one before, and at most windowWeeks.
	week                 int
	isBug, open, waiting bool
	commented            bool
	class, resource      string
	version, lastGood    string
	duplicateOf          int
	regressionOf         *triage.Match
	fix, cause           *triage.Pull
	openPulls            []triage.Pull
}

// collection holds the entries, newest first.
type collection struct {
	entries []*entry
	// weeks is how many weeks of the window the repository has had issues for.
	weeks int
	// titles are those of all issues, since a bug's main issue can be of any age.
	titles map[int]string
}

func collect(ctx context.Context, source Source, span Week) (collection, error) {
	c := collection{titles: map[int]string{}}
	end, last := span.End, span.last()
	openBugs := 0
	for issue, err := range source.Issues {
		if err != nil {
			return c, err
		}
		if !issue.CreatedAt.Before(end) || issue.Author.Bot {
			continue
		}
		week := span.weeksBefore(issue.CreatedAt)
		c.weeks, c.titles[issue.Number] = min(week+1, windowWeeks), issue.Title
		open := issue.Closure == nil || !issue.Closure.At.Before(end)
		if week == windowWeeks && (!open || openBugs >= maxOpenBugs || source.Tracer == nil && issue.Verdicts.FixedBy == 0) {
			continue
		}
		report, err := source.Analyzer.Triage(ctx, issue, last)
		if err != nil {
			return c, err
		}
		traceable := open && report.Kind == evidence.Bug && openBugs < maxOpenBugs
		if traceable {
			openBugs++
		}
		if source.Tracer != nil && (week == 0 || traceable) {
			if report, err = source.Tracer.Triage(ctx, issue, last); err != nil {
				return c, err
			}
		}
		e := newEntry(issue, report)
		e.week, e.open = week, open
		e.waiting = open && !source.CommentsUnknown[issue.Number] && !answered(issue, end)
		c.entries = append(c.entries, e)
	}
	return c, nil
}

// answered reports whether a maintainer had taken part in an issue by a moment.
func answered(issue triage.Issue, end time.Time) bool {
	v := issue.Verdicts
	decided := v.Class != "" || v.DuplicateOf != 0 || v.FixedBy != 0 || issue.DuplicateMark != nil && issue.DuplicateMark.At.Before(end)
	return decided || issue.Author.Maintainer || slices.ContainsFunc(issue.Comments, func(c triage.Comment) bool {
		return c.Author.Maintainer && !c.Author.Bot && c.CreatedAt.Before(end)
	})
}

func newEntry(issue triage.Issue, report triage.Report) *entry {
	e := &entry{
		number: issue.Number, title: issue.Title, reporter: issue.Author.Login,
		isBug: report.Kind == evidence.Bug || len(report.Classes) > 0, commented: report.Comment != "",
		lastGood: report.Versions.LastGood,
	}
	if e.reporter == "" {
		e.reporter = strconv.Itoa(issue.Number)
	}
	if len(report.Classes) > 0 {
		e.class = report.Classes[0].ID
	}
	if len(report.Resources) > 0 {
		e.resource = report.Resources[0]
	}
	if len(report.OwnVersions) > 0 {
		e.version = report.OwnVersions[0]
	}
	if len(report.Duplicates) > 0 {
		e.duplicateOf = report.Duplicates[0].Number
	}
	if len(report.Related) > 0 && report.Related[0].Regression {
		e.regressionOf = &report.Related[0]
	}
	for _, pull := range report.Pulls {
		switch {
		case pull.Relation == triage.Fix && e.fix == nil:
			e.fix = &pull
		case pull.Relation == triage.Cause && e.cause == nil:
			e.cause = &pull
		case pull.Relation == triage.OpenPull:
			e.openPulls = append(e.openPulls, pull)
		}
	}
	return e
}

func (c collection) where(keep func(*entry) bool) []*entry {
	return slices.DeleteFunc(slices.Clone(c.entries), func(e *entry) bool { return !keep(e) })
}

func reporters(entries []*entry) int {
	seen := map[string]bool{}
	for _, e := range entries {
		seen[e.reporter] = true
	}
	return len(seen)
}
