package similar_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/similar"
	"github.com/tftriage/tftriage/triage"
)

// copies are reports of one bug, a minute apart. If markOf is set, it names the issue that each repeats.
func copies(tb testing.TB, count int, markOf func(number int) int) []triage.Reading {
	one := read(tb, triage.Issue{
		Title: "acme_vault changes the case of tier after every apply",
		Body: "Creating a vault with a gold tier fails, although the portal shows it afterwards.\n\n```\n" +
			"Error: Provider produced inconsistent result after apply\n\nWhen applying changes to acme_vault.a, provider " +
			`"registry.terraform.io/acme/acme" produced an unexpected new value: .tier: was cty.StringVal("GOLD"), but now cty.StringVal("Gold").` + "\n```",
	})
	readings := slices.Repeat([]triage.Reading{one}, count)
	for i := range readings {
		issue := &readings[i].Issue
		issue.Number, issue.CreatedAt = i+1, day(1).Add(time.Duration(i)*time.Minute)
		if markOf != nil && i > 0 {
			issue.DuplicateMark = &triage.DuplicateMark{Of: markOf(issue.Number), At: issue.CreatedAt.Add(time.Second)}
		}
	}
	return readings
}

// BenchmarkCopies is linear if ns/issue is the same at both sizes. A digest fills the index newest
// first and then asks about each issue, and a replay asks before it adds each.
func BenchmarkCopies(b *testing.B) {
	marks := map[string]func(int) int{
		"unmarked": nil,
		"star":     func(int) int { return 1 },
		"chain":    func(number int) int { return number - 1 },
	}
	uses := map[string]func(*similar.Index, []triage.Reading){
		"digest": func(index *similar.Index, readings []triage.Reading) {
			for _, reading := range slices.Backward(readings) {
				index.Put(reading)
			}
			for _, reading := range readings {
				index.Match(reading, day(30))
			}
		},
		"replay": func(index *similar.Index, readings []triage.Reading) {
			for _, reading := range readings {
				atOpening(index, reading)
				index.Put(reading)
			}
		},
	}
	for _, use := range []string{"digest", "replay"} {
		for _, shape := range []string{"unmarked", "star", "chain"} {
			for _, count := range []int{1200, 12_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", use, shape, count), func(b *testing.B) {
					readings := copies(b, count, marks[shape])
					for b.Loop() {
						uses[use](similar.NewIndex(repo), readings)
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/issue")
				})
			}
		}
	}
}
