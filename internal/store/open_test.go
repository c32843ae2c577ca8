package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func TestOneProcessServesASQLiteFile(t *testing.T) {
	at := store.Location{DataDir: filepath.Join(t.TempDir(), "odd? #name 100%")}
	_, err := store.Attach(t.Context(), at)
	wantError(t, err, "no database")

	first := storetest.Open(t, at)
	for _, name := range []string{"tftriage.db", "tftriage.db-wal"} {
		file, err := os.Stat(filepath.Join(at.DataDir, name))
		check(t, err)
		if file.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", name, file.Mode())
		}
	}
	_, err = store.Open(t.Context(), at)
	wantError(t, err, "another tftriage process")

	reader, err := store.Attach(t.Context(), at)
	check(t, err)
	check(t, reader.Close())
	check(t, first.Close())
	storetest.Open(t, at)
}

func TestReplicasMigrateAtTheSameMoment(t *testing.T) {
	at := storetest.Postgres(t)
	var replicas errgroup.Group
	for range 4 {
		replicas.Go(func() error {
			s, err := store.Open(t.Context(), at)
			if err != nil {
				return err
			}
			defer s.Close()
			return s.CheckSchema(t.Context())
		})
	}
	check(t, replicas.Wait())
}

func TestANewerSchemaIsRefused(t *testing.T) {
	storetest.EachLocation(t, func(t *testing.T, at store.Location) {
		s := storetest.Open(t, at)
		check(t, s.InTx(t.Context(), func(tx *store.Tx) error {
			_, err := tx.SQL.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
			return err
		}))
		wantError(t, s.CheckSchema(t.Context()), "newer than this binary")
		check(t, s.Close())
		_, err := store.Open(t.Context(), at)
		wantError(t, err, "newer than this binary")
	})
}
