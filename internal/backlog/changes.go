package backlog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/lookup"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// shipped finds what a request asks for, or what a report says was refused, in a later release.
func (j *judgement) shipped(ctx context.Context) (Row, bool) {
	// A request on the bug form, or on none, has no error to show.
	asks := j.isRequest() || j.report.Kind == evidence.Bug && len(j.report.Classes) == 0 && !j.report.Facts.ReportsFailure()
	change := j.addedName()
	if asks || change != nil {
		switch wanted := j.ask(ctx, lookup.Source.Shipped); {
		case wanted == nil:
		case asks && (change == nil || change.Doubt != ""):
			change = wanted
		case wanted.Partial:
			change.Doubt = wanted.Doubt
		case wanted.Pull.Release == change.Pull.Release:
			change.Renames = wanted.Renames
		}
	}
	if change == nil {
		return Row{}, false
	}
	row := j.rowOf(Shipped, change)
	row.Reason += change.Renames
	row.Comment = shippedComment(row)
	row.doubt(j.Releases.objection(j.issue, j.report.Facts.OwnVersions(), row.Release, j.at))
	return row, true
}

// addedName returns what triage itself found to have been added, or nil.
func (j *judgement) addedName() *lookup.Change {
	added := slices.DeleteFunc(slices.Clone(j.report.Pulls), func(p triage.Pull) bool {
		return p.Relation != triage.Introduced || p.Removed || p.Repo != ""
	})
	if len(added) == 0 || added[0].Release == "" {
		return nil
	}
	change := &lookup.Change{Pull: added[0]}
	i := slices.IndexFunc(j.report.Findings, func(f triage.Finding) bool { return f.Rule == change.Pull.Rule })
	if i >= 0 {
		change.Links = j.report.Findings[i].Links
	}
	isExplained := func(r evidence.Refusal) bool {
		return slices.ContainsFunc(added, func(p triage.Pull) bool { return strings.Contains(p.Reason, cmp.Or(r.Name, r.Resource)+"`") })
	}
	switch refusals := j.report.Facts.Refusals(); {
	case change.Pull.Rule == rule.RequestExists:
		change.Doubt = "The name fits, but the reporter may have had it already, or want more of it."
	case len(refusals) == 0 || change.Pull.Rule == rule.OlderProvider:
		change.Doubt = "No error shows that the reporter's release lacked it."
	case slices.ContainsFunc(refusals, func(r evidence.Refusal) bool { return !isExplained(r) }):
		change.Doubt = "Something else was refused too."
	}
	return change
}

// removed finds that what the issue is about no longer exists.
func (j *judgement) removed(ctx context.Context) (Row, bool) {
	change := j.ask(ctx, lookup.Source.Removed)
	if change == nil {
		return Row{}, false
	}
	row := j.rowOf(Removed, change)
	row.Reason, row.Successor = strings.TrimSuffix(row.Reason, ".")+change.Advice, strings.Join(change.Successors, ", ")
	row.Comment = fmt.Sprintf("This is about something that the provider dropped in %s. %s", row.Release, row.Reason)
	if row.Successor != "" {
		row.Comment += "\n\nIf the same applies after that change, please open a new issue."
	}
	for _, c := range j.issue.Comments {
		if !c.Author.Bot && !c.Author.Maintainer && slices.ContainsFunc(change.Successors, provider.Passage{Text: c.Body}.Mentions) {
			row.doubt("A comment of " + c.CreatedAt.UTC().Format(time.DateOnly) + " names the successor, and may report the same of it.")
		}
	}
	return row, true
}

// ask puts a question to the provider's clone. It returns nil without one, or if that fails.
func (j *judgement) ask(ctx context.Context, question func(lookup.Source, context.Context, triage.Reading, time.Time) (*lookup.Change, error)) *lookup.Change {
	if j.Provider.Provider == nil {
		return nil
	}
	change, err := question(j.Provider, ctx, j.reading(), j.at)
	j.note(err)
	return change
}

func (j *judgement) rowOf(finding Finding, change *lookup.Change) Row {
	row := j.changeRow(finding, change.Pull)
	row.Resource, row.Doubt = change.Resource, change.Doubt
	for _, link := range change.Links {
		row.Evidence = append(row.Evidence, Evidence{link.Text, j.Links.LineURL(link.SourceLine)})
	}
	return row
}
