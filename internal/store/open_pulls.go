package store

import (
	"context"
	"time"
)

// OpenPull is an open pull request of a cloned provider.
type OpenPull struct {
	Number int
	// Head is the commit at which Files were read.
	Head     string
	OpenedAt time.Time
	// Files is JSON.
	Files string
}

// OpenPulls lists a clone's open pull requests, by number.
func (q Queries) OpenPulls(ctx context.Context, cloneID int64) ([]OpenPull, error) {
	return collect(ctx, q, func(r row) (OpenPull, error) {
		var p OpenPull
		var opened int64
		err := r.Scan(&p.Number, &p.Head, &opened, &p.Files)
		p.OpenedAt = fromMillis(opened)
		return p, err
	}, `SELECT number, head, opened_at, files FROM open_pulls WHERE clone_id = $1 ORDER BY number`, cloneID)
}

// SaveOpenPull adds or replaces a pull request, unless its clone is gone.
func (q Queries) SaveOpenPull(ctx context.Context, cloneID int64, p OpenPull) error {
	return q.exec(ctx, `
		INSERT INTO open_pulls (clone_id, number, head, opened_at, files)
		SELECT id, CAST($2 AS BIGINT), CAST($3 AS TEXT), CAST($4 AS BIGINT), CAST($5 AS TEXT) FROM clones WHERE id = $1
		ON CONFLICT (clone_id, number) DO UPDATE SET head = excluded.head, files = excluded.files`,
		cloneID, p.Number, p.Head, millis(p.OpenedAt), p.Files)
}

// DeleteOpenPull forgets a pull request.
func (q Queries) DeleteOpenPull(ctx context.Context, cloneID int64, number int) error {
	return q.exec(ctx, `DELETE FROM open_pulls WHERE clone_id = $1 AND number = $2`, cloneID, number)
}

// MarkPullsListed sets a clone's PullsListed.
func (q Queries) MarkPullsListed(ctx context.Context, cloneID int64) error {
	return q.exec(ctx, `UPDATE clones SET pulls_listed = TRUE WHERE id = $1`, cloneID)
}
