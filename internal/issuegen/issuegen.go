// Package issuegen invents the issues of a provider's repository, for benchmarks
// and for tests that need many.
//
// It first invents bugs and then has people report them, so it knows which issues
// are duplicates. The skew is that of a real tracker: a few resources draw most
// reports, word frequencies follow Zipf's law, duplicates come in waves, one
// reporter in five pastes no error, and some bugs differ from a recent one in a
// single part. The prose is nonsense with realistic statistics.
package issuegen

import (
	"cmp"
	"fmt"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// Repo is the repository that the issues belong to, unless Options name other resources.
const Repo = "acme/terraform-provider-acme"

// Options say what to generate. Equal options give equal issues.
type Options struct {
	Seed  uint64
	Count int
	// Start is when the first issue opens. The default is the start of 2016.
	Start time.Time
	// PerDay is the mean number of issues a day. The default is 8.
	PerDay float64
	// Resources are resource types of one provider, most popular first. The
	// default is one acme resource for each 25 issues.
	Resources []string
}

// Report is an issue, with the truth about it.
type Report struct {
	Issue triage.Issue
	// Original is the number of the first report of the same bug or request. It
	// is the issue's own number unless the issue is a duplicate.
	Original int
}

// Issues returns issues numbered from 1, oldest first.
func Issues(options Options) []triage.Issue {
	issues := make([]triage.Issue, 0, options.Count)
	for report := range Reports(options) {
		issues = append(issues, report.Issue)
	}
	return issues
}

// Reports yields the same issues as Issues, one at a time.
func Reports(options Options) iter.Seq[Report] {
	return func(yield func(Report) bool) {
		g := newGenerator(options)
		for number := 1; number <= options.Count; number++ {
			if !yield(g.next(number)) {
				return
			}
		}
	}
}

type generator struct {
	*rand.Rand
	vocabulary
	perDay     float64
	start, now time.Time
	provider   string
	resources  []*resource
	popularity *rand.Zipf
	bugs       []*bug
	// known finds a bug that was invented twice by chance, which is one bug.
	known    map[string]*bug
	comments int64
}

func newGenerator(options Options) *generator {
	g := &generator{
		Rand:   rand.New(rand.NewPCG(options.Seed, 0)),
		perDay: cmp.Or(options.PerDay, 8),
		start:  cmp.Or(options.Start, time.Date(2016, 1, 1, 9, 0, 0, 0, time.UTC)),
		known:  map[string]*bug{},
	}
	g.now = g.start
	g.vocabulary = newVocabulary(g.Rand)
	g.inventResources(options)
	return g
}

func (g *generator) next(number int) Report {
	b := g.pickBug(number)
	issue := triage.Issue{Number: number, CreatedAt: g.now, Author: g.user()}
	issue.Title, issue.Body = g.write(b)
	g.addThread(&issue, b)
	g.now = g.now.Add(time.Second + g.days(1/g.perDay))
	return Report{Issue: issue, Original: b.original}
}

// release is the version that was newest some weeks ago. There is one a week,
// and a major one every hundred.
func (g *generator) release(weeksAgo int) string {
	week := max(0, int(g.now.Sub(g.start).Hours()/(7*24))+10-weeksAgo)
	return fmt.Sprintf("%d.%d.0", 2+week/100, week%100)
}

// days is a random wait with the given mean.
func (g *generator) days(mean float64) time.Duration {
	return time.Duration(g.ExpFloat64() * mean * 24 * float64(time.Hour)).Truncate(time.Second)
}

func (g *generator) chance(p float64) bool { return g.Float64() < p }

func (g *generator) user() triage.User {
	return triage.User{Login: fmt.Sprintf("user-%d", g.IntN(20000))}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }
