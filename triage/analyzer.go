package triage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tftriage/tftriage/triage/evidence"
)

// Analyzer triages the issues of one repository.
type Analyzer struct {
	// Repo is OWNER/NAME, or empty when it is not known.
	Repo          string
	Classifier    Classifier
	Archive       Archive
	History       History
	Labeler       Labeler
	SecondOpinion SecondOpinion
	Renderer      Renderer
	Source        Source
	// rulesOff is a pointer so that analyzers stay comparable.
	rulesOff *[]string
}

// Read finds what an issue says, with the replies that its reporter had made by then.
func (a Analyzer) Read(issue Issue, at time.Time) Reading {
	facts := evidence.Extract(evidence.Source{Repo: a.Repo, Title: issue.Title, Body: issue.Body, Type: issue.Type, Replies: issue.replies(at)})
	reading := Reading{Issue: issue, Facts: facts}
	if reading.Classes = a.chosenClass(issue.Verdicts.Class, facts, ByMaintainer, "A maintainer set this class."); reading.Classes == nil {
		reading.Classes = a.Classifier.Classify(facts)
	}
	return reading
}

// chosenClass gives the classes of an issue for which someone else chose one, or
// nil. Their choice is its reason, since the rules may have no evidence for it.
func (a Analyzer) chosenClass(id string, facts evidence.Facts, basis Basis, reason string) []Class {
	class, ok := a.Classifier.Describe(id, facts)
	if !ok {
		return nil
	}
	class.Basis, class.Reason = basis, reason
	return []Class{class}
}

// Triage gives the report on a reading as of a moment. An optional part that
// fails leaves its findings out, and its error in Report.Faults.
func (a Analyzer) Triage(ctx context.Context, reading Reading, at time.Time) Report {
	facts, verdicts := reading.Facts, reading.Issue.Verdicts
	report := Report{
		Number: reading.Issue.Number, Kind: facts.Kind, Classes: reading.Classes,
		Resources: facts.Resources, Attributes: facts.Attributes, Versions: facts.Versions, Values: facts.Values,
		Facts: facts,
	}
	a.lookUp(ctx, &report, &reading, at)
	if a.Archive != nil {
		matches := a.Archive.Match(reading, at)
		report.Duplicates, report.Related, report.ThreadWorkaround = matches.Duplicates, matches.Related, matches.Workaround
		a.silenceMatches(&report)
		if matches.Class != "" && verdicts.Class == "" && len(report.Duplicates) > 0 && report.Duplicates[0] == matches.Duplicates[0] {
			reason := fmt.Sprintf("A maintainer set this class on #%d.", matches.Duplicates[0].Number)
			if inherited := a.chosenClass(matches.Class, facts, "", reason); inherited != nil {
				inherited[0].Inherited = true
				report.Classes = inherited
			}
		}
	}
	a.findFixes(ctx, &report, report.Duplicates, at)
	report.separateRegressions()
	a.trace(ctx, &report, reading, at)
	report.explainPaste()
	a.silenceClaims(&report)
	// The model comes after the rules, so that no claim of theirs rests on its word.
	if a.SecondOpinion != nil && !verdicts.Withdrawn {
		a.askForClass(ctx, &report, reading)
		a.askForDuplicate(ctx, &report, reading, at)
	}
	a.applyVerdicts(ctx, &report, verdicts, at)

	a.advise(&report)
	if a.Labeler != nil && (!report.Withdrawn || len(report.Classes) > 0) {
		reading.Classes, reading.Lookup.Findings, reading.Lookup.Pulls = report.Classes, report.Findings, report.Pulls
		report.Labels = a.Labeler.Suggest(reading, at)
	}
	report.Request = report.request(reading.Issue)
	report = a.renderWithoutSecrets(report, reading.Issue, at)
	report.fillLists()
	return report
}

func (a Analyzer) trace(ctx context.Context, report *Report, reading Reading, at time.Time) {
	if a.History == nil {
		return
	}
	trace, err := a.History.Trace(ctx, reading, report.Duplicates, at)
	if !report.succeeded("history", err) {
		return
	}
	traced := slices.DeleteFunc(slices.Clone(trace.Pulls), func(p Pull) bool {
		return slices.ContainsFunc(report.Pulls, func(known Pull) bool { return known.Number == p.Number && known.Repo == p.Repo && known.Hash == p.Hash })
	})
	report.Pulls = slices.Concat(report.Pulls, traced)
	report.CrashSite, report.LowMinimum = cmp.Or(report.CrashSite, trace.CrashSite), cmp.Or(report.LowMinimum, trace.LowMinimum)
}

// succeeded notes the error of an optional part, if there is one.
func (r *Report) succeeded(part string, err error) bool {
	if err != nil {
		r.Faults = append(r.Faults, fmt.Errorf("%s: %w", part, err))
	}
	return err == nil
}

// fillLists makes every list print as [] and never as null.
func (r *Report) fillLists() {
	fill(&r.Resources, &r.Attributes, &r.Labels, &r.Versions.Core, &r.Versions.Provider, &r.Versions.Module)
	fill(&r.Duplicates, &r.Related)
	fill(&r.Classes)
	fill(&r.Values)
	fill(&r.Pulls)
	fill(&r.Findings)
	fill(&r.Workarounds)
}

func fill[T any](lists ...*[]T) {
	for _, list := range lists {
		if *list == nil {
			*list = []T{}
		}
	}
}
