package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations/*.sql
var migrations embed.FS

// migrationLock is the key of the advisory lock under which replicas migrate in turn.
const migrationLock int64 = 0x7466747269616765 // "tftriage"

func (s *Store) migrate(ctx context.Context) error {
	if s.postgres {
		// The transaction exists only to hold the advisory lock, which is released when it
		// ends.
		return s.InTx(ctx, func(tx *Tx) error {
			if err := tx.exec(ctx, `SELECT pg_advisory_xact_lock($1)`, migrationLock); err != nil {
				return err
			}
			return s.migrateAlone(ctx)
		})
	}
	return s.migrateAlone(ctx)
}

func (s *Store) migrateAlone(ctx context.Context) error {
	ours, err := s.migrator()
	if err != nil {
		return err
	}
	current, known, err := ours.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return schemaMismatch(current, known)
	}
	if err := s.migrateJobs(ctx); err != nil {
		return err
	}
	_, err = ours.Up(ctx)
	return err
}

func (s *Store) migrateJobs(ctx context.Context) error {
	rivers, err := rivermigrate.New(s.driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = rivers.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// CheckSchema returns an error unless the database answers, and has the schema
// that this binary was built for.
func (s *Store) CheckSchema(ctx context.Context) error {
	ours, err := s.migrator()
	if err != nil {
		return err
	}
	sources := ours.ListSources()
	known := sources[len(sources)-1].Version
	current, err := scanValue[int64](s.db.QueryRowContext(ctx, `SELECT max(version_id) FROM `+goose.DefaultTablename))
	if err != nil {
		return fmt.Errorf("read the schema's version, which `tftriage serve` first stores: %w", err)
	}
	if current != known {
		return schemaMismatch(current, known)
	}
	return nil
}

// ErrOtherSchema is a database that another version has migrated.
var ErrOtherSchema = errors.New("the database has another schema")

func schemaMismatch(current, known int64) error {
	if current > known {
		return fmt.Errorf("%w: %d, newer than this binary's %d: upgrade tftriage, or restore a backup", ErrOtherSchema, current, known)
	}
	return fmt.Errorf("%w: %d, older than this binary's %d: run `tftriage serve` to migrate it", ErrOtherSchema, current, known)
}

func (s *Store) migrator() (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	dialect := goose.DialectSQLite3
	if s.postgres {
		dialect = goose.DialectPostgres
	}
	return goose.NewProvider(dialect, s.pool, files, goose.WithDisableGlobalRegistry(true))
}
