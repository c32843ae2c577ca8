package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // The "sqlite" driver.
)

const (
	sqliteFile    = "tftriage.db"
	sqliteOptions = "_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=foreign_keys(ON)&_txlock=immediate"
	postgresConnections = 16
)

// Location says where the database is: at PostgresURL if that is set, and
// otherwise in a SQLite file in DataDir.
type Location struct {
	DataDir, PostgresURL string
}

// Open opens the database for the App, creating and migrating it as needed. Any
// number of processes may share a PostgreSQL database, but only one a SQLite file.
func Open(ctx context.Context, at Location) (*Store, error) {
	s := &Store{}
	if at.PostgresURL == "" {
		if err := s.lockDataDir(at.DataDir); err != nil {
			return nil, err
		}
	}
	return s.open(ctx, at, s.migrate)
}

// Attach opens a database that the App has made, and may be serving from. It
// creates and migrates nothing.
func Attach(ctx context.Context, at Location) (*Store, error) {
	if err := checkExists(at); err != nil {
		return nil, err
	}
	s := &Store{}
	return s.open(ctx, at, s.CheckSchema)
}

// checkExists fails if the database file is missing. SQLite would create an empty one.
func checkExists(at Location) error {
	if at.PostgresURL != "" {
		return nil
	}
	if _, err := os.Stat(filepath.Join(at.DataDir, sqliteFile)); err != nil {
		return fmt.Errorf("no database: set TFTRIAGE_DATA_DIR or TFTRIAGE_DATABASE_URL as for `tftriage serve`: %w", err)
	}
	return nil
}

func (s *Store) open(ctx context.Context, at Location, prepare func(context.Context) error) (*Store, error) {
	var err error
	if at.PostgresURL == "" {
		err = s.connectSQLite(at.DataDir)
	} else {
		err = s.connectPostgres(ctx, at.PostgresURL)
	}
	if err == nil {
		s.db = s.routine
		s.closers = append(s.closers, s.pool.Close)
		err = s.pool.PingContext(ctx)
	}
	if err == nil {
		err = prepare(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open the database: %w", err), s.Close())
	}
	return s, nil
}

func (s *Store) lockDataDir(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("create the data directory (TFTRIAGE_DATA_DIR): %w", err)
	}
	path := filepath.Join(dir, sqliteFile)
	lock := flock.New(path + ".lock")
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("lock the database in TFTRIAGE_DATA_DIR: %w", err)
	}
	if !locked {
		return fmt.Errorf("another tftriage process is serving from %s: stop it, or use PostgreSQL to run replicas", path)
	}
	s.closers = append(s.closers, lock.Unlock)
	// Create the file with mode 0600, since SQLite's default is world-readable. The
	// write-ahead log inherits the mode.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return errors.Join(fmt.Errorf("create the database: %w", err), s.Close())
	}
	return file.Close()
}

func (s *Store) connectSQLite(dir string) (err error) {
	path := url.URL{Path: filepath.ToSlash(filepath.Join(dir, sqliteFile))}
	if s.pool, err = sql.Open("sqlite", "file:"+path.EscapedPath()+"?"+sqliteOptions); err != nil {
		return err
	}
	// With more connections, writers would spin on SQLITE_BUSY.
	s.pool.SetMaxOpenConns(1)
	s.routine, s.urgent = newQueuedPool(s.pool, 1), newQueuedPool(s.pool, 1)
	s.driver = riversqlite.New(s.pool)
	return nil
}

func (s *Store) connectPostgres(ctx context.Context, databaseURL string) error {
	config, err := pgxpool.ParseConfig(databaseURL)
	if err != nil {
		// Drop the parser's error, which can quote the password.
		return errors.New("TFTRIAGE_DATABASE_URL is not a valid PostgreSQL URL")
	}
	// Without a listener, River notices a new job only when it next polls.
	listener, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, func() error { listener.Close(); return nil })
	s.postgres = true
	s.pool = stdlib.OpenDB(*config.ConnConfig)
	s.pool.SetMaxOpenConns(postgresConnections)
	s.pool.SetMaxIdleConns(postgresConnections)
	s.routine, s.urgent = newQueuedPool(s.pool, postgresConnections/2), newQueuedPool(s.pool, postgresConnections)
	s.driver = riverdatabasesql.NewWithPgxListener(s.pool, listener)
	return nil
}
