package fixes

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// closingFix finds a change that says it fixes the issue or a duplicate of it, and that
// the reporter does not have.
func (s *search) closingFix(duplicates []triage.Match) []triage.Pull {
	own := s.reading.Issue.Number
	for _, match := range slices.Concat([]triage.Match{{Number: own}}, duplicates) {
		pull, ok := closerAbove(s.Query, match.Number, s.newest)
		if !ok || s.newest == nil {
			continue
		}
		if pull.Rule, pull.Reason = rule.FixClosesIssue, closesReason(match.Number); match.Number == own {
			pull.Reason = "says that it fixes this issue"
		}
		return []triage.Pull{pull}
	}
	return nil
}

// closerAbove finds the change to the code that says it fixes an issue, unless a release has it.
// That release may be nil. A patch branch's own fix comes before its copy on the default branch.
func closerAbove(q *history.Query, issue int, have *record.Release) (triage.Pull, bool) {
	closes := func(c *record.Commit) bool { return slices.Contains(c.Closes, issue) && !hasNoCode(q, c) }
	if have != nil && slices.ContainsFunc(have.Branch, func(side int) bool { return closes(&q.Side[side]) }) {
		return triage.Pull{}, false
	}
	patch, release := q.OnReleaseBranch(closes)
	patched := release != nil && (have == nil || have.Before(release))
	position, merged := q.CloserOf(issue)
	if !merged || hasNoCode(q, &q.Commits[position]) {
		return patch, patched
	}
	if first := q.FirstRelease(position, have); patched && (first == nil || release.Before(first)) {
		return patch, have == nil || !q.Holds(have, position)
	}
	return q.Pull(position, triage.Fix, "", have), have == nil || !q.Holds(have, position)
}

// hasNoCode reports a change to a provider's docs, tests or dependencies alone. One to the
// docs often closes a bug by saying that the thing cannot be done.
func hasNoCode(q *history.Query, c *record.Commit) bool { return len(c.Edits) == 0 && q.IsProvider() }

func closesReason(issue int) string { return "says that it fixes #" + strconv.Itoa(issue) }

// FixOf finds the merged pull request that says it closes an issue. It finds none for a
// module's issue, since the upstream's pull requests refer to the upstream's issues.
func (t Tracer) FixOf(ctx context.Context, issue int, at time.Time) (triage.Pull, bool, error) {
	q := t.Repo.Query(ctx, at)
	pull, _ := closerAbove(q, issue, nil)
	if pull.Number == 0 || t.Upstream != "" || len(q.Releases) == 0 {
		return triage.Pull{}, false, q.Close()
	}
	pull.Rule, pull.Reason = rule.FixClosesIssue, closesReason(issue)
	return pull, true, q.Close()
}

// Merged finds a merged pull request and its first release. It does not find one
// that has been reverted.
func (t Tracer) Merged(ctx context.Context, number int, at time.Time) (triage.Pull, bool, error) {
	if t.Upstream != "" || number <= 0 {
		return triage.Pull{}, false, nil
	}
	q := t.Repo.Query(ctx, at)
	pull, release := q.OnReleaseBranch(func(c *record.Commit) bool { return c.Pull == number })
	found := release != nil
	if position, ok := q.PositionOf(number); ok {
		pull, found = q.Pull(position, triage.Fix, "", nil), !q.Reverted(position)
		pull.NoCode = hasNoCode(q, &q.Commits[position])
	}
	if !found {
		return triage.Pull{}, false, q.Close()
	}
	// The pull request may have reached the branch as part of another one.
	pull.Number, pull.Hash, pull.Reason = number, "", "is merged"
	return pull, true, q.Close()
}
