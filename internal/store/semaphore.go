package store

import (
	"context"
	"database/sql"
)

// semaphore lets only so many of its users wait for a connection at once, in order.
// database/sql gives a free connection to a waiter picked at random, so a delivery
// that competed with every running job could wait for seconds.
type semaphore struct {
	pool  *sql.DB
	slots chan struct{}
}

func newSemaphore(pool *sql.DB, width int) semaphore {
	return semaphore{pool: pool, slots: make(chan struct{}, width)}
}

// acquire needs no error: a context that has ended fails the call that follows.
func (s semaphore) acquire(ctx context.Context) (release func()) {
	select {
	case s.slots <- struct{}{}:
		return func() { <-s.slots }
	case <-ctx.Done():
		return func() {}
	}
}

func (s semaphore) begin(ctx context.Context) (*sql.Tx, error) {
	defer s.acquire(ctx)()
	return s.pool.BeginTx(ctx, nil)
}

func (s semaphore) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	defer s.acquire(ctx)()
	return s.pool.ExecContext(ctx, query, args...)
}

func (s semaphore) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	defer s.acquire(ctx)()
	return s.pool.QueryContext(ctx, query, args...)
}

func (s semaphore) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	defer s.acquire(ctx)()
	return s.pool.QueryRowContext(ctx, query, args...)
}
