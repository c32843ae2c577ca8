package backlog_test

import (
	"context"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// told is an analyzer with given answers, and a history in which #12 is in 1.1.0, as is #13, which changed no code.
type told struct {
	triage.History
	report triage.Report
	later  []triage.Match
}

func (a told) Triage(_ context.Context, issue triage.Issue, _ time.Time) (triage.Report, error) {
	a.report.Facts = evidence.Extract(evidence.Source{Repo: repo, Title: issue.Title, Body: issue.Body})
	return a.report, nil
}

func (a told) AllDuplicates(triage.Reading, time.Time) []triage.Match { return a.later }

func (told) Merged(_ context.Context, number int, _ time.Time) (triage.Pull, bool, error) {
	return triage.Pull{Number: number, Release: "1.1.0", NoCode: number == 13}, true, nil
}

func TestDoubtsOnWhatTriageFound(t *testing.T) {
	opened := time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC)
	match := func(number int, id string) triage.Match {
		return triage.Match{Number: number, Rule: id, State: triage.Closed, FixedBy: 12}
	}
	earlier := func(matches ...triage.Match) told { return told{report: triage.Report{Duplicates: matches}} }
	inherited := earlier(match(11, rule.DuplicateDescription))
	inherited.report.Pulls = []triage.Pull{{Relation: triage.Fix, Number: 12, Release: "1.1.0", Inherited: true}}
	worded := func(subject string) told {
		fix := triage.Pull{Relation: triage.Fix, Number: 12, Release: "1.1.0", Rule: rule.FixDescribedAlike, Subject: subject}
		return told{report: triage.Report{Resources: []string{"acme_work_queue"}, Pulls: []triage.Pull{fix}}}
	}
	documented := earlier(triage.Match{Number: 11, Rule: rule.DuplicateCrash, State: triage.Closed, FixedBy: 13})
	added := func(id string) told {
		return told{report: triage.Report{Pulls: []triage.Pull{{Relation: triage.Introduced, Number: 12, Release: "1.1.0", Rule: id, Reason: "added `max_size`"}}}}
	}
	for _, c := range []struct {
		name     string
		analyzer told
		body     string
		daysLate int
		want     string
	}{
		{"a sure duplicate's fix", earlier(match(11, rule.DuplicateCrash)), "", 0, "100 fixed 1.1.0: #12 closed #11"},
		{"one that is cited", earlier(match(11, rule.DuplicateCrash)), "This differs from #11.", 0, "100 lead: The reporter knew of #11"},
		{"one of two", earlier(match(11, rule.DuplicateCrash), match(9, rule.DuplicateError)), "", 0, "100 lead: It also repeats #9"},
		{"one in words only", earlier(match(11, rule.DuplicateDescription)), "", 0, "100 lead: No error or plan"},
		{"its recorded fix", inherited, "", 0, "100 lead: No error or plan"},
		{"a partial match in its day", earlier(match(11, rule.DuplicatePartial)), "", 0, "100 fixed"},
		{"a partial match with a later issue", told{later: []triage.Match{match(111, rule.DuplicatePartial)}}, "", 0, "100 lead: The two share only"},
		{"opened after the release", earlier(match(11, rule.DuplicateCrash)), "", 60, "100 lead: The issue names no version"},
		{"a duplicate closed by the docs", documented, "", 0, "100 lead: That change left the provider's code"},
		{"similar words about another argument", worded("acme_work_queue: fix the range of `retry_delay`"), "The size range is wrong.", 0, "100 lead: That change is for an argument"},
		{"similar words about that argument", worded("Fix the range of `retry_delay`"), "The delay of a Retry has the wrong range.", 0, "100 fixed"},
		{"another argument, and the reporter's release", worded("Fix a regression of v1.0 in `retry_delay`"), "+ provider registry.terraform.io/acme/acme v1.0.0", 0, "100 fixed"},
		{"similar words about types", worded("r/work_queue, acme_topic: fix the range"), "The size range is wrong.", 0, "100 fixed"},
		{"a refused name", added(rule.NameAdded), unsupported("max_size"), 0, "100 shipped 1.1.0"},
		{"one of two refused names", added(rule.NameAdded), unsupported("max_size") + unsupported("min_size"), 0, "100 lead: Something else was refused"},
		{"no refusal", added(rule.NameAdded), "", 0, "100 lead: No error shows"},
		{"a name that merely exists", added(rule.RequestExists), "", 0, "100 lead: The name fits"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := backlog.Judge(t.Context(), backlog.Source{
				Open:     []triage.Issue{{Number: 100, Body: c.body, CreatedAt: opened.AddDate(0, 0, c.daysLate)}},
				Analyzer: c.analyzer, History: c.analyzer, Releases: backlog.Releases{"1.1.0": opened.AddDate(0, 1, 0)},
			}, opened.AddDate(1, 0, 0))
			if err != nil {
				t.Fatal(err)
			}
			expect(t, result, c.want)
		})
	}
}

// unsupported is Terraform's refusal of an argument of acme_queue.
func unsupported(name string) string {
	return "```\nError: Unsupported argument\n\n  on main.tf line 2, in resource \"acme_queue\" \"a\":\n   2:   " + name +
		" = 1\n\nAn argument named \"" + name + "\" is not expected here.\n```\n"
}
