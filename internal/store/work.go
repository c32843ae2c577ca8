package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/tftriage/tftriage/internal/reconcile"
)

// IssueKey names an issue.
type IssueKey struct {
	RepoID int64
	Number int
}

// Lease is the sole right to work on an issue, with the issue's state when it was taken.
type Lease struct {
	IssueKey
	reconcile.State

	revision, serial int64
}

// Why a lease is not, or no longer, held.
var (
	ErrUpToDate  = errors.New("the issue has not changed since it was last worked on")
	ErrLeaseHeld = errors.New("another job is working on the issue")
)

// TouchIssue raises an issue's revision, so that it is due for work even if a job
// is on it now. It belongs in the transaction that inserts a job for it.
func (tx *Tx) TouchIssue(ctx context.Context, key IssueKey, opening bool) error {
	return tx.exec(ctx, `
		INSERT INTO issue_work (repo_id, number, revision, changed_revision, seen_opening) VALUES ($1, $2, 1, 1, $3)
		ON CONFLICT (repo_id, number) DO UPDATE
		SET revision = issue_work.revision + 1, changed_revision = issue_work.revision + 1,
			seen_opening = issue_work.seen_opening OR excluded.seen_opening`,
		key.RepoID, key.Number, opening)
}

// TouchForCommand is TouchIssue for a command, which alone does not count as Changed.
func (tx *Tx) TouchForCommand(ctx context.Context, key IssueKey) error {
	return tx.exec(ctx, `
		INSERT INTO issue_work (repo_id, number, revision, seen_opening) VALUES ($1, $2, 1, FALSE)
		ON CONFLICT (repo_id, number) DO UPDATE SET revision = issue_work.revision + 1`, key.RepoID, key.Number)
}

// PassOverIssue has a touched issue wait for a command, unless its eligibility is settled.
func (tx *Tx) PassOverIssue(ctx context.Context, key IssueKey) error {
	return tx.exec(ctx, `UPDATE issue_work SET standing = $3 WHERE repo_id = $1 AND number = $2 AND standing = ''`,
		key.RepoID, key.Number, reconcile.PassedOver)
}

// NoteReportersEdit records when the reporter edited a touched issue, which GitHub's API does not tell.
func (tx *Tx) NoteReportersEdit(ctx context.Context, key IssueKey, at time.Time) error {
	return tx.exec(ctx, `UPDATE issue_work SET edited_at = $3 WHERE repo_id = $1 AND number = $2`, key.RepoID, key.Number, millis(at))
}

// Decisions returns the part of an issue's state that commands set: Muted and DecidedBy.
func (q Queries) Decisions(ctx context.Context, key IssueKey) (state reconcile.State, _ error) {
	var decidedBy []byte
	err := q.db.QueryRowContext(ctx, `SELECT muted, decided_by FROM issue_work WHERE repo_id = $1 AND number = $2`,
		key.RepoID, key.Number).Scan(&state.Muted, &decidedBy)
	switch {
	case errors.Is(err, ErrNotFound):
		return state, nil
	case err == nil:
		err = json.Unmarshal(decidedBy, &state.DecidedBy)
	}
	return state, err
}

// Backlog counts a repository's issues that are due for work, up to a limit.
func (q Queries) Backlog(ctx context.Context, repoID int64, limit int) (int, error) {
	return scanValue[int](q.db.QueryRowContext(ctx, `
		SELECT count(*) FROM (SELECT 1 FROM issue_work WHERE repo_id = $1 AND revision > done_revision LIMIT $2) AS due`,
		repoID, limit))
}

// IssuesWaiting counts the issues that are due for work, in all repositories.
func (q Queries) IssuesWaiting(ctx context.Context) (int, error) {
	return scanValue[int](q.db.QueryRowContext(ctx, `SELECT count(*) FROM issue_work WHERE revision > done_revision`))
}

// TakeLease gives a job the lease on an issue that is due for work, or returns
// ErrUpToDate or ErrLeaseHeld. A job that runs again takes over its own lease.
func (q Queries) TakeLease(ctx context.Context, key IssueKey, job int64, now, until time.Time) (Lease, error) {
	lease := Lease{IssueKey: key}
	var edited int64
	var decidedBy []byte
	err := q.db.QueryRowContext(ctx, `
		UPDATE issue_work SET lease_job = $3, lease_serial = lease_serial + 1, lease_until = $5
		WHERE repo_id = $1 AND number = $2 AND revision > done_revision AND (lease_until <= $4 OR lease_job = $3)
		RETURNING revision, lease_serial, seen_opening, standing, muted, changed_revision > done_revision, edited_at, decided_by`,
		key.RepoID, key.Number, job, millis(now), millis(until),
	).Scan(&lease.revision, &lease.serial, &lease.SeenOpening, &lease.Eligibility, &lease.Muted, &lease.Changed, &edited, &decidedBy)
	lease.EditedAt = fromMillis(edited)
	if err == nil {
		err = json.Unmarshal(decidedBy, &lease.DecidedBy)
	}
	if !errors.Is(err, ErrNotFound) {
		return lease, err
	}
	due, err := scanValue[bool](q.db.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT 1 FROM issue_work WHERE repo_id = $1 AND number = $2 AND revision > done_revision)`,
		key.RepoID, key.Number))
	switch {
	case err != nil:
		return Lease{}, err
	case due:
		return Lease{}, ErrLeaseHeld
	}
	return Lease{}, ErrUpToDate
}

// SaveLease stores the lease's Eligibility, Muted and DecidedBy. It returns ErrLeaseHeld if
// another job has taken the lease, which rolls back the rest of its transaction.
func (q Queries) SaveLease(ctx context.Context, l Lease) error {
	decidedBy, err := json.Marshal(l.DecidedBy)
	if err != nil {
		return err
	}
	held, err := q.changed(ctx, `
		UPDATE issue_work SET standing = $4, muted = $5, decided_by = $6 WHERE repo_id = $1 AND number = $2 AND lease_serial = $3`,
		l.RepoID, l.Number, l.serial, l.Eligibility, l.Muted, string(decidedBy))
	if err == nil && !held {
		return ErrLeaseHeld
	}
	return err
}

// ReleaseLease ends a lease, and stores its Eligibility. If the work is done, the
// issue is up to date unless it was touched meanwhile.
func (q Queries) ReleaseLease(ctx context.Context, l Lease, done bool) error {
	return q.exec(ctx, `
		UPDATE issue_work SET lease_until = 0, standing = $4, done_revision = CASE WHEN $5 THEN $6 ELSE done_revision END
		WHERE repo_id = $1 AND number = $2 AND lease_serial = $3`,
		l.RepoID, l.Number, l.serial, l.Eligibility, done, l.revision)
}

// SaveLink records the comment that a touched issue's triage comment offers as a workaround.
func (q Queries) SaveLink(ctx context.Context, key IssueKey, commentID int64) error {
	return q.exec(ctx, `UPDATE issue_work SET linked_comment = $3 WHERE repo_id = $1 AND number = $2 AND linked_comment <> $3`,
		key.RepoID, key.Number, commentID)
}

// IssuesLinking lists the issues that have endorsed a comment, or whose last link was to it or
// to any other comment of its thread.
func (q Queries) IssuesLinking(ctx context.Context, thread IssueKey, commentID int64) ([]int, error) {
	return collect(ctx, q, scanValue[int], `
		SELECT number FROM issue_work WHERE repo_id = $1 AND linked_comment = $2
		UNION SELECT number FROM verdicts WHERE repo_id = $1 AND workaround_comment = $2
		UNION SELECT number FROM issue_work WHERE repo_id = $1 AND number <> $3
			AND linked_comment IN (SELECT id FROM copied_comments WHERE repo_id = $1 AND number = $3)`,
		thread.RepoID, commentID, thread.Number)
}
