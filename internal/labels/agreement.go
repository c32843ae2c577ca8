package labels

import (
	"slices"
	"time"

	"github.com/tftriage/tftriage/triage"
)

const (
	// voters is how many of the newest issues with a trait are counted, so that a repository
	// can change its labelling scheme.
	voters = 20
	// minShare of the voters must carry a label.
	minShare = 0.8
	// minResourceVotes is lower than minVotes because most resources have few
	// issues, and few issues share a service label by chance.
	minResourceVotes = 3
	minVotes         = 6
	// A label is learned for a trait only if it is rare elsewhere: among the newest
	// controlSize issues, at most maxShareElsewhere of those without the trait may carry it.
	controlSize       = 200
	maxShareElsewhere = 0.35
)

// learned returns the labels that earlier issues agree on, for each aspect.
func (m *Model) learned(reading triage.Reading, at time.Time) (labels [aspects][]string) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	past := past{model: m, subject: &example{number: reading.Issue.Number, created: reading.Issue.CreatedAt}}
	if past.subject.created.IsZero() || at.Before(past.subject.created) {
		past.subject.created = at
	}
	for a, value := range valuesOf(reading) {
		if value != "" {
			labels[a] = past.agreed(trait{aspect(a), value})
		}
	}
	// If the failing resources belong to different services, suggest none: a wrong pick would
	// send the issue to the wrong team.
	for _, resource := range reading.Facts.Resources {
		if others := past.agreed(trait{byResource, resource}); len(others) > 0 {
			labels[byResource] = slices.DeleteFunc(labels[byResource], func(label string) bool {
				return !slices.Contains(others, label)
			})
		}
	}
	return labels
}

// past is a Model as it stood before one issue.
type past struct {
	model   *Model
	subject *example
}

func (p past) newest(t trait, limit int) []*example {
	examples := p.model.byTrait[t]
	end, _ := slices.BinarySearchFunc(examples, p.subject, compareExamples)
	examples = examples[max(0, end-limit):end]
	// The subject is among them only if it was learned with an earlier date.
	if learned, ok := p.model.byNumber[p.subject.number]; ok && compareExamples(learned, p.subject) < 0 {
		return slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return e == learned })
	}
	return examples
}

// agreed returns the labels that issues with a trait have and others lack.
func (p past) agreed(t trait) []string {
	with := p.newest(t, voters)
	votes := map[string]int{}
	for _, e := range with {
		for _, label := range e.labels {
			votes[label]++
		}
	}
	needed := minVotes
	if t.aspect == byResource {
		needed = minResourceVotes
	}
	var agreed []string
	for label, count := range votes {
		if count >= needed && float64(count) >= minShare*float64(len(with)) && p.standsFor(label, t, with) {
			agreed = append(agreed, label)
		}
	}
	slices.Sort(agreed)
	return agreed
}

// standsFor reports whether a label means the trait, and is not just correlated with it: most
// bugs are on the newest major version, yet "v/4.x" does not mean "bug".
func (p past) standsFor(label string, t trait, with []*example) bool {
	switch {
	case majorNamed(label) != "":
		return t.aspect == byMajor && majorNamed(label) == t.value
	case namesKind(label):
		return t.aspect == byKind
	case t.aspect == byMajor, t.aspect == byResource && namesIncident(label), t.aspect != byResource && fewResources(label, with):
		return false
	}
	var without, carrying int
	for _, e := range p.newest(trait{aspect: t.aspect}, controlSize) {
		if e.values[t.aspect] != t.value {
			without++
			if slices.Contains(e.labels, label) {
				carrying++
			}
		}
	}
	return without >= minResourceVotes && float64(carrying) <= maxShareElsewhere*float64(without)
}

// fewResources reports that a label's votes may all come from one service. Many reports of one
// crash would otherwise tie that service's label to every crash.
func fewResources(label string, with []*example) bool {
	resources := map[string]bool{}
	for _, e := range with {
		if e.values[byResource] != "" && slices.Contains(e.labels, label) {
			resources[e.values[byResource]] = true
		}
	}
	return family(label) == "service" || len(resources) > 0 && len(resources) < minVotes
}
