// Package triage takes an Issue and gives a Report. It does no I/O: it declares
// the parts that it needs, and decides how their answers combine. Only the
// Classifier is required; without any other part the report says less.
//
// Every part answers "as of" a moment and sees no later issue, comment, closure,
// commit or release, so a replay shows what the App would have said.
package triage

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/triage/evidence"
)

// Reading is an issue with what its own text says.
type Reading struct {
	Issue   Issue
	Facts   evidence.Facts
	Classes []Class
	// Lookup is filled in during Triage, before the Archive and the History are asked.
	Lookup Lookup
}

// Classifier sorts facts into bug classes.
type Classifier interface {
	// Classify returns the classes that fit, best first, each at most once.
	Classify(facts evidence.Facts) []Class
	// Describe fills in a class that someone else chose.
	Describe(id string, facts evidence.Facts) (Class, bool)
}

// Archive knows a repository's issues, and the verdicts on them.
type Archive interface {
	// Match finds issues opened before the one read.
	Match(reading Reading, at time.Time) Matches
}

// Matches is an Archive's answer: at most three of each kind, best first.
type Matches struct {
	Duplicates, Related []Match
	Workaround          *ThreadWorkaround
	// Class is the one that a maintainer gave the first duplicate, if any.
	Class string
}

// History knows a provider's pull requests and releases.
type History interface {
	// Trace finds the pull requests that bear on an issue and its duplicates.
	Trace(ctx context.Context, reading Reading, duplicates []Match, at time.Time) (Trace, error)
	// FixOf finds the merged pull request that says it closes an issue.
	FixOf(ctx context.Context, issue int, at time.Time) (Pull, bool, error)
	// Merged finds a merged pull request and its release.
	Merged(ctx context.Context, pull int, at time.Time) (Pull, bool, error)
}

// Trace is a History's answer.
type Trace struct {
	Pulls      []Pull
	CrashSite  *SourceLine
	LowMinimum *LowMinimum
}

// Labeler suggests labels.
type Labeler interface {
	Suggest(reading Reading, at time.Time) []string
}

// SecondOpinion settles what the rules leave open, by picking from our lists. The
// Analyzer decides when to ask, and which candidates to offer: three at most.
type SecondOpinion interface {
	// Class returns a class's ID, or "" for none.
	Class(ctx context.Context, reading Reading) (string, error)
	// SameBug returns the number of the candidate that is the same bug, or 0.
	SameBug(ctx context.Context, reading Reading, candidates []Match) (int, error)
}

// Renderer writes a report's comment, or "" when there is nothing to add.
type Renderer interface {
	Render(report Report) string
}
