package store

import "context"

// CreateAtSchema makes a database as an earlier version left it, and runs statements in it.
func CreateAtSchema(ctx context.Context, at Location, schema int64, statements string) error {
	s := &Store{}
	_, err := s.open(ctx, at, func(ctx context.Context) error {
		ours, err := s.migrator()
		if err != nil {
			return err
		}
		if err := s.migrateJobs(ctx); err != nil {
			return err
		}
		if _, err := ours.UpTo(ctx, schema); err != nil {
			return err
		}
		return s.exec(ctx, statements)
	})
	if err != nil {
		return err
	}
	return s.Close()
}
