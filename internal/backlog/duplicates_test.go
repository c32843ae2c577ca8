package backlog_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/triage"
)

// changedCase is a report of one bug, opened so many days into 2020.
func changedCase(number int, edits ...func(*triage.Issue)) triage.Issue {
	issue := triage.Issue{
		Number: number, Title: "Tier changes case", CreatedAt: time.Date(2020, 1, number, 0, 0, 0, 0, time.UTC),
		Body: "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to acme_vault.a, provider " +
			`"registry.terraform.io/acme/acme" produced an unexpected new value: .tier: was cty.StringVal("GOLD"), but now cty.StringVal("Gold").`,
	}
	for _, edit := range edits {
		edit(&issue)
	}
	return issue
}

func closed(issue *triage.Issue) {
	issue.Closure = &triage.Closure{At: issue.CreatedAt.AddDate(0, 1, 0), Reason: "completed"}
}

func TestDuplicates(t *testing.T) {
	discussed := func(issue *triage.Issue) {
		issue.Comments = []triage.Comment{{Author: triage.User{Login: "owner", Maintainer: true}, Body: "Confirmed.", CreatedAt: issue.CreatedAt}}
	}
	citing := func(issue *triage.Issue) { issue.Body += "\n\nThis differs from #1." }
	distinct := func(issue *triage.Issue) { issue.Verdicts.NotDuplicateOf = []int{1} }
	for _, c := range []struct {
		name   string
		issues []triage.Issue
		want   []string
	}{
		{"the earliest stays", []triage.Issue{changedCase(1), changedCase(2), changedCase(3)}, []string{"2 duplicate: #1 is the same", "3 duplicate: #1 is the same"}},
		{"the discussed one stays", []triage.Issue{changedCase(1), changedCase(2, discussed)}, []string{"1 duplicate: #2 is the same"}},
		{"the last open report stays", []triage.Issue{changedCase(1, closed), changedCase(2)}, []string{"2 lead: #1 is not open"}},
		{"the reporter knew", []triage.Issue{changedCase(1), changedCase(2, citing)}, []string{"2 lead: The reporter knew of #1"}},
		{"a maintainer said no", []triage.Issue{changedCase(1), changedCase(2, distinct)}, nil},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, judge(t, analysis.Options{Repo: repo}, time.Now(), c.issues), c.want...) })
	}
}

func TestAnotherLeadDoesNotHideADuplicate(t *testing.T) {
	p := newGrownProvider(t)
	const title, text = "Support dead_letter_topic and replay_window", "Failed messages should be kept, and replayed."
	first, second := p.request("acme_queue", title, text), p.request("acme_queue", title, text+" See #100.")
	second.Number, second.CreatedAt = 101, first.CreatedAt.Add(time.Hour)
	leads := judgeIn(t, p.Repo)(first, second).Leads
	if len(leads) != 2 || leads[1].Finding != backlog.Shipped || !strings.HasSuffix(leads[1].Doubt, " It may also repeat #100.") {
		t.Errorf("got %+v", leads)
	}
}

func TestMarksInACycleLeaveAnIssueOpen(t *testing.T) {
	markedAs := func(of int) func(*triage.Issue) {
		return func(issue *triage.Issue) { issue.Verdicts.DuplicateOf = of }
	}
	result := judge(t, analysis.Options{Repo: repo}, time.Now(), []triage.Issue{changedCase(1, markedAs(2)), changedCase(2, markedAs(1))})
	if len(result.Rows) != 1 {
		t.Errorf("got %+v", result.Rows)
	}
}

func TestAFixThatClosedALaterReport(t *testing.T) {
	r := gittest.NewProvider(t)
	opened := func(days int) func(*triage.Issue) {
		return func(issue *triage.Issue) { issue.CreatedAt = r.Now.AddDate(0, 0, days) }
	}
	issues := []triage.Issue{changedCase(10, opened(1)), changedCase(11, opened(2), closed)}
	r.Now = r.Now.AddDate(0, 0, 5)
	r.Commit("Tidy (#12)\n\nFixes #11", gittest.Files{gittest.RecordFile: gittest.Record("// more reading", "")})
	r.Tag("v1.1.0")
	expect(t, judgeIn(t, r)(issues...), "10 fixed 1.1.0: #12 closed #11, which reports the same")
}

func TestTheFixOfAnEarlierReportThatTheReporterSetsApart(t *testing.T) {
	r := gittest.NewProvider(t)
	onFirstRelease := func(issue *triage.Issue) {
		issue.CreatedAt = r.Now.Add(time.Duration(issue.Number) * time.Minute)
		issue.Body = "+ provider registry.terraform.io/acme/acme v1.0.0\n\n" + issue.Body
	}
	first, second := changedCase(10, onFirstRelease, closed), changedCase(11, onFirstRelease)
	r.Commit("Tidy (#12)\n\nFixes #10", gittest.Files{gittest.RecordFile: gittest.Record("// more reading", "")})
	r.Tag("v1.1.0")
	judge := judgeIn(t, r)
	expect(t, judge(first, second), "11 fixed 1.1.0: #12")
	second.Body += "\n\nThis differs from #10."
	expect(t, judge(first, second), "11 lead: The reporter knew of #10")
}

func TestTextShowsTheFirstRowsWithoutControlCodesOrSecrets(t *testing.T) {
	var issues []triage.Issue
	for number := 1; number <= 8; number++ {
		issues = append(issues, changedCase(number, func(issue *triage.Issue) {
			issue.Title += " for k7Qz2x#p9Wm\x1b[2J"
			issue.Body += "\n\npassword = \"k7Qz2x#p9Wm\""
		}))
	}
	var text strings.Builder
	if err := judge(t, analysis.Options{Repo: repo}, time.Now(), issues).WriteText(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"8 open issues: 7 with a finding", "duplicate: 7\n  #2 Tier", "and 2 more", "--format html"} {
		if got := text.String(); !strings.Contains(got, want) || strings.Contains(got, "\x1b") || strings.Contains(got, "k7Qz2x") {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}
