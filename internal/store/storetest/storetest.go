// Package storetest gives tests fresh databases: always SQLite, and PostgreSQL too
// when TFTRIAGE_TEST_DATABASE_URL names a server on which they may create some.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/tftriage/tftriage/internal/store"
)

// Each runs a test on an open, empty store of each kind.
func Each(t *testing.T, test func(t *testing.T, s *store.Store)) {
	EachLocation(t, func(t *testing.T, at store.Location) { test(t, Open(t, at)) })
}

// EachLocation runs a test with the place for a new database of each kind.
func EachLocation(t *testing.T, test func(t *testing.T, at store.Location)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Open opens a store until the test ends.
func Open(t testing.TB, at store.Location) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), at)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// SQLite returns the place for a new SQLite database.
func SQLite(t testing.TB) store.Location {
	return store.Location{DataDir: t.TempDir()}
}

// Postgres creates an empty database that lasts until the test ends, or skips the test.
func Postgres(t testing.TB) store.Location {
	t.Helper()
	server := os.Getenv("TFTRIAGE_TEST_DATABASE_URL")
	if server == "" {
		t.Skip("TFTRIAGE_TEST_DATABASE_URL is not set")
	}
	database, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	name := "tftriage_test_" + strings.ToLower(rand.Text())
	database.Path = "/" + name
	execute(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { execute(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	return store.Location{DataDir: t.TempDir(), PostgresURL: database.String()}
}

func execute(t testing.TB, server, statement string) {
	t.Helper()
	ctx := context.Background() // The test's own has ended by the time of its cleanup.
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatal(err)
	}
}

// AddRepository stores the repository acme/NAME, of installation 1.
func AddRepository(t testing.TB, s *store.Store, id int64, name string) store.Repository {
	t.Helper()
	repo := store.Repository{ID: id, InstallationID: 1, Owner: "acme", Name: name, DefaultBranch: "main"}
	if _, err := s.AddRepository(t.Context(), repo); err != nil {
		t.Fatal(err)
	}
	return repo
}
