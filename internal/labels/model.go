package labels

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// aspect is something about an issue that a label can stand for.
type aspect int

const (
	byKind aspect = iota
	byClass
	byResource
	byMajor
	aspects
)

// trait is one value of an aspect. The empty value stands for any.
type trait struct {
	aspect aspect
	value  string
}

// example is a labelled issue.
type example struct {
	number  int
	created time.Time
	values  [aspects]string
	labels  []string
}

func compareExamples(a, b *example) int {
	return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.number, b.number))
}

func (e *example) traits() []trait {
	var traits []trait
	for a, value := range e.values {
		if value != "" {
			traits = append(traits, trait{aspect(a), value}, trait{aspect: aspect(a)})
		}
	}
	return traits
}

// Model remembers how people labelled a repository's issues. It is safe for
// concurrent use.
type Model struct {
	mu       sync.RWMutex
	byNumber map[int]*example
	// byTrait lists examples oldest first.
	byTrait map[trait][]*example
}

// NewModel returns a Model that has learned nothing.
func NewModel() *Model {
	return &Model{byNumber: map[int]*example{}, byTrait: map[trait][]*example{}}
}

// Put learns from an issue, replacing what it taught before. Issues may come in
// any order. Their labels must not include those that the bot applied.
func (m *Model) Put(reading triage.Reading) {
	learned := &example{number: reading.Issue.Number, created: reading.Issue.CreatedAt, values: valuesOf(reading)}
	for _, label := range reading.Issue.Labels {
		if !isWorkflow(label) && !slices.Contains(learned.labels, label) {
			learned.labels = append(learned.labels, strings.Clone(label))
		}
	}
	if len(reading.Facts.Resources) > 1 {
		// With several resources, it is unknown which one the labels are about.
		learned.values[byResource] = ""
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	m.remove(learned.number)
	if len(learned.labels) == 0 {
		return // An issue that nobody has labelled yet must not count against a label.
	}
	m.add(learned)
}

func (m *Model) add(learned *example) {
	m.byNumber[learned.number] = learned
	for _, t := range learned.traits() {
		at, _ := slices.BinarySearchFunc(m.byTrait[t], learned, compareExamples)
		m.byTrait[t] = slices.Insert(m.byTrait[t], at, learned)
	}
}

// Remove forgets an issue.
func (m *Model) Remove(number int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.remove(number)
}

func (m *Model) remove(number int) {
	old, ok := m.byNumber[number]
	if !ok {
		return
	}
	delete(m.byNumber, number)
	for _, t := range old.traits() {
		at, _ := slices.BinarySearchFunc(m.byTrait[t], old, compareExamples)
		m.byTrait[t] = slices.Delete(m.byTrait[t], at, at+1)
	}
}

// valuesOf copies its strings, so that the model keeps no issue's text alive.
func valuesOf(reading triage.Reading) (values [aspects]string) {
	facts := reading.Facts
	values[byKind] = string(facts.Kind)
	if len(reading.Classes) > 0 {
		values[byClass] = reading.Classes[0].ID
	}
	if len(facts.Resources) > 0 {
		values[byResource] = facts.Resources[0]
	}
	if len(reading.Facts.OwnVersions()) > 0 {
		values[byMajor], _, _ = strings.Cut(reading.Facts.OwnVersions()[0], ".")
	}
	for a := range values {
		values[a] = strings.Clone(values[a])
	}
	return values
}
