package digest

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tftriage/tftriage/internal/sparkline"
)

const (
	sparklineWeeks = 8
	// minBaselineWeeks is how much past a repository needs before anything can rise.
	minBaselineWeeks = 4
	// minRisingReporters keeps one prolific reporter from making a trend.
	minRisingReporters = 3
	// risingChance is small because some twenty classes are tested every week: at
	// this level, a steady repository sees a false rise about once in ten years.
	risingChance = 0.0003
)

// trend is a bug class's week against its past.
type trend struct {
	class string
	// reports are this week's, newest first.
	reports []*entry
	// counts has one number a week, this week's first.
	counts []int
	usual  float64
	rising bool
}

// trends returns the classes that recur this week: rising ones first, then by count.
func trends(c collection) []trend {
	byClass := map[string]*trend{}
	for _, e := range c.where(func(e *entry) bool { return e.class != "" && e.week < windowWeeks }) {
		t := byClass[e.class]
		if t == nil {
			t = &trend{class: e.class, counts: make([]int, max(c.weeks, sparklineWeeks))}
			byClass[e.class] = t
		}
		t.counts[e.week]++
		if e.week == 0 {
			t.reports = append(t.reports, e)
		}
	}
	var recurring []trend
	for _, t := range byClass {
		now, total := len(t.reports), sum(t.counts)
		if now < 2 {
			continue
		}
		pastWeeks := c.weeks - 1
		t.usual = float64(total-now) / float64(max(pastWeeks, 1))
		// Were the rate steady, each report would be as likely in one week as in another.
		t.rising = pastWeeks >= minBaselineWeeks && reporters(t.reports) >= minRisingReporters &&
			chanceOfAtLeast(now, total, 1/float64(c.weeks)) < risingChance
		recurring = append(recurring, *t)
	}
	slices.SortFunc(recurring, func(a, b trend) int {
		return cmp.Or(trueFirst(a.rising, b.rising), len(b.reports)-len(a.reports), cmp.Compare(a.class, b.class))
	})
	return recurring
}

// chanceOfAtLeast is the binomial distribution's upper tail: k or more in n tries.
func chanceOfAtLeast(k, n int, p float64) float64 {
	logFactorial := func(x int) float64 {
		value, _ := math.Lgamma(float64(x + 1))
		return value
	}
	chance := 0.0
	for i := k; i <= n; i++ {
		ways := logFactorial(n) - logFactorial(i) - logFactorial(n-i)
		chance += math.Exp(ways + float64(i)*math.Log(p) + float64(n-i)*math.Log1p(-p))
	}
	return chance
}

func (t trend) sparkline() string {
	counts := slices.Clone(t.counts[:sparklineWeeks])
	slices.Reverse(counts)
	return sparkline.Of(counts)
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// commonResources returns the two resources with the most of this week's reports, and all counts.
func (t trend) commonResources() (resources []string, counts map[string]int) {
	counts = map[string]int{}
	for _, e := range t.reports {
		counts[e.resource]++
	}
	delete(counts, "")
	resources = slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return resources[:min(len(resources), 2)], counts
}
