package analysis

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/triage"
)

// timeReading returns a function that times extraction and classification together.
func timeReading(b *testing.B) func(body string) time.Duration {
	analyzer, err := New(Options{Repo: issuegen.Repo})
	if err != nil {
		b.Fatal(err)
	}
	return func(body string) time.Duration {
		start := time.Now()
		analyzer.core.Read(triage.Issue{Title: "Apply fails", Body: body}, start)
		return time.Since(start)
	}
}

func medianMillis(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}

// BenchmarkReading cuts its texts from a run of generated reports.
func BenchmarkReading(b *testing.B) {
	var all strings.Builder
	var starts []int
	for _, issue := range issuegen.Issues(issuegen.Options{Seed: 1, Count: 200}) {
		starts = append(starts, all.Len())
		all.WriteString(issue.Body + "\n")
	}
	read := timeReading(b)
	for _, kilobytes := range []int{3, 64} {
		b.Run(fmt.Sprint(kilobytes, "KB"), func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				times = append(times, read(all.String()[starts[len(times)%100]:][:kilobytes<<10]))
			}
			b.ReportMetric(medianMillis(times), "median-ms")
		})
	}
}

// BenchmarkTenfold reports how many times as long 640 KB take as 64 KB.
func BenchmarkTenfold(b *testing.B) {
	const diagnostic = "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to acme_zone.z%d, provider " +
		`"registry.terraform.io/acme/acme" produced an unexpected new value: .tier: was cty.StringVal("A"), but now null.` + "\n\n"
	read := timeReading(b)
	for _, shape := range []struct{ name, start, repeated string }{
		{"prose", "", "After upgrade %d the plan is not what we expected.\n"},
		{"one-line", "Error: ", "request %d failed with acme_zone.a "},
		{"unclosed-brackets", "Error: x: was ", `cty.TupleVal([]cty.Value{cty.NumberIntVal(%d), `},
		{"diagnostics", "", diagnostic},
	} {
		text := func(size int) string {
			body := []byte(shape.start)
			for i := 0; len(body) < size; i++ {
				body = fmt.Appendf(body, shape.repeated, 10000+i)
			}
			return string(body)
		}
		small, large := text(64<<10), text(640<<10)
		b.Run(shape.name, func(b *testing.B) {
			var smallTimes, largeTimes []time.Duration
			for b.Loop() {
				smallTimes, largeTimes = append(smallTimes, read(small)), append(largeTimes, read(large))
			}
			b.ReportMetric(medianMillis(smallTimes), "64KB-ms")
			b.ReportMetric(medianMillis(largeTimes)/medianMillis(smallTimes), "times")
		})
	}
}

// copiesOfOneBug are reports a minute apart. In a chain, each is marked as repeating the one before.
func copiesOfOneBug(count int, chained bool) []triage.Issue {
	issues := make([]triage.Issue, count)
	for i := range issues {
		issues[i] = triage.Issue{
			Number: i + 1, Title: "acme_vault changes the case of tier", Labels: []string{"bug"},
			Author: triage.User{Login: fmt.Sprint("user-", i)}, CreatedAt: time.Date(2026, 1, 5, 0, i, 0, 0, time.UTC),
			Body: "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to acme_vault.a, provider " +
				`"registry.terraform.io/acme/acme" produced an unexpected new value: .tier: was cty.StringVal("GOLD"), but now cty.StringVal("Gold").`,
		}
		if chained && i > 0 {
			issues[i].DuplicateMark = &triage.DuplicateMark{Of: i, At: issues[i].CreatedAt.Add(time.Second)}
		}
	}
	return issues
}

// perIssue runs a benchmark at each size. The work is linear if ns/issue stays the same.
func perIssue(b *testing.B, sizes []int, chained bool, work func(issues []triage.Issue) error) {
	for _, size := range sizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			issues := copiesOfOneBug(size, chained)
			for b.Loop() {
				if err := work(issues); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/issue")
		})
	}
}

func BenchmarkDigestOfCopies(b *testing.B) {
	perIssue(b, []int{3000, 12_000}, false, func(issues []triage.Issue) error {
		source := digest.Source{Issues: digest.NewestFirst(issues)}
		index, err := IndexIssues(b.Context(), issuegen.Repo, source.Issues)
		if err != nil {
			return err
		}
		week := digest.WeekThrough(issues[len(issues)-1].CreatedAt, time.UTC)
		_, err = Digest(b.Context(), Options{Repo: issuegen.Repo, Index: index}, source, week)
		return err
	})
}

func BenchmarkReplayOfAChain(b *testing.B) {
	perIssue(b, []int{1000, 10_000}, true, func(issues []triage.Issue) error {
		index, err := NewIssueIndex(issuegen.Repo)
		if err != nil {
			return err
		}
		analyzer, err := New(Options{Repo: issuegen.Repo, Index: index})
		if err != nil {
			return err
		}
		return analyzer.Replay(b.Context(), issues, func(triage.Issue, triage.Report) error { return nil })
	})
}
