package store

import (
	"context"
	"errors"
	"time"
)

// DigestState is the stored state of a repository's weekly digest.
type DigestState struct {
	RepoID int64
	// EnabledAt is when the digest was found switched on. It is zero while it is off.
	EnabledAt time.Time
	// WeekEnd is the end of the last week for which a digest job was queued.
	WeekEnd time.Time
	// Issue is the number of the issue on which digests are posted, and IssueTriedAt the time
	// of the last request to open it.
	Issue        int
	IssueTriedAt time.Time
	// Releases is how many the clones had when released fixes were last announced.
	Releases int
}

// DigestState returns a repository's state, which starts out empty.
func (q Queries) DigestState(ctx context.Context, repoID int64) (DigestState, error) {
	state := DigestState{RepoID: repoID}
	var enabled, weekEnd, tried int64
	err := q.db.QueryRowContext(ctx, `SELECT enabled_at, week_end, issue_number, issue_tried_at, releases FROM digests WHERE repo_id = $1`,
		repoID).Scan(&enabled, &weekEnd, &state.Issue, &tried, &state.Releases)
	state.EnabledAt, state.WeekEnd, state.IssueTriedAt = fromMillis(enabled), fromMillis(weekEnd), fromMillis(tried)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return state, err
}

// UpdateDigestState calls change on a repository's state and stores the result, under a lock
// that all replicas share.
func (tx *Tx) UpdateDigestState(ctx context.Context, repoID int64, change func(*DigestState) error) error {
	if err := tx.LockRepository(ctx, repoID); err != nil {
		return err
	}
	state, err := tx.DigestState(ctx, repoID)
	if err != nil {
		return err
	}
	if err := change(&state); err != nil {
		return err
	}
	return tx.exec(ctx, `
		INSERT INTO digests (repo_id, enabled_at, week_end, issue_number, issue_tried_at, releases) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (repo_id) DO UPDATE SET enabled_at = $2, week_end = $3, issue_number = $4, issue_tried_at = $5, releases = $6`,
		repoID, millis(state.EnabledAt), millis(state.WeekEnd), state.Issue, millis(state.IssueTriedAt), state.Releases)
}
