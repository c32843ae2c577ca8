package analysis

import (
	"slices"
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
	reader triage.Analyzer
	index  *similar.Index
	labels *labels.Model
}

// NewMemory returns an empty Memory for the repository OWNER/NAME.
func NewMemory(repo string) (*Memory, error) {
	catalog, err := classifiers.New()
	if err != nil {
		return nil, err
	}
	return &Memory{reader: triage.Analyzer{Repo: repo, Classifier: catalog}, index: similar.NewIndex(repo), labels: labels.NewModel()}, nil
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
}

// Match makes Memory a triage.Archive.
func (m *Memory) Match(reading triage.Reading, at time.Time) triage.Matches {
	return m.index.Match(m.withBuiltInClasses(reading), at)
}

func (m *Memory) remember(reading triage.Reading) {
	reading = m.withBuiltInClasses(reading)
	m.index.Put(reading)
	m.labels.Put(reading)
}

func (m *Memory) withBuiltInClasses(reading triage.Reading) triage.Reading {
	if slices.ContainsFunc(reading.Classes, func(class triage.Class) bool {
		_, builtIn := m.reader.Classifier.Describe(class.ID, reading.Facts)
		return !builtIn
	}) {
		reading.Classes = m.reader.Classifier.Classify(reading.Facts)
	}
	return reading
}
