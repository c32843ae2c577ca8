package store

import (
	"context"
	"errors"
	"fmt"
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
	if err := checkAbsent(path); err != nil {
		return err
	}
	// The copy gets its name only when it is whole, in case this process is killed.
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(s.exec(ctx, `VACUUM INTO $1`, file.Name()), file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("copy the database: %w", err)
	}
	if err := checkAbsent(path); err != nil { // The copy can take minutes.
		return err
	}
	return os.Rename(file.Name(), path)
}

func checkAbsent(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists: name a new file", path)
	}
	return nil
}
