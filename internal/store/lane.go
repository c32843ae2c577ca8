package store

import (
	"context"
	"database/sql"
)

// lane lets only so many of its users wait for a connection at once, in order.
// database/sql gives a free connection to a waiter picked at random, so a delivery
// that competed with every running job could wait for seconds.
type lane struct {
	pool  *sql.DB
	slots chan struct{}
}

func newLane(pool *sql.DB, width int) lane {
	return lane{pool: pool, slots: make(chan struct{}, width)}
}

// enter needs no error: a context that has ended fails the call that follows.
func (l lane) enter(ctx context.Context) (leave func()) {
	select {
	case l.slots <- struct{}{}:
		return func() { <-l.slots }
	case <-ctx.Done():
		return func() {}
	}
}

func (l lane) begin(ctx context.Context) (*sql.Tx, error) {
	defer l.enter(ctx)()
	return l.pool.BeginTx(ctx, nil)
}

func (l lane) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	defer l.enter(ctx)()
	return l.pool.ExecContext(ctx, query, args...)
}

func (l lane) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	defer l.enter(ctx)()
	return l.pool.QueryContext(ctx, query, args...)
}

func (l lane) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	defer l.enter(ctx)()
	return l.pool.QueryRowContext(ctx, query, args...)
}
