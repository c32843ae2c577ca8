package store

import (
	"context"
	"errors"
	"time"
)

// These queries read River's table, whose client can list jobs but not count them.

// PersistentFailure is the attempt from which a failure is worth an operator's notice.
const PersistentFailure = 3

// FailingJob is a job that has failed and has not succeeded since.
type FailingJob struct {
	ID   int64
	Kind string
	// GivenUp reports that the job will not be retried.
	GivenUp bool
}

// FailingJobs lists the jobs that were given up, and those that have had so many attempts.
func (q Queries) FailingJobs(ctx context.Context, attempts int) ([]FailingJob, error) {
	return collect(ctx, q, func(r row) (job FailingJob, err error) {
		err = r.Scan(&job.ID, &job.Kind, &job.GivenUp)
		return job, err
	}, `
		SELECT id, kind, finalized_at IS NOT NULL FROM river_job
		WHERE state IN ('cancelled', 'discarded')
			OR state IN ('available', 'retryable', 'running', 'scheduled') AND attempt >= $1 AND errors IS NOT NULL
		ORDER BY id`, attempts)
}

// ResetJob gives a job all its attempts back. It clears the job's unique key, which a newer
// job may hold by now.
func (tx *Tx) ResetJob(ctx context.Context, id int64) error {
	return tx.exec(ctx, `UPDATE river_job SET attempt = 0, unique_key = NULL WHERE id = $1 AND state <> 'running'`, id)
}

// QueueAge says how long the oldest job that could run has waited for a worker.
func (q Queries) QueueAge(ctx context.Context, queue string, now time.Time) (time.Duration, error) {
	due, err := scanValue[time.Time](q.db.QueryRowContext(ctx, `
		SELECT scheduled_at FROM river_job WHERE state = 'available' AND queue = $1 ORDER BY scheduled_at LIMIT 1`, queue))
	if errors.Is(err, ErrNotFound) {
		return 0, nil
	}
	return max(now.Sub(due), 0), err
}
