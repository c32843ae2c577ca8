package digest

import (
	"time"

	"github.com/tftriage/tftriage/triage"
)

// Summary is a digest as JSON, with no list cut short. Titles have no values.
type Summary struct {
	Start       time.Time      `json:"start"`
	End         time.Time      `json:"end"`
	Opened      []int          `json:"opened"`
	Classes     []classSummary `json:"classes"`
	Regressions []bugSummary   `json:"regressions"`
	Recurring   []bugSummary   `json:"recurring"`
	Unanswered  []issueSummary `json:"unanswered"`
	Shipped     []issueSummary `json:"shipped"`
	Returned    []issueSummary `json:"returned"`
	Activity    Activity       `json:"activity"`
}

type classSummary struct {
	Class   string  `json:"class"`
	Reports []int   `json:"reports"`
	Usual   float64 `json:"usual"`
	Rising  bool    `json:"rising"`
}

type bugSummary struct {
	Issue        int           `json:"issue"`
	Title        string        `json:"title"`
	Reports      []int         `json:"reports"`
	Reporters    int           `json:"reporters"`
	FirstVersion string        `json:"first_version,omitempty"`
	Suspects     []triage.Pull `json:"suspects,omitempty"`
}

type issueSummary struct {
	Issue   int          `json:"issue"`
	Title   string       `json:"title"`
	Class   string       `json:"class,omitempty"`
	Version string       `json:"version,omitempty"`
	Fix     *triage.Pull `json:"fix,omitempty"`
	// RegressionOf is the earlier issue whose fix the reporter has.
	RegressionOf *triage.Match `json:"regression_of,omitempty"`
}

// Summary returns all that the digest found.
func (d Digest) Summary() Summary {
	return Summary{
		Start: d.Week.Start, End: d.Week.End, Opened: append([]int{}, d.Opened...), Activity: d.Activity,
		Classes:     each(d.trends, trend.summary),
		Regressions: each(d.regressions, bug.summary),
		Recurring:   each(d.recurring, bug.summary),
		Unanswered:  each(d.unanswered, (*entry).summary),
		Shipped:     each(d.shipped, (*entry).summary),
		Returned:    each(d.returned, (*entry).summary),
	}
}

func (t trend) summary() classSummary {
	return classSummary{Class: t.class, Reports: numbers(t.reports), Usual: t.usual, Rising: t.rising}
}

func (b bug) summary() bugSummary {
	return bugSummary{
		Issue: b.main, Title: plainTitle(b.title), Reports: numbers(b.reports), Reporters: reporters(b.reports),
		FirstVersion: b.firstVersion(), Suspects: b.suspects(),
	}
}

func (e *entry) summary() issueSummary {
	return issueSummary{Issue: e.number, Title: plainTitle(e.title), Class: e.class, Version: e.version, Fix: e.fix, RegressionOf: e.regressionOf}
}

func numbers(entries []*entry) []int { return each(entries, func(e *entry) int { return e.number }) }

// each converts every item. The result is never nil, which JSON would print as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
