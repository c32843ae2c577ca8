package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

// Mirror is the state of our mirror of a repository's issues.
type Mirror struct {
	RepoID int64
	// Revision grows with each change to an issue, in the order of their commits.
	Revision int64
	// Bookmark is the JSON of an ingest.Bookmark: how far GitHub's lists have been read.
	Bookmark string
	// Imported reports that the first full pass has ended.
	Imported bool
}

const selectMirrors = `SELECT repo_id, revision, bookmark, imported FROM copies `

func scanMirror(r row) (c Mirror, err error) {
	err = r.Scan(&c.RepoID, &c.Revision, &c.Bookmark, &c.Imported)
	return c, err
}

// Mirror returns the state of a repository's mirror, which starts out empty.
func (q Queries) Mirror(ctx context.Context, repoID int64) (Mirror, error) {
	c, err := scanMirror(q.db.QueryRowContext(ctx, selectMirrors+`WHERE repo_id = $1`, repoID))
	if errors.Is(err, ErrNotFound) {
		return Mirror{RepoID: repoID}, nil
	}
	return c, err
}

// ImportedMirrors lists the mirrors whose import has ended.
func (q Queries) ImportedMirrors(ctx context.Context) ([]Mirror, error) {
	return collect(ctx, q, scanMirror, selectMirrors+`WHERE imported ORDER BY repo_id`)
}

// MoveBookmark is a compare-and-swap: it stores to.Bookmark and to.Imported only if the stored
// bookmark still equals from.
func (tx *Tx) MoveBookmark(ctx context.Context, to Mirror, from string) (moved bool, err error) {
	if _, err := tx.lockMirror(ctx, to.RepoID); err != nil {
		return false, err
	}
	return tx.changed(ctx, `UPDATE copies SET bookmark = $2, imported = $3 WHERE repo_id = $1 AND bookmark = $4`,
		to.RepoID, to.Bookmark, to.Imported, from)
}

// lockMirror locks a repository's mirror until the transaction ends, and returns its revision.
func (tx *Tx) lockMirror(ctx context.Context, repoID int64) (int64, error) {
	return scanValue[int64](tx.db.QueryRowContext(ctx, `
		INSERT INTO copies (repo_id) VALUES ($1)
		ON CONFLICT (repo_id) DO UPDATE SET revision = copies.revision RETURNING revision`, repoID))
}

// DueCatchUps lists the repositories whose mirror is due to be caught up.
func (q Queries) DueCatchUps(ctx context.Context, now time.Time) ([]int64, error) {
	return collect(ctx, q, scanValue[int64], `
		SELECT id FROM repositories LEFT JOIN copies ON repo_id = id WHERE coalesce(catch_up_at, 0) <= $1 ORDER BY id`, millis(now))
}

// ScheduleCatchUp sets when a repository's next catch-up is due.
func (q Queries) ScheduleCatchUp(ctx context.Context, repoID int64, at time.Time) error {
	return q.exec(ctx, `
		INSERT INTO copies (repo_id, catch_up_at) VALUES ($1, $2) ON CONFLICT (repo_id) DO UPDATE SET catch_up_at = $2`,
		repoID, millis(at))
}

// CatchUpIsScheduledAfter reports whether the next catch-up is due later than at.
func (q Queries) CatchUpIsScheduledAfter(ctx context.Context, repoID int64, at time.Time) (bool, error) {
	return scanValue[bool](q.db.QueryRowContext(ctx,
		`SELECT EXISTS (SELECT 1 FROM copies WHERE repo_id = $1 AND catch_up_at > $2)`, repoID, millis(at)))
}

// Labels returns the names of a repository's labels, or ErrNotFound if they were
// never read or have changed since.
func (q Queries) Labels(ctx context.Context, repoID int64) (names []string, err error) {
	encoded, err := scanValue[[]byte](q.db.QueryRowContext(ctx,
		`SELECT labels FROM copies WHERE repo_id = $1 AND labels_seen_at > labels_changed_at`, repoID))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(encoded, &names)
	return names, err
}

// SaveLabels stores the labels that were read at seenAt, unless a later reading is stored.
func (q Queries) SaveLabels(ctx context.Context, repoID int64, names []string, seenAt time.Time) error {
	return q.exec(ctx, `
		INSERT INTO copies (repo_id, labels, labels_seen_at) VALUES ($1, $2, $3)
		ON CONFLICT (repo_id) DO UPDATE SET labels = $2, labels_seen_at = $3 WHERE copies.labels_seen_at <= $3`,
		repoID, encodeNames(names), millis(seenAt))
}

// ExpireLabels records that a repository's labels changed.
func (q Queries) ExpireLabels(ctx context.Context, repoID int64, at time.Time) error {
	return q.exec(ctx, `
		INSERT INTO copies (repo_id, labels_changed_at) VALUES ($1, $2) ON CONFLICT (repo_id) DO UPDATE SET labels_changed_at = $2`,
		repoID, millis(at))
}

func encodeNames(names []string) string {
	encoded, _ := json.Marshal(names) // Strings always encode.
	return string(encoded)
}
