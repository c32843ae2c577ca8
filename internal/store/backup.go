package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies a SQLite database, as of one moment, to a new file that only its
// owner can read. The App may be serving from it, and it may have any version's schema.
func Backup(ctx context.Context, at Location, path string) error {
	if at.PostgresURL != "" {
		return errors.New("backup copies only SQLite, and TFTRIAGE_DATABASE_URL selects PostgreSQL: use pg_dump")
	}
	if err := checkExists(at); err != nil {
		return err
	}
	s, err := new(Store).open(ctx, at, func(context.Context) error { return nil })
	if err != nil {
		return err
	}
	defer s.Close()

	// SQLite would read a relative name that starts with "file:" as a URI.
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists: name a new file", path)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(s.exec(ctx, `VACUUM INTO $1`, path), file.Sync(), file.Close()); err != nil {
		return errors.Join(fmt.Errorf("copy the database: %w", err), os.Remove(path))
	}
	return nil
}
