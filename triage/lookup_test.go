package triage_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/triage"
)

// Programs may compare analyzers, or use them as keys.
var _ map[triage.Analyzer]bool

type source struct {
	lookup triage.Lookup
	err    error
}

func (s source) Lookup(context.Context, triage.Reading, time.Time) (triage.Lookup, error) {
	return s.lookup, s.err
}

func reportOf(t *testing.T, a triage.Analyzer, issue triage.Issue) triage.Report {
	a.Classifier = classifier{}
	return a.Triage(t.Context(), a.Read(issue, opened), opened)
}

func TestLookupAndHistoryListEachChangeOnce(t *testing.T) {
	upstream := triage.Pull{Number: 12, Repo: "acme/terraform-provider-acme", Relation: triage.Introduced}
	commit := triage.Pull{Hash: "0123abc", Relation: triage.Introduced}
	own, otherCommit := triage.Pull{Number: 12, Relation: triage.Fix}, triage.Pull{Hash: "4567def", Relation: triage.Background}
	report := reportOf(t, triage.Analyzer{
		Source:  source{lookup: triage.Lookup{Pulls: []triage.Pull{upstream, commit}}},
		History: history{pulls: []triage.Pull{own, upstream, commit, otherCommit}},
	}, newIssue())
	if diff := cmp.Diff([]triage.Pull{upstream, commit, own, otherCommit}, report.Pulls); diff != "" {
		t.Error(diff)
	}
}

func TestFindingsGoWithAFailedSourceOrAWithdrawal(t *testing.T) {
	found := triage.Lookup{Resource: "acme_queue", Findings: []triage.Finding{{Rule: "a"}}, ErrorSite: &triage.SourceLine{Line: 1}}
	if report := reportOf(t, triage.Analyzer{Source: source{lookup: found}}, newIssue()); len(report.Findings) != 1 || report.ErrorSite == nil || report.Resources[0] != "acme_queue" {
		t.Errorf("got %+v", report)
	}
	if report := reportOf(t, triage.Analyzer{Source: source{found, errors.New("git failed")}}, newIssue()); len(report.Findings) != 0 || len(report.Faults) != 1 {
		t.Errorf("after a failure: %+v", report)
	}
	withdrawn := newIssue()
	withdrawn.Verdicts.Withdrawn = true
	if report := reportOf(t, triage.Analyzer{Source: source{lookup: found}}, withdrawn); len(report.Findings) != 0 || report.ErrorSite != nil {
		t.Errorf("after a withdrawal: %+v", report)
	}
}

func TestSilencedRulesClaimNothing(t *testing.T) {
	report := reportOf(t, triage.Analyzer{
		Source:  source{lookup: triage.Lookup{Findings: []triage.Finding{{Rule: "off"}, {Rule: "on"}}}},
		Archive: archive{Duplicates: []triage.Match{{Number: 1, Rule: "off"}, {Number: 2, Rule: "on"}}},
		History: history{pulls: []triage.Pull{{Number: 3, Relation: triage.Fix, Rule: "off"}}},
	}.WithoutRules("off"), newIssue())
	want := triage.Report{
		Findings: []triage.Finding{{Rule: "on"}}, Duplicates: []triage.Match{{Number: 2, Rule: "on"}}, Related: []triage.Match{{Number: 1}},
		Pulls: []triage.Pull{{Number: 3, Relation: triage.Background}},
	}
	if diff := cmp.Diff(want.Findings, report.Findings) + cmp.Diff(want.Duplicates, report.Duplicates) +
		cmp.Diff(want.Related, report.Related) + cmp.Diff(want.Pulls, report.Pulls); diff != "" {
		t.Error(diff)
	}
}
