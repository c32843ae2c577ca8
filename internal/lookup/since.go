package lookup

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage"
)

// Change is something that an old issue is about, and that the provider has added or removed since.
type Change struct {
	// Pull has the rule, the release and the reason. It has neither a number nor a hash if
	// the commit was not found.
	Pull     triage.Pull
	Resource string
	Links    []triage.Link
	// Successors take the place of what was removed. Advice names them, or else gives the
	// provider's reason, as the end of a sentence: ": use `tls_enabled`."
	Successors []string
	Advice     string
	// Renames gives the present name of what was added and renamed later, in sentences to append.
	Renames string
	// Doubt says, in a sentence, why the change may not settle the issue.
	Doubt string
	// Partial reports that the doubt is about a part of the request that was not found.
	Partial bool
}

// sinceCheck compares the provider of an issue's day with the newest release.
type sinceCheck struct {
	*nameCheck
	// then is the reporter's release, or else the newest when they wrote.
	then, now *record.Release
}

// Shipped finds what a request asks for among the types, arguments and values that were
// released after it. It returns nil if nothing fits. The reading includes its Lookup.
//
// It reads the request (since_request.go), lists what was added (since_gains.go), picks what
// fits the request's words (since_match.go, since_grade.go), and checks that nothing is missing (since_partial.go).
func (s Source) Shipped(ctx context.Context, reading triage.Reading, at time.Time) (*Change, error) {
	return s.since(ctx, reading, at, (*sinceCheck).shipped)
}

// Removed finds that the type or argument at issue is no longer in the newest release. It
// returns nil if it is. The reading includes its Lookup.
func (s Source) Removed(ctx context.Context, reading triage.Reading, at time.Time) (*Change, error) {
	return s.since(ctx, reading, at, (*sinceCheck).removed)
}

func (s Source) since(ctx context.Context, reading triage.Reading, at time.Time, check func(*sinceCheck) *Change) (*Change, error) {
	q := &query{Query: s.Provider.Query(ctx, at), ctx: ctx, source: s, reading: reading, facts: reading.Facts, at: at, result: reading.Lookup}
	var change *Change
	if q.candidates = q.releasedWhenOpened(); len(q.candidates) > 0 {
		c := &sinceCheck{nameCheck: newNameCheck(q), then: q.release()}
		if c.now = c.latest(); c.newest.Before(c.then) {
			c.then = c.newest
		}
		if c.then != c.now {
			change = check(c)
		}
	}
	if err := q.Close(); err != nil {
		return nil, err
	}
	return change, nil
}

// pullAt describes the commit at which a timeline crosses a boundary, as far as it can be found.
func pullAt(line timeline, b boundary, added bool, likelyFile, ruleID, reason string) triage.Pull {
	commit := line.commitAt(b, added, likelyFile)
	if commit == nil {
		commit = &record.Commit{}
	}
	return pullOf(commit, b, ruleID, reason, "")
}

// checkpoints are the last release of each major version after then. A name that came in one
// can be renamed in the next.
func (c *sinceCheck) checkpoints() []*record.Release {
	var ends []*record.Release
	for i, r := range c.Released() {
		if c.then.Before(r) && endsMajor(c.Released(), i) {
			ends = append(ends, r)
		}
	}
	return slices.Clip(ends)
}
