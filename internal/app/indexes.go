package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

// indexUnit loads this replica's issue indexes in the background. No issue waits for that:
// one that comes too early is triaged without the earlier issues, and again once they are known.
func (a *App) indexUnit() unit {
	return unit{run: func(ctx context.Context) { a.indexPoller.poll(ctx, a.log, "loading the issue index", a.loadIndexes) }}
}

// loadIndexes gives each repository one turn, so that a large one holds up no other.
func (a *App) loadIndexes(ctx context.Context) error {
	served, reposErr := a.servedRepositories(ctx)
	mirrors, mirrorsErr := a.store.ImportedMirrors(ctx)
	waiting, waitingErr := a.store.ReposWithEarlyTriages(ctx)
	if err := errors.Join(reposErr, mirrorsErr, waitingErr); err != nil {
		return err
	}
	a.indexes.Keep(served)

	var failures error
	for _, state := range mirrors {
		repo, ok := served[state.RepoID]
		if !ok {
			continue
		}
		done, err := a.indexes.Load(ctx, repo, state.Revision, pollInterval/4)
		if err == nil && !done {
			a.indexPoller.wake()
		} else if done && slices.Contains(waiting, repo.ID) {
			err = a.repeatEarlyTriages(ctx, repo.ID)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

func (a *App) repeatEarlyTriages(ctx context.Context, repoID int64) error {
	ctx = withOrigin(ctx, origin{Trigger: "earlier issues loaded"})
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		numbers, err := tx.TakeEarlyTriages(ctx, repoID, triageBatch)
		if err != nil {
			return err
		}
		if len(numbers) == triageBatch {
			a.indexPoller.wake()
		}
		return a.requestTriages(ctx, tx, repoID, numbers)
	})
}

// snoozeEditUntilLoaded holds back the job of an issue that has our comment, before
// it spends requests on an edit that has to wait anyway.
func (a *App) snoozeEditUntilLoaded(ctx context.Context, repo store.Repository, number int) error {
	posted, err := a.store.Post(ctx, store.IssueKey{RepoID: repo.ID, Number: number}, reconcile.TriageComment)
	if err != nil || posted.CommentID == 0 {
		return err
	}
	if earlier, err := a.indexes.Snapshot(ctx, repo); err != nil || !earlier.Loading {
		return err
	}
	return river.JobSnooze(time.Second)
}
