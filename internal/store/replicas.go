package store

import (
	"context"
	"time"
)

// River alone would leave the jobs of a killed process marked as running until
// their timeout had passed. Knowing which processes are alive frees them sooner.

// Heartbeat records that a replica is alive until a given time, and requeues the running jobs
// of replicas whose time has passed. A replica's ID is its River client's.
func (s *Store) Heartbeat(ctx context.Context, replica string, now, until time.Time) error {
	err := s.exec(ctx, `
		INSERT INTO replicas (id, alive_until) VALUES ($1, $2)
		ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until`, replica, millis(until))
	if err != nil || !s.postgres {
		return err
	}
	if err := s.exec(ctx, `DELETE FROM replicas WHERE alive_until < $1`, millis(now)); err != nil {
		return err
	}
	return s.exec(ctx, `
		UPDATE river_job SET state = 'available'
		WHERE state = 'running' AND attempted_by[cardinality(attempted_by)] NOT IN (SELECT id FROM replicas)`)
}

// Resume frees the jobs and leases that an earlier process held in a SQLite database. That is
// safe because only one process can hold the file's lock. Call it before starting jobs. On
// PostgreSQL it does nothing.
func (s *Store) Resume(ctx context.Context) error {
	if s.postgres {
		return nil
	}
	return s.exec(ctx, `
		DELETE FROM replicas;
		DELETE FROM river_leader;
		UPDATE river_job SET state = 'available' WHERE state = 'running';
		UPDATE issue_work SET lease_until = 0 WHERE lease_until <> 0`)
}
