package analysis

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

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
