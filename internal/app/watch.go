package app

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/digestpost"
	"github.com/tftriage/tftriage/internal/store"
)

// alertArgs is the job that brings a repository's alerts up to date with a report.
type alertArgs struct {
	RepoID     int64     `json:"repo_id"`
	ReportedAt time.Time `json:"reported_at"`
}

func (alertArgs) Kind() string { return "alerts" }

type alertWorker struct {
	river.WorkerDefaults[alertArgs]
	app *App
	// checked holds when each repository's last good run began, so that a burst of reports
	// shares one run. The queue has one worker, which makes a lock needless.
	checked map[int64]time.Time
}

func (*alertWorker) Timeout(*river.Job[alertArgs]) time.Duration { return digestTimeout }

func (w *alertWorker) Work(ctx context.Context, job *river.Job[alertArgs]) error {
	if job.Args.ReportedAt.Before(w.checked[job.Args.RepoID]) {
		return nil
	}
	began := time.Now()
	syncer, err := w.app.digestSyncer(ctx, job.Args.RepoID)
	if err == nil {
		err = digestpost.PostAlerts(ctx, syncer)
	}
	if err == nil {
		w.checked[job.Args.RepoID] = began
	}
	return err
}

func (a *App) requestAlerts(ctx context.Context, repoID int64) error {
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		return a.enqueue(ctx, tx, alertArgs{RepoID: repoID, ReportedAt: time.Now()}, river.InsertOpts{Queue: digestQueue})
	})
}

// announceArgs is the job that tells a repository's issues of their released fixes.
type announceArgs struct {
	RepoID int64 `json:"repo_id"`
}

func (announceArgs) Kind() string { return "announce_fixes" }

type announceWorker struct {
	river.WorkerDefaults[announceArgs]
	app *App
}

func (*announceWorker) Timeout(*river.Job[announceArgs]) time.Duration { return digestTimeout }

func (w *announceWorker) Work(ctx context.Context, job *river.Job[announceArgs]) error {
	syncer, err := w.app.digestSyncer(ctx, job.Args.RepoID)
	if err != nil || !digestpost.AnnouncesFixes(syncer.Settings) {
		return err
	}
	return digestpost.AnnounceFixes(ctx, syncer)
}
