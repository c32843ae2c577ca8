package replay_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/triage"
)

func run(t testing.TB, issues []triage.Issue, emit func(triage.Issue, triage.Report) error) {
	t.Helper()
	if _, err := replay.Run(t.Context(), issuefile.File{Issues: issues}, analysis.Options{Repo: issuegen.Repo}, emit); err != nil {
		t.Fatal(err)
	}
}

// asOf removes from the issues all that happened after a moment.
func asOf(issues []triage.Issue, moment time.Time) (known []triage.Issue) {
	for _, issue := range issues {
		if issue.CreatedAt.After(moment) {
			break
		}
		issue.Comments = slices.DeleteFunc(slices.Clone(issue.Comments), func(c triage.Comment) bool { return c.CreatedAt.After(moment) })
		if issue.Closure != nil && issue.Closure.At.After(moment) {
			issue.Closure = nil
		}
		if issue.DuplicateMark != nil && issue.DuplicateMark.At.After(moment) {
			issue.DuplicateMark = nil
		}
		known = append(known, issue)
	}
	return known
}

func TestTheFutureChangesNoReport(t *testing.T) {
	if testing.Short() {
		t.Skip("it replays 150 issues four times")
	}
	issues := issuegen.Issues(issuegen.Options{Seed: 1, Count: 150})
	reports := func(issues []triage.Issue) (all []triage.Report) {
		run(t, issues, func(_ triage.Issue, report triage.Report) error {
			all = append(all, report)
			return nil
		})
		return all
	}
	checked := 0
	for i, report := range reports(issues) {
		if i < 100 || len(report.Duplicates) == 0 || checked == 3 {
			continue
		}
		checked++
		if diff := cmp.Diff(reports(asOf(issues, issues[i].CreatedAt))[i].Comment, report.Comment); diff != "" {
			t.Errorf("issue %d (-then +in hindsight):\n%s", report.Number, diff)
		}
	}
	if checked == 0 {
		t.Error("no duplicate was checked")
	}
}

func TestAReplayRehearsesTheDailyLimit(t *testing.T) {
	settings, err := config.ParseSettings([]byte("mode: shadow\ncomment: {daily_limit: 2}\nignore: {authors: [ignored]}"))
	if err != nil {
		t.Fatal(err)
	}
	// Each issue's number is also the hour of its opening.
	var file issuefile.File
	for _, number := range []int{1, 2, 3, 4, 24, 26, 27, 28} {
		issue := opened(number)
		issue.Body = "Error: Plugin did not respond"
		if number == 2 {
			issue.Author.Login = "ignored"
		}
		file.Issues = append(file.Issues, issue)
	}
	var commented []int
	var trial replay.Trial
	trial.OverLimit, err = replay.Run(t.Context(), file, analysis.Options{Settings: settings}, func(issue triage.Issue, report triage.Report) error {
		if trial.Add(issue, report); report.Comment != "" {
			commented = append(commented, issue.Number)
		}
		return nil
	})
	if want := []int{1, 3, 26, 27}; err != nil || !slices.Equal(commented, want) {
		t.Errorf("commented on %v, want %v; error %v", commented, want, err)
	}
	wantText(t, summary(t, &trial), "Held back by comment.daily_limit: 3.")
}

func BenchmarkReplay(b *testing.B) {
	for _, count := range []int{3000, 30000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var text bytes.Buffer
			writer := issuefile.NewWriter(&text, "https://github.com/"+issuegen.Repo)
			for report := range issuegen.Reports(issuegen.Options{Seed: 1, Count: count}) {
				if err := writer.Write(report.Issue); err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				file, err := issuefile.Read(bytes.NewReader(text.Bytes()))
				if err != nil {
					b.Fatal(err)
				}
				run(b, file.Issues, func(_ triage.Issue, report triage.Report) error { return jsonline.Write(io.Discard, report) })
			}
		})
	}
}
