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
		pull, ok := s.closerLacked(match.Number)
		if !ok {
			continue
		}
		if pull.Rule, pull.Reason = rule.FixClosesIssue, closesReason(match.Number); match.Number == own {
			pull.Reason = "says that it fixes this issue"
		}
		return []triage.Pull{pull}
	}
	return nil
}

func (s *search) closerLacked(issue int) (triage.Pull, bool) {
	if position, ok := s.CloserOf(issue); ok {
		return s.Pull(position, triage.Fix, "", s.newest), s.lacks(position)
	}
	pull, release := branchCloser(s.Query, issue)
	return pull, release != nil && s.newest != nil && s.newest.Before(release)
}

// branchCloser finds a fix that was made on a patch branch alone.
func branchCloser(q *history.Query, issue int) (triage.Pull, *record.Release) {
	return q.OnReleaseBranch(func(c *record.Commit) bool { return slices.Contains(c.Closes, issue) })
}

func closesReason(issue int) string { return "says that it fixes #" + strconv.Itoa(issue) }

// FixOf finds the merged pull request that says it closes an issue. It finds none for a
// module's issue, since the upstream's pull requests refer to the upstream's issues.
func (t Tracer) FixOf(ctx context.Context, issue int, at time.Time) (triage.Pull, bool, error) {
	q := t.Repo.Query(ctx, at)
	pull, _ := branchCloser(q, issue)
	if position, ok := q.CloserOf(issue); ok {
		pull = q.Pull(position, triage.Fix, "", nil)
	}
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
	}
	if !found {
		return triage.Pull{}, false, q.Close()
	}
	// The pull request may have reached the branch as part of another one.
	pull.Number, pull.Hash, pull.Reason = number, "", "is merged"
	return pull, true, q.Close()
}
