package digest

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/masked"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

const (
	// windowWeeks is how far back a digest counts classes, and looks for unanswered reports.
	windowWeeks = 26
	// maxOpenBugs bounds the older open bugs, newest first, that are checked for a fix.
	maxOpenBugs = 1000
)

// collector picks the issues that a digest needs: those of the window, the open
// bugs that may have a fix, and older reports of the bugs of the week.
type collector struct {
	Source
	collection
	span     Week
	openBugs int
	// mains are the issues that entries repeat, and resources those of this week's repeats.
	mains     map[int]bool
	resources []string
}

func collect(ctx context.Context, source Source, span Week) (collection, error) {
	c := collector{Source: source, span: span, mains: map[int]bool{}, collection: collection{headlines: map[int]headline{}}}
	for issue, err := range source.Issues {
		if err == nil && issue.CreatedAt.Before(span.End) && !issue.Author.Bot {
			err = c.add(ctx, issue)
		}
		if err != nil {
			return collection{}, err
		}
	}
	return c.collection, nil
}

func (c *collector) add(ctx context.Context, issue triage.Issue) error {
	week, open := c.span.weeksBefore(issue.CreatedAt), issue.Closure == nil || !issue.Closure.At.Before(c.span.End)
	c.weeks, c.headlines[issue.Number] = min(week+1, windowWeeks), headline{title: masked.Title(issue), closed: !open}
	mayHaveFix := open && c.openBugs < maxOpenBugs && (c.Tracer != nil || issue.Verdicts.FixedBy != 0)
	if week == windowWeeks && !mayHaveFix && !c.mayRepeat(issue) {
		return nil
	}
	report, err := c.Analyzer.Triage(ctx, issue, c.span.last())
	if err != nil {
		return err
	}
	if mayHaveFix = mayHaveFix && report.Kind == evidence.Bug; mayHaveFix {
		c.openBugs++
	}
	if c.Tracer != nil && (week == 0 || mayHaveFix) {
		if report, err = c.Tracer.Triage(ctx, issue, c.span.last()); err != nil {
			return err
		}
	}

	e := c.checkedEntry(issue, report, c.span.last())
	e.week, e.open = week, open
	c.entries, c.mains[e.duplicateOf] = append(c.entries, e), true
	if week == 0 && e.duplicateOf != 0 && e.resource != "" && !slices.Contains(c.resources, e.resource) {
		c.resources = append(c.resources, e.resource)
	}
	e.waiting = open && week < windowWeeks && e.urgency != "" && !answered(issue, c.span.End)
	if e.waiting && c.MayBeAnswered != nil {
		maybe, err := c.MayBeAnswered(ctx, issue)
		e.waiting = !maybe
		return err
	}
	return nil
}

// mayRepeat is a cheap test, so that not every old issue has to be triaged.
func (c *collector) mayRepeat(issue triage.Issue) bool {
	return c.mains[issue.Number] || issue.DuplicateMark != nil || issue.Verdicts.DuplicateOf != 0 ||
		slices.ContainsFunc(c.resources, func(resource string) bool {
			return strings.Contains(issue.Title, resource) || strings.Contains(issue.Body, resource)
		})
}

// checkedEntry is newEntry without a released fix that does not hold.
func (s Source) checkedEntry(issue triage.Issue, report triage.Report, at time.Time) *entry {
	e := newEntry(issue, report)
	if e.fix != nil && e.fix.Release != "" && !s.fixHolds(issue, report, *e.fix, at) {
		e.fix = nil
	}
	return e
}

// fixHolds reports that a maintainer recorded a report's released fix, or that the backlog would not doubt it.
func (s Source) fixHolds(issue triage.Issue, report triage.Report, fix triage.Pull, at time.Time) bool {
	if fix.Basis == triage.ByMaintainer {
		return true
	}
	weighed, found := backlog.FixOf(issue, report, s.Releases[fix.Repo], at)
	return found && (weighed.Doubt == "" || weighed.InProvider)
}

// answered reports whether a maintainer had taken part in an issue by a moment.
func answered(issue triage.Issue, end time.Time) bool {
	v := issue.Verdicts
	decided := v.Class != "" || v.DuplicateOf != 0 || v.FixedBy != 0 || issue.DuplicateMark != nil && issue.DuplicateMark.At.Before(end)
	return decided || issue.Author.Maintainer || slices.ContainsFunc(issue.Comments, func(c triage.Comment) bool {
		return c.Author.Maintainer && !c.Author.Bot && c.CreatedAt.Before(end)
	})
}
