package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/tftriage/tftriage/internal/store"
)

// RetryJobs has failing jobs run again at once, with all their attempts, and returns
// them. With no ids it takes every one. A serving App finds them in the database.
func RetryJobs(ctx context.Context, db *store.Store, ids []int64) (jobs []store.FailingJob, err error) {
	client, err := river.NewClient(db.JobDriver(), &river.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, err
	}
	err = db.InTx(ctx, func(tx *store.Tx) error {
		if jobs, err = chooseFailing(ctx, tx, ids); err != nil {
			return err
		}
		for _, job := range jobs {
			if err := tx.ResetJob(ctx, job.ID); err != nil {
				return err
			}
			row, err := client.JobRetryTx(ctx, tx.SQL, job.ID)
			if err != nil {
				return err
			}
			if err := reopenIssueWork(ctx, tx, row); err != nil {
				return err
			}
		}
		return nil
	})
	return jobs, err
}

func chooseFailing(ctx context.Context, tx *store.Tx, ids []int64) ([]store.FailingJob, error) {
	// Any job that has failed counts, or one could not be retried twice in a row.
	jobs, err := tx.FailingJobs(ctx, 0)
	if err != nil || len(ids) == 0 {
		return jobs, err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(jobs, func(job store.FailingJob) bool { return job.ID == id }) {
			return nil, fmt.Errorf("job %d is not failing: it has succeeded since, was given up over a week ago, or never existed", id)
		}
	}
	return slices.DeleteFunc(jobs, func(job store.FailingJob) bool { return !slices.Contains(ids, job.ID) }), nil
}

// reopenIssueWork makes a job's issue due again. It counts as up to date once GitHub
// has refused the job for good.
func reopenIssueWork(ctx context.Context, tx *store.Tx, job *rivertype.JobRow) error {
	var args issueArgs
	if job.Kind != args.Kind() {
		return nil
	}
	if err := json.Unmarshal(job.EncodedArgs, &args); err != nil {
		return err
	}
	switch _, err := tx.Repository(ctx, args.RepoID); {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	}
	return tx.TouchIssue(ctx, store.IssueKey(args), false)
}
