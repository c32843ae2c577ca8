// Package store keeps the App's state in SQLite or PostgreSQL, through one
// database/sql path: every query is one text that both understand.
//
// A query that is safe by itself is a method of Queries, which both Store and Tx
// embed. One that is right only inside a transaction is a method of Tx. SQLite has
// a single connection, so using the Store inside its own transaction, or while
// rows are open, blocks until the context ends.
package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/riverqueue/river/riverdriver"
)

// ErrNotFound reports that a row does not exist.
var ErrNotFound = sql.ErrNoRows

type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// Queries runs queries on a Store or in a Tx.
type Queries struct {
	db querier
}

// Store is an open database.
type Store struct {
	Queries
	pool *sql.DB
	// urgent is the queue for webhook deliveries, and routine for everything else.
	routine, urgent queuedPool
	driver          riverdriver.Driver[*sql.Tx]
	postgres        bool
	closers         []func() error
}

// Tx is an open transaction.
type Tx struct {
	Queries
	// SQL is for inserting jobs in the same transaction.
	SQL *sql.Tx
}

// InTx runs do in a transaction, and commits unless it returns an error.
func (s *Store) InTx(ctx context.Context, do func(tx *Tx) error) error {
	return inTx(ctx, s.routine, do)
}

// InUrgentTx is InTx for a caller that must not queue behind the jobs.
func (s *Store) InUrgentTx(ctx context.Context, do func(tx *Tx) error) error {
	return inTx(ctx, s.urgent, do)
}

func inTx(ctx context.Context, via queuedPool, do func(tx *Tx) error) error {
	tx, err := via.begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It only fails after a commit, or with the connection.
	if err := do(&Tx{Queries: Queries{db: tx}, SQL: tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// JobDriver lets River keep its jobs in this database.
func (s *Store) JobDriver() riverdriver.Driver[*sql.Tx] { return s.driver }

// Close releases the database.
func (s *Store) Close() error {
	var err error
	for i := len(s.closers) - 1; i >= 0; i-- {
		err = errors.Join(err, s.closers[i]())
	}
	return err
}
