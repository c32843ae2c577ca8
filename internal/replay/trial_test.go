package replay_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/triage"
)

func opened(number int) triage.Issue {
	return triage.Issue{
		Number: number, Title: fmt.Sprint("Report ", number),
		CreatedAt: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(number) * time.Hour),
	}
}

func summary(t *testing.T, trial *replay.Trial) string {
	t.Helper()
	var text strings.Builder
	if err := trial.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestAgreementWithDuplicateMarks(t *testing.T) {
	var trial replay.Trial
	matches := func(number int) []triage.Match {
		if number == 0 {
			return nil
		}
		return []triage.Match{{Number: number}}
	}
	for i, row := range []struct{ marked, claimed, related int }{
		{},
		{},
		{marked: 1, claimed: 1},
		{marked: 1, claimed: 3}, // Another report of the same bug is no disagreement.
		{marked: 1, related: 1},
		{marked: 3},
		{marked: 1, claimed: 2},
		{claimed: 2},
		{marked: 10}, // Its original came later, so no bot could have known.
		{claimed: 9},
		{marked: 999},
		{marked: 13},
		{}, // The older issue was closed in its favour.
	} {
		issue := opened(i + 1)
		if row.marked != 0 {
			issue.DuplicateMark = &triage.DuplicateMark{Of: row.marked}
		}
		trial.Add(issue, triage.Report{Comment: "a comment", Duplicates: matches(row.claimed), Related: matches(row.related)})
	}
	wantText(t, summary(t, &trial),
		"The bot agreed with 3 of 7 (43%) of the marks; it called 1 only related, missed 2, and named another issue for 1. Claims that no mark confirms or denies: 1.",
		"#5: marked as repeating #1; the bot called it only related\n",
		"#6: marked as repeating #3; the bot did not find it\n",
		"#13: an earlier issue was marked as the same bug; the bot did not find it\n",
		"#7: marked as repeating #1; the bot named #2\n",
		"Largest groups of duplicates\n       3  #1 Report 1\n       3  #2 Report 2\n       2  #9 Report 9\n")
}

func TestOlderIssuesClosedInFavourOfNewerOnesAllCount(t *testing.T) {
	var trial replay.Trial
	for number := 1; number <= 20; number++ {
		issue, report := opened(number), triage.Report{}
		if number <= 10 {
			issue.DuplicateMark = &triage.DuplicateMark{Of: number + 10}
		} else if number <= 12 {
			report = triage.Report{Comment: "a comment", Duplicates: []triage.Match{{Number: number - 10}}}
		}
		trial.Add(issue, report)
	}
	wantText(t, summary(t, &trial), "agreed with 2 of 10 (20%)")
}

func TestHiddenSectionsMakeNoClaims(t *testing.T) {
	trial := replay.Trial{Comment: config.CommentSettings{Hide: []config.Section{config.SectionDuplicates}}}
	trial.Add(opened(2), triage.Report{Comment: "a comment", Duplicates: []triage.Match{{Number: 1}}, Pulls: []triage.Pull{{Relation: triage.Fix}}})
	wantText(t, summary(t, &trial), "What the comments say\n       1  may be fixed\n\n")
}

func TestAgreementWithLabelsAndSilence(t *testing.T) {
	var trial replay.Trial
	for i, set := range [][]string{{"Bug", "service/dns"}, {"question\x1b[2J"}, nil, {"bug"}} {
		issue := opened(i + 1)
		issue.Labels = set
		report := triage.Report{Labels: []string{"bug"}}
		if i < 3 {
			report.Classes, report.Resources, report.Comment = []triage.Class{{ID: "crash"}}, []string{"acme_zone"}, "a comment"
		}
		trial.Add(issue, report)
	}
	wantText(t, summary(t, &trial),
		"Commented on 3 of 4 (75%), silent on 1 of 4 (25%).",
		"The maintainers set 1 of 2 (50%) of the labels suggested",
		`#2: suggested bug; the maintainers set question\x1b[2J`,
		"3  crash", "3  acme_zone", "An export cannot undo edits")
}
