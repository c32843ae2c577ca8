package app

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	catchUpInterval = time.Hour
	// eventAttempts is how often an import fails before it does without the issues' events.
	eventAttempts = 5
)

// importArgs has a repository read from where the last job stopped. The first pass
// imports all its issues, and later ones fetch what has changed.
type importArgs struct {
	RepoID int64 `json:"repo_id"`
	// NextPass is when the next catch-up was due as this job was queued. If that time
	// has moved, a newer job exists and this one ends. River's unique jobs would drop
	// the newer one instead, even if the older had already found nothing to do.
	NextPass time.Time `json:"next_pass"`
}

func (importArgs) Kind() string { return "import" }

func (a *App) requestImport(ctx context.Context, tx *store.Tx, repoID int64) error {
	args := importArgs{RepoID: repoID, NextPass: time.Now().Add(catchUpInterval)}
	if err := tx.ScheduleCatchUp(ctx, repoID, args.NextPass); err != nil {
		return err
	}
	return a.enqueue(ctx, tx, args, river.InsertOpts{Queue: importQueue})
}

// catchUpsArgs starts the passes that are due.
type catchUpsArgs struct{}

func (catchUpsArgs) Kind() string { return "catch_ups" }

func (a *App) workOnCatchUps(ctx context.Context, _ *river.Job[catchUpsArgs]) error {
	due, err := a.store.DueCatchUps(ctx, time.Now())
	if err != nil {
		return err
	}
	for _, repoID := range due {
		err := a.store.InTx(ctx, func(tx *store.Tx) error {
			if err := tx.ScheduleCatchUp(ctx, repoID, time.Now().Add(catchUpInterval)); err != nil {
				return err
			}
			return a.enqueue(ctx, tx, locateArgs{RepoID: repoID, CatchUp: true}, river.InsertOpts{Queue: mirrorQueue})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *App) workOnImport(ctx context.Context, job *river.Job[importArgs]) error {
	if replaced, err := a.store.CatchUpIsScheduledAfter(ctx, job.Args.RepoID, job.Args.NextPass); err != nil || replaced {
		return err
	}
	repo, err := a.confirmedRepository(ctx, job.Args.RepoID)
	if err != nil {
		return unlessUninstalled(err)
	}
	if settings, err := a.settings.of(ctx, repo); err != nil || settings.Mode == config.Off {
		return unlessUninstalled(err)
	}
	m, err := a.mirrorOf(ctx, repo)
	if err != nil {
		return err
	}
	inTurn, tried := backgroundTurn(m.Client), 0
	done, err := m.CatchUp(ctx, func() bool {
		tried++
		return inTurn()
	})
	switch {
	case err != nil && tried > 1:
		// A long import meets many transient errors. Use an attempt only if no page was read.
		return river.JobSnooze(a.config.RetryDelay)
	case err != nil && job.Attempt > eventAttempts:
		done, err = m.SkipEvents(ctx, err)
	}
	if done || err != nil {
		a.indexPoller.wake()
		return unlessUninstalled(err)
	}
	pause := m.Client.BackgroundWait()
	if pause > 0 {
		a.log.InfoContext(ctx, "import paused, to leave GitHub's quota for triage", "wait", pause.Round(time.Second).String())
	}
	return river.JobSnooze(pause)
}
