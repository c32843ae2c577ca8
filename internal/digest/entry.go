package digest

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/masked"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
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
	// urgency describes a bug of a class that can least wait for a maintainer.
	urgency           string
	version, lastGood string
	duplicateOf       int
	duplicateFixedIn  string
	regressionOf      *triage.Match
	fix               *triage.Pull
	causes, openPulls []triage.Pull
}

// collection holds the entries, newest first.
type collection struct {
	entries []*entry
	// weeks is how many weeks of the window the repository has had issues for.
	weeks int
	// headlines are those of all issues, since a bug's main issue can be of any age.
	headlines map[int]headline
}

type headline struct {
	title  string
	closed bool
}

func newEntry(issue triage.Issue, report triage.Report) *entry {
	e := &entry{
		number: issue.Number, title: masked.Title(issue), reporter: issue.Author.Login,
		isBug: report.Kind == evidence.Bug || len(report.Classes) > 0, commented: report.Comment != "",
		lastGood: report.Versions.LastGood,
	}
	if e.reporter == "" {
		e.reporter = strconv.Itoa(issue.Number)
	}
	if len(report.Classes) > 0 {
		class := report.Classes[0]
		if e.class = class.ID; slices.Contains(class.Traits, triage.Urgent) {
			e.urgency = cmp.Or(class.Symptom, markdown.Code(class.ID))
		}
	}
	if len(report.Resources) > 0 {
		e.resource = report.Resources[0]
	}
	if len(report.Facts.OwnVersions()) > 0 {
		e.version = report.Facts.OwnVersions()[0]
	}
	if len(report.Duplicates) > 0 {
		e.duplicateOf, e.duplicateFixedIn = report.Duplicates[0].Number, report.Duplicates[0].FixedIn
	}
	if len(report.Related) > 0 && report.Related[0].Regression {
		e.regressionOf = &report.Related[0]
	}
	for _, pull := range report.Pulls {
		switch {
		case pull.Relation == triage.Fix && e.fix == nil:
			e.fix = &pull
		case pull.Relation == triage.Cause:
			e.causes = append(e.causes, pull)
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
