package store

import (
	"context"
	"time"
)

// Pace limits an installation's writes, across all replicas. Zero lifts a limit.
type Pace struct {
	Interval time.Duration
	PerHour  int
}

// PauseInstallation holds an installation's writes back until a time.
func (q Queries) PauseInstallation(ctx context.Context, installation int64, until time.Time) error {
	return q.exec(ctx, `
		INSERT INTO installation_pace (installation_id, paused_until) VALUES ($1, $2)
		ON CONFLICT (installation_id) DO UPDATE SET paused_until = excluded.paused_until
		WHERE excluded.paused_until > installation_pace.paused_until`, installation, millis(until))
}

// WriteDelay says how long an installation must wait before its next write.
func (q Queries) WriteDelay(ctx context.Context, installation int64, pace Pace, now time.Time) (time.Duration, error) {
	var paused, latest, oldestCounted int64
	err := q.db.QueryRowContext(ctx, `
		SELECT
			coalesce((SELECT paused_until FROM installation_pace WHERE installation_id = $1), 0),
			coalesce((SELECT max(written_at) FROM recent_writes WHERE installation_id = $1), 0),
			coalesce((SELECT written_at FROM recent_writes WHERE installation_id = $1
				ORDER BY written_at DESC LIMIT 1 OFFSET $2), 0)`,
		installation, max(pace.PerHour-1, 0)).Scan(&paused, &latest, &oldestCounted)
	next := max(paused, latest+pace.Interval.Milliseconds())
	if pace.PerHour > 0 {
		next = max(next, oldestCounted+time.Hour.Milliseconds())
	}
	return time.Duration(max(next-millis(now), 0)) * time.Millisecond, err
}

// TakeWriteTurn counts a write and returns zero if the installation may write now. Otherwise
// it returns how long to wait before trying again.
func (s *Store) TakeWriteTurn(ctx context.Context, installation int64, pace Pace, now time.Time) (delay time.Duration, err error) {
	if pace == (Pace{}) {
		return s.WriteDelay(ctx, installation, pace, now)
	}
	err = s.InTx(ctx, func(tx *Tx) error {
		// Writing the installation's row locks it against other replicas.
		err := tx.exec(ctx, `
			INSERT INTO installation_pace (installation_id, paused_until) VALUES ($1, 0)
			ON CONFLICT (installation_id) DO UPDATE SET paused_until = installation_pace.paused_until`, installation)
		if err != nil {
			return err
		}
		if delay, err = tx.WriteDelay(ctx, installation, pace, now); delay > 0 || err != nil {
			return err
		}
		err = tx.exec(ctx, `DELETE FROM recent_writes WHERE installation_id = $1 AND written_at < $2`,
			installation, millis(now.Add(-time.Hour)))
		if err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO recent_writes (installation_id, written_at) VALUES ($1, $2)`, installation, millis(now))
	})
	return delay, err
}
