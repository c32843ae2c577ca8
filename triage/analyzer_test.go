package triage_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

var opened = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

const versionOutput = "Terraform v1.9.8\non linux_amd64\n+ provider registry.terraform.io/acme/acme v2.4.0\n"

func newIssue() triage.Issue {
	return triage.Issue{
		Number: 801, Title: "Apply fails with an error", Body: versionOutput + "\nError: it failed\n",
		Author: triage.User{Login: "reporter"}, CreatedAt: opened,
	}
}

// classifier names its classes for every issue, and knows "crash" and "timeout".
type classifier []string

func (c classifier) Classify(facts evidence.Facts) (classes []triage.Class) {
	for _, id := range c {
		class, _ := c.Describe(id, facts)
		classes = append(classes, class)
	}
	return classes
}

func (classifier) Describe(id string, _ evidence.Facts) (triage.Class, bool) {
	return triage.Class{ID: id, Workarounds: []triage.Workaround{{ID: "for-" + id}}}, id == "crash" || id == "timeout"
}

type archive triage.Matches

func (a archive) Match(triage.Reading, time.Time) triage.Matches {
	return triage.Matches{Duplicates: slices.Clone(a.Duplicates), Related: slices.Clone(a.Related), Workaround: a.Workaround}
}

// history knows that pull request 700 closed issue 790.
type history struct {
	release string
	pulls   []triage.Pull
	err     error
	sawDups *[]triage.Match
}

func (h history) Trace(_ context.Context, _ triage.Reading, duplicates []triage.Match, _ time.Time) (triage.Trace, error) {
	if h.sawDups != nil {
		*h.sawDups = duplicates
	}
	return triage.Trace{Pulls: h.pulls}, h.err
}

func (h history) FixOf(_ context.Context, issue int, _ time.Time) (triage.Pull, bool, error) {
	return triage.Pull{Number: 700, Release: h.release}, issue == 790, h.err
}

func (h history) Merged(_ context.Context, pull int, _ time.Time) (triage.Pull, bool, error) {
	return triage.Pull{Number: 700, Release: h.release}, pull == 700, h.err
}

type model struct {
	class string
	same  int
	asked []string
}

func (m *model) Class(context.Context, triage.Reading) (string, error) {
	m.asked = append(m.asked, "class")
	return m.class, nil
}

func (m *model) SameBug(context.Context, triage.Reading, []triage.Match) (int, error) {
	m.asked = append(m.asked, "same")
	return m.same, nil
}

func run(t *testing.T, a triage.Analyzer, issue triage.Issue) triage.Report {
	t.Helper()
	a.Repo = "acme/terraform-provider-acme"
	if a.Classifier == nil {
		a.Classifier = classifier{}
	}
	return a.Triage(t.Context(), a.Read(issue, opened), opened)
}

func equal[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(triage.Pull{}, "Reason")); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestListsAreNeverNull(t *testing.T) {
	text, err := json.Marshal(run(t, triage.Analyzer{}, triage.Issue{Number: 1}))
	if err != nil || strings.Contains(string(text), "null") {
		t.Errorf("%s, %v", text, err)
	}
}

func TestOnlyTheReportersEarlierRepliesCount(t *testing.T) {
	for name, test := range map[string]struct {
		reply triage.Comment
		want  []string
	}{
		"reporter":      {triage.Comment{Author: triage.User{Login: "reporter"}, CreatedAt: opened}, []string{"2.4.0"}},
		"someone else":  {triage.Comment{Author: triage.User{Login: "other"}, CreatedAt: opened}, nil},
		"in the future": {triage.Comment{Author: triage.User{Login: "reporter"}, CreatedAt: opened.Add(time.Second)}, nil},
	} {
		issue := newIssue()
		test.reply.Body = versionOutput
		issue.Body, issue.Comments = "It fails.", []triage.Comment{test.reply}
		equal(t, name, test.want, run(t, triage.Analyzer{}, issue).Versions.Provider)
	}
}

func TestAFixThatTheReporterHasMakesARegression(t *testing.T) {
	for name, test := range map[string]struct {
		match      triage.Match
		release    string
		regression bool
	}{
		"fixed later":            {triage.Match{State: triage.Closed}, "2.10.0", false},
		"fixed in that version":  {triage.Match{State: triage.Closed}, "2.4.0", true},
		"not released":           {triage.Match{State: triage.Closed}, "", false},
		"closed by a stale bot":  {triage.Match{State: triage.Stale}, "2.1.0", false},
		"the thread names it":    {triage.Match{State: triage.Closed, FixedBy: 5, FixedIn: "2.1.0"}, "", true},
		"a maintainer's verdict": {triage.Match{State: triage.Closed, Basis: triage.ByMaintainer}, "2.1.0", false},
	} {
		test.match.Number = 790
		var traced []triage.Match
		report := run(t, triage.Analyzer{
			Archive: archive{Duplicates: []triage.Match{test.match}, Related: []triage.Match{{Number: 1}, {Number: 2}, {Number: 3}}},
			History: history{release: test.release, sawDups: &traced},
		}, newIssue())
		equal(t, name+": regression", test.regression, report.Related[0].Regression)
		equal(t, name+": no duplicate", test.regression, len(report.Duplicates) == 0)
		equal(t, name+": related", 3, len(report.Related))
		equal(t, name+": duplicates given to history", report.Duplicates, traced)
	}
}

func TestAFailedPartOnlySaysLess(t *testing.T) {
	broken := errors.New("no clone")
	report := run(t, triage.Analyzer{
		Classifier: classifier{"crash"},
		History:    history{err: broken, pulls: []triage.Pull{{Number: 1, Relation: triage.Fix}}},
	}, newIssue())
	if len(report.Classes) != 1 || len(report.Pulls) != 0 || !errors.Is(errors.Join(report.Faults...), broken) {
		t.Errorf("classes %v, pulls %v, faults %v", report.Classes, report.Pulls, report.Faults)
	}
}

func TestTheModelOnlyFillsGaps(t *testing.T) {
	near := []triage.Match{{Number: 5}, {Number: 6, Borderline: true}}

	settled := &model{class: "timeout", same: 6}
	run(t, triage.Analyzer{
		Classifier: classifier{"crash"}, SecondOpinion: settled,
		Archive: archive{Duplicates: []triage.Match{{Number: 4}}, Related: near},
	}, newIssue())
	equal(t, "questions when the rules settle both", nil, settled.asked)

	var traced []triage.Match
	report := run(t, triage.Analyzer{
		SecondOpinion: &model{class: "timeout", same: 6}, Archive: archive{Related: near}, History: history{sawDups: &traced},
	}, newIssue())
	equal(t, "class", triage.ByModel, report.Classes[0].Basis)
	equal(t, "duplicates", []triage.Match{{Number: 6, Borderline: true, Basis: triage.ByModel}}, report.Duplicates)
	equal(t, "related", near[:1], report.Related)
	equal(t, "duplicates given to history", nil, traced)

	report = run(t, triage.Analyzer{SecondOpinion: &model{class: "made-up", same: 5}, Archive: archive{Related: near}}, newIssue())
	equal(t, "findings that are not on our lists", 0, len(report.Classes)+len(report.Duplicates))
}

func TestTheModelIsNotAskedWhatMaintainersSettled(t *testing.T) {
	near := archive{Related: []triage.Match{{Number: 6, Borderline: true}}}
	for name, verdicts := range map[string]triage.Verdicts{
		"a main issue":               {Class: "crash", DuplicateOf: 3},
		"a refused candidate":        {Class: "crash", NotDuplicateOf: []int{6}},
		"a class that has been lost": {Class: "made-up", DuplicateOf: 3},
		"a withdrawal":               {Withdrawn: true},
	} {
		issue, asked := newIssue(), &model{class: "timeout", same: 6}
		issue.Verdicts = verdicts
		run(t, triage.Analyzer{SecondOpinion: asked, Archive: near}, issue)
		equal(t, "questions after "+name, nil, asked.asked)
	}
	feature, asked := newIssue(), &model{class: "timeout"}
	feature.Title = "Feature request: regional zones"
	run(t, triage.Analyzer{SecondOpinion: asked}, feature)
	equal(t, "questions on a feature request", nil, asked.asked)
}

func TestVerdictsOutrankTheAnalysis(t *testing.T) {
	analyzer := triage.Analyzer{
		Classifier: classifier{"crash"},
		Archive:    archive{Duplicates: []triage.Match{{Number: 4}}, Related: []triage.Match{{Number: 5}}},
		History:    history{release: "2.6.0", pulls: []triage.Pull{{Number: 650, Relation: triage.Fix}}},
	}
	issue := newIssue()
	issue.Verdicts = triage.Verdicts{Class: "timeout", DuplicateOf: 9, FixedBy: 700}
	decidedFix := triage.Pull{Number: 700, Relation: triage.Fix, Release: "2.6.0", Basis: triage.ByMaintainer}

	report := run(t, analyzer, issue)
	equal(t, "workarounds", []triage.Workaround{{ID: "for-timeout"}}, report.Workarounds)
	equal(t, "main issue", 9, report.Duplicates[0].Number)
	equal(t, "pulls", []triage.Pull{decidedFix, {Number: 650, Relation: triage.Background}}, report.Pulls)

	issue.Verdicts = triage.Verdicts{Withdrawn: true, FixedBy: 700}
	report = run(t, analyzer, issue)
	equal(t, "withdrawn claims", 0, len(report.Classes)+len(report.Duplicates)+len(report.Related)+len(report.Workarounds))
	equal(t, "pulls after withdrawal", []triage.Pull{decidedFix}, report.Pulls)
}

func TestALaterReportInheritsTheRecordedFix(t *testing.T) {
	report := run(t, triage.Analyzer{
		Archive: archive{Duplicates: []triage.Match{{Number: 790, State: triage.Open, FixedBy: 700, FixBasis: triage.ByMaintainer}}},
		History: history{release: "2.6.0"},
	}, newIssue())
	equal(t, "pulls", []triage.Pull{{Number: 700, Relation: triage.Fix, Release: "2.6.0", Inherited: true}}, report.Pulls)
}

func TestAFixIsNotInheritedByWhoHasItOrAfterWithdrawal(t *testing.T) {
	marked := archive{Duplicates: []triage.Match{{Number: 790, Basis: triage.ByMaintainer, FixedBy: 700, FixBasis: triage.ByMaintainer}}}
	equal(t, "on the fixed version", nil, run(t, triage.Analyzer{Archive: marked, History: history{release: "2.4.0"}}, newIssue()).Pulls)

	issue := newIssue()
	issue.Verdicts.Withdrawn = true
	equal(t, "withdrawn", nil, run(t, triage.Analyzer{Archive: marked, History: history{release: "2.6.0"}}, issue).Pulls)
}

func TestWhoseVersionsAreTheRepositorysOwn(t *testing.T) {
	for repo, want := range map[string][]string{
		"acme/terraform-provider-acme": {"2.4.0"}, "acme/provider-acme": {"2.4.0"}, "acme/acme-terraform": {"2.4.0"},
		"": {"2.4.0"}, "acme/terraform-acme-network": nil,
	} {
		a := triage.Analyzer{Repo: repo, Classifier: classifier{}}
		equal(t, repo, want, a.Triage(t.Context(), a.Read(newIssue(), opened), opened).Facts.OwnVersions())
	}
}

func TestAVersionWithoutANameIsTheRepositorysOwn(t *testing.T) {
	issue := triage.Issue{Body: "The gate sticks since 3.1.0."}
	for _, repo := range []string{"acme/terraform-provider-acme", "acme/terraform-acme-network", "acme/terraform-modules", "acme/gates"} {
		reading := triage.Analyzer{Repo: repo, Classifier: classifier{}}.Read(issue, opened)
		equal(t, repo, []string{"3.1.0"}, reading.Facts.OwnVersions())
	}
}
