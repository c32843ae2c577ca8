package app

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"log/slog"
	"maps"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	// jobTimeout applies to a worker that sets none of its own.
	jobTimeout = 2 * time.Minute
	// drainTimeout is how long running jobs may take to finish at shutdown. With
	// the HTTP server's, it fits the 30 seconds that orchestrators tend to allow.
	drainTimeout = 20 * time.Second
	maxAttempts  = 30
)

// New jobs are announced, but a retry or a snooze is found only by polling, which is
// most of what an idle App spends on SQLite.
const (
	issuePoll      = 250 * time.Millisecond
	backgroundPoll = 2 * time.Second
)

func (a *App) newJobClient() (*river.Client[*sql.Tx], error) {
	cfg := &river.Config{
		ID:      rand.Text(),
		Logger:  slog.New(warningsOnly{a.log.Handler()}),
		Workers: river.NewWorkers(),
		Queues:  a.queues(),
		// A queue starts at most its number of workers in each cooldown.
		FetchCooldown:        20 * time.Millisecond,
		FetchPollInterval:    backgroundPoll,
		JobTimeout:           jobTimeout,
		RescueStuckJobsAfter: jobTimeout + time.Minute,
		SoftStopTimeout:      drainTimeout,
		MaxAttempts:          maxAttempts,
		RetryPolicy:          backoff{first: a.config.RetryDelay},
		Middleware:           []rivertype.Middleware{river.WorkerMiddlewareFunc(a.metrics.countRuns), river.WorkerMiddlewareFunc(a.supervise)},

		CompletedJobRetentionPeriod: time.Hour,
		CancelledJobRetentionPeriod: 7 * 24 * time.Hour,
	}
	for _, u := range a.units {
		if u.workers != nil {
			u.workers(cfg.Workers)
		}
		cfg.PeriodicJobs = append(cfg.PeriodicJobs, u.periodic...)
	}
	return river.NewClient(a.store.JobDriver(), cfg)
}

func (a *App) queues() map[string]river.QueueConfig {
	queues := map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 4}}
	for _, u := range a.units {
		maps.Copy(queues, u.queues)
	}
	return queues
}

// oneAtATime drops a new job while an equal one is waiting or running.
var oneAtATime = river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable,
	rivertype.JobStateRunning, rivertype.JobStateScheduled,
}}

// enqueue inserts a job, which inherits the context's origin. Arguments named
// "repo_id" and "number" in JSON tell supervise what the job is about.
func (a *App) enqueue(ctx context.Context, tx *store.Tx, args river.JobArgs, opts river.InsertOpts) (err error) {
	if opts.Metadata, err = json.Marshal(originOf(ctx)); err != nil {
		return err
	}
	_, err = a.jobs.InsertTx(ctx, tx.SQL, args, &opts)
	return err
}

// every schedules a job for the leading replica, at its start and then at intervals.
// The schedule restarts with each leader, so a job that is due at a certain time
// ticks often and keeps that time in the database.
func every(interval time.Duration, args river.JobArgs) *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return args, nil },
		&river.PeriodicJobOpts{RunOnStart: true})
}

// backgroundTurn returns a function that says whether a long job may make another request.
// It turns false after a few seconds, so that other jobs and a shutdown need not wait, and
// when the rest of GitHub's quota is needed for triage.
func backgroundTurn(client *gh.Client) func() bool {
	end := time.Now().Add(5 * time.Second)
	return func() bool { return time.Now().Before(end) && client.BackgroundWait() == 0 }
}

// warningsOnly drops River's routine reports.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
