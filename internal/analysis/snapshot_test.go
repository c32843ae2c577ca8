package analysis

import (
	"reflect"
	"testing"

	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/triage"
)

func TestALoadedIssueIndexAnswersAsTheSavedOne(t *testing.T) {
	issues := issuegen.Issues(issuegen.Options{Seed: 1, Count: 150})
	saved, err := NewIssueIndex(issuegen.Repo)
	if err != nil {
		t.Fatal(err)
	}
	for _, issue := range issues[:120] {
		issue.Verdicts.Class = "timeout"
		saved.Put(issue)
	}
	saved.Remove(issues[3].Number)
	loaded, err := LoadIssueIndex(issuegen.Repo, saved.Snapshot())
	if err != nil {
		t.Fatal(err)
	}
	replay := func(index *IssueIndex) (reports []triage.Report, duplicates int) {
		analyzer, err := New(Options{Repo: issuegen.Repo, Index: index})
		if err != nil {
			t.Fatal(err)
		}
		err = analyzer.Replay(t.Context(), issues[120:], func(_ triage.Issue, report triage.Report) error {
			duplicates += len(report.Duplicates)
			reports = append(reports, triage.Report{
				Classes: report.Classes, Duplicates: report.Duplicates, Related: report.Related, Labels: report.Labels, Comment: report.Comment,
			})
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return reports, duplicates
	}
	want, duplicates := replay(saved)
	if got, _ := replay(loaded); duplicates == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("the reports differ, or there were no duplicates (%d)", duplicates)
	}
}
