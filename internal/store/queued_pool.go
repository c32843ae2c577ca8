package store

import (
	"context"
	"database/sql"

	"golang.org/x/sync/semaphore"
)

// queuedPool limits how many callers wait for a connection at once, and serves them first
// come, first served. database/sql gives a free connection to a random waiter, so a
// delivery that competed with every running job could wait for seconds.
type queuedPool struct {
	pool    *sql.DB
	waiters *semaphore.Weighted
}

func newQueuedPool(pool *sql.DB, maxWaiters int64) queuedPool {
	return queuedPool{pool: pool, waiters: semaphore.NewWeighted(maxWaiters)}
}

// acquire returns no error: it fails only if ctx has ended, which fails the query too.
func (p queuedPool) acquire(ctx context.Context) (release func()) {
	if p.waiters.Acquire(ctx, 1) != nil {
		return func() {}
	}
	return func() { p.waiters.Release(1) }
}

func (p queuedPool) begin(ctx context.Context) (*sql.Tx, error) {
	defer p.acquire(ctx)()
	return p.pool.BeginTx(ctx, nil)
}

func (p queuedPool) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	defer p.acquire(ctx)()
	return p.pool.ExecContext(ctx, query, args...)
}

func (p queuedPool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	defer p.acquire(ctx)()
	return p.pool.QueryContext(ctx, query, args...)
}

func (p queuedPool) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	defer p.acquire(ctx)()
	return p.pool.QueryRowContext(ctx, query, args...)
}
