package analysis

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/internal/labels"
	"github.com/tftriage/tftriage/internal/similar"
	"github.com/tftriage/tftriage/triage"
)

// IssueIndex holds what is derived from a repository's issues: which resemble each other, and
// how people label them. It is safe for concurrent use. It uses the built-in classes only, so
// that a change of settings does not make it stale.
type IssueIndex struct {
	reader  triage.Analyzer
	builtIn map[string]bool
	similar *similar.Index
	labels  *labels.Model

	mu sync.RWMutex
	// corrected holds the classes that maintainers set, by issue.
	corrected map[int]string
}

// NewIssueIndex returns an empty IssueIndex for the repository OWNER/NAME.
func NewIssueIndex(repo string) (*IssueIndex, error) {
	catalog, err := classifiers.New()
	if err != nil {
		return nil, err
	}
	builtIn := map[string]bool{}
	for _, definition := range catalog.Definitions() {
		builtIn[definition.ID] = true
	}
	return &IssueIndex{
		reader: triage.Analyzer{Repo: repo, Classifier: catalog}, builtIn: builtIn,
		similar: similar.NewIndex(repo), labels: labels.NewModel(), corrected: map[int]string{},
	}, nil
}

// IndexIssues reads a repository's issues into a new IssueIndex, on every core.
func IndexIssues(ctx context.Context, repo string, issues iter.Seq2[triage.Issue, error]) (*IssueIndex, error) {
	index, err := NewIssueIndex(repo)
	if err != nil {
		return nil, err
	}
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	defer readers.Wait() //nolint:errcheck // Put cannot fail.
	for issue, err := range issues {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		readers.Go(func() error { index.Put(issue); return nil })
	}
	return index, nil
}

// Put adds an issue, or replaces it. Issues may come in any order.
func (x *IssueIndex) Put(issue triage.Issue) {
	// Only the opening post is read here. The index dates what comments add.
	x.add(x.reader.Read(issue, time.Time{}))
}

// Remove forgets an issue.
func (x *IssueIndex) Remove(number int) {
	x.similar.Remove(number)
	x.labels.Remove(number)
	x.correct(number, "")
}

// Match makes IssueIndex a triage.Archive.
func (x *IssueIndex) Match(reading triage.Reading, at time.Time) triage.Matches {
	matches := x.similar.Match(x.byRulesAlone(reading), at)
	if len(matches.Duplicates) > 0 {
		x.mu.RLock()
		defer x.mu.RUnlock()
		matches.Class = x.corrected[matches.Duplicates[0].Number]
	}
	return matches
}

func (x *IssueIndex) add(reading triage.Reading) {
	reading = x.byRulesAlone(reading)
	x.similar.Put(reading)
	x.labels.Put(reading)
	x.correct(reading.Issue.Number, reading.Issue.Verdicts.Class)
}

func (x *IssueIndex) correct(number int, class string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.corrected[number] = class; class == "" {
		delete(x.corrected, number)
	}
}

// byRulesAlone replaces a reading's classes with those of the built-in rules. Two reports of
// one bug then agree, even if the settings or a maintainer reclassified one.
func (x *IssueIndex) byRulesAlone(reading triage.Reading) triage.Reading {
	if slices.ContainsFunc(reading.Classes, func(class triage.Class) bool { return class.Basis != "" || !x.builtIn[class.ID] }) {
		reading.Classes = x.reader.Classifier.Classify(reading.Facts)
	}
	return reading
}
