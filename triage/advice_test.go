package triage_test

import (
	"testing"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/internal/labels"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

func triageWith(t *testing.T, a triage.Analyzer, body string, own ...classifiers.Definition) triage.Report {
	t.Helper()
	catalog, err := classifiers.New(own...)
	if err != nil {
		t.Fatal(err)
	}
	a.Classifier, a.Labeler = catalog, labels.Suggester{}
	return a.Triage(t.Context(), a.Read(triage.Issue{Title: "It fails", Body: body}, opened), opened)
}

func TestAnAnswerReplacesAdviceAndBugLabels(t *testing.T) {
	const body = `Error: parsing resource ID "C:/Program Files/Git/tenants/1/queues/a": ID contained more segments than required`
	report := triageWith(t, triage.Analyzer{}, body)
	equal(t, "findings", 1, len(report.Findings))
	equal(t, "workarounds", 0, len(report.Workarounds))
	equal(t, "labels", []string{"question"}, report.Labels)

	report = triageWith(t, triage.Analyzer{}.WithoutRules(rule.ShellRewroteID), body)
	equal(t, "findings with the rule off", 0, len(report.Findings))
	equal(t, "labels with the rule off", []string{"bug"}, report.Labels)
}

func TestAKnownIssueWithoutAdviceTakesTheBuiltInAdvice(t *testing.T) {
	own := classifiers.Definition{ID: "own", Title: "Own", Rules: []classifiers.Rule{{When: classifiers.Condition{Class: []string{"throttling"}}}}}
	report := triageWith(t, triage.Analyzer{}, "Error: status code: 429, rate limit exceeded", own)
	if !report.Classes[0].Custom || len(report.Workarounds) != 1 || report.Workarounds[0].ID != "lower-parallelism" {
		t.Errorf("got %+v with %+v", report.Classes, report.Workarounds)
	}
}
