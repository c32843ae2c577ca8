package analysis

import (
	"slices"
	"sync"
	"time"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/internal/labels"
	"github.com/tftriage/tftriage/internal/similar"
	"github.com/tftriage/tftriage/triage"
)

// Memory is what a repository's issues teach: which resemble each other, and how
// people label them. It is safe for concurrent use. It knows the built-in
// classes only, so that a change of settings does not make it stale.
type Memory struct {
	reader  triage.Analyzer
	builtIn map[string]bool
	index   *similar.Index
	labels  *labels.Model

	mu sync.RWMutex
	// corrected holds the classes that maintainers set, by issue.
	corrected map[int]string
}

// NewMemory returns an empty Memory for the repository OWNER/NAME.
func NewMemory(repo string) (*Memory, error) {
	catalog, err := classifiers.New()
	if err != nil {
		return nil, err
	}
	builtIn := map[string]bool{}
	for _, definition := range catalog.Definitions() {
		builtIn[definition.ID] = true
	}
	return &Memory{
		reader: triage.Analyzer{Repo: repo, Classifier: catalog}, builtIn: builtIn,
		index: similar.NewIndex(repo), labels: labels.NewModel(), corrected: map[int]string{},
	}, nil
}

// Put adds an issue, or replaces it. Issues may come in any order.
func (m *Memory) Put(issue triage.Issue) {
	// Only the opening post is read here. The index dates what comments add.
	m.remember(m.reader.Read(issue, time.Time{}))
}

// Remove forgets an issue.
func (m *Memory) Remove(number int) {
	m.index.Remove(number)
	m.labels.Remove(number)
	m.correct(number, "")
}

// Match makes Memory a triage.Archive.
func (m *Memory) Match(reading triage.Reading, at time.Time) triage.Matches {
	matches := m.index.Match(m.byRulesAlone(reading), at)
	if len(matches.Duplicates) > 0 {
		m.mu.RLock()
		defer m.mu.RUnlock()
		matches.Class = m.corrected[matches.Duplicates[0].Number]
	}
	return matches
}

func (m *Memory) remember(reading triage.Reading) {
	reading = m.byRulesAlone(reading)
	m.index.Put(reading)
	m.labels.Put(reading)
	m.correct(reading.Issue.Number, reading.Issue.Verdicts.Class)
}

func (m *Memory) correct(number int, class string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.corrected[number] = class; class == "" {
		delete(m.corrected, number)
	}
}

// byRulesAlone gives a reading the classes that the built-in rules name, so that
// two reports of one bug agree, whatever settings or a verdict made of either.
func (m *Memory) byRulesAlone(reading triage.Reading) triage.Reading {
	if slices.ContainsFunc(reading.Classes, func(class triage.Class) bool { return class.Basis != "" || !m.builtIn[class.ID] }) {
		reading.Classes = m.reader.Classifier.Classify(reading.Facts)
	}
	return reading
}
