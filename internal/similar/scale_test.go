package similar_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/internal/issuegen"
	"github.com/tftriage/tftriage/internal/similar"
	"github.com/tftriage/tftriage/triage"
)

var catalog = sync.OnceValues(func() (*classifiers.Catalog, error) { return classifiers.New() })

func read(tb testing.TB, issue triage.Issue) triage.Reading {
	tb.Helper()
	classifier, err := catalog()
	if err != nil {
		tb.Fatal(err)
	}
	return triage.Analyzer{Repo: repo, Classifier: classifier}.Read(issue, issue.CreatedAt)
}

// trial counts how the answers compare with the generator's truth.
type trial struct {
	issues, duplicates, found, claims, rightClaims, noisy int
	queries                                               []time.Duration
}

func (tr *trial) replay(tb testing.TB, options issuegen.Options) *similar.Index {
	index := similar.NewIndex(repo)
	originals := map[int]int{}
	for report := range issuegen.Reports(options) {
		reading := read(tb, report.Issue)
		start := time.Now()
		matches := atOpening(index, reading)
		tr.queries = append(tr.queries, time.Since(start))
		index.Put(reading)
		originals[report.Issue.Number] = report.Original
		tr.count(report, matches, func(m triage.Match) bool { return originals[m.Number] == report.Original })
	}
	return index
}

func (tr *trial) count(report issuegen.Report, matches triage.Matches, right func(triage.Match) bool) {
	shown := slices.Concat(matches.Duplicates, matches.Related)
	tr.issues++
	if report.Original != report.Issue.Number {
		tr.duplicates++
		if slices.ContainsFunc(shown[:min(3, len(shown))], right) {
			tr.found++
		}
	} else if len(shown) > 0 {
		tr.noisy++
	}
	if len(matches.Duplicates) > 0 {
		tr.claims++
		if !slices.ContainsFunc(matches.Duplicates, func(m triage.Match) bool { return !right(m) }) {
			tr.rightClaims++
		}
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

func TestThresholdsHoldAtAnySize(t *testing.T) {
	if testing.Short() {
		t.Skip("it replays 4,000 issues")
	}
	t.Parallel()
	for name, size := range map[string]struct {
		repositories, issues int
		perDay               float64
	}{"small": {20, 50, 0.2}, "large": {1, 3000, 8}} {
		t.Run(name, func(t *testing.T) {
			var tr trial
			for seed := range size.repositories {
				tr.replay(t, issuegen.Options{Seed: uint64(seed), Count: size.issues, PerDay: size.perDay})
			}
			right, claimed, found := percent(tr.rightClaims, tr.claims), percent(tr.rightClaims, tr.duplicates), percent(tr.found, tr.duplicates)
			t.Logf("%.1f%% of %d claims right; of %d duplicates %.1f%% claimed, %.1f%% in the first three; %.1f%% of new bugs have a match",
				right, tr.claims, tr.duplicates, claimed, found, percent(tr.noisy, tr.issues-tr.duplicates))
			if !(right >= 94 && claimed >= 40 && found >= 90) {
				t.Error("want at least 94% right, 40% claimed and 90% in the first three")
			}
		})
	}
}

// The App's index holds all issues, put in any order and some twice, while a
// replay's holds only the earlier ones.
func TestAnswersDoNotDependOnLaterIssuesOrOnOrder(t *testing.T) {
	if testing.Short() {
		t.Skip("it indexes 400 issues four times")
	}
	t.Parallel()
	var readings []triage.Reading
	for _, issue := range issuegen.Issues(issuegen.Options{Seed: 7, Count: 400, PerDay: 2}) {
		readings = append(readings, read(t, issue))
	}
	whole := similar.NewIndex(repo)
	var writers sync.WaitGroup
	for seed := range uint64(3) {
		writers.Go(func() {
			for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(readings)) {
				whole.Remove(readings[i].Issue.Number)
				atOpening(whole, readings[i])
				whole.Put(readings[i])
			}
		})
	}
	writers.Wait()

	growing := similar.NewIndex(repo)
	for _, reading := range readings {
		if diff := cmp.Diff(atOpening(growing, reading), atOpening(whole, reading)); diff != "" {
			t.Fatalf("#%d: %s", reading.Issue.Number, diff)
		}
		growing.Put(reading)
	}
}

// BenchmarkThirtyThousand replays a repository of azurerm's size. Query times are
// those of the last tenth, when the index is full.
func BenchmarkThirtyThousand(b *testing.B) {
	const count = 30_000
	var tr trial
	var index *similar.Index
	empty := liveHeap()
	for b.Loop() {
		tr = trial{}
		index = tr.replay(b, issuegen.Options{Seed: 1, Count: count})
	}
	b.ReportMetric(float64(liveHeap()-empty)/(1<<20), "index-MB")
	runtime.KeepAlive(index)
	times := slices.Sorted(slices.Values(tr.queries[count*9/10:]))
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "query-p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "query-p99-ms")
	b.ReportMetric(percent(tr.rightClaims, tr.claims), "%claims-right")
	b.ReportMetric(percent(tr.rightClaims, tr.duplicates), "%claimed")
	b.ReportMetric(percent(tr.found, tr.duplicates), "%in-first-3")
}

func liveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
