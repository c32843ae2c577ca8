package app

import (
	"context"
	"errors"

	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/store"
)

func (a *App) newCloneSet() *clones.Set {
	return clones.NewSet(clones.Options{
		Server: a.config, DB: a.store, GitHub: a.github, Log: a.log, Refreshed: a.clonePoller.wake,
		Record: func(ctx context.Context, repo store.Repository, outcome store.Outcome, evidence string) {
			o := originOf(ctx)
			o.repo = repo.FullName()
			a.record(withOrigin(ctx, o), store.Action{RepoID: repo.ID, Kind: "clone", Outcome: outcome, Evidence: evidence})
		},
	})
}

// cloneSyncUnit keeps this replica's clones as the database lists them.
func (a *App) cloneSyncUnit() unit {
	return unit{run: func(ctx context.Context) {
		a.clonePoller.poll(ctx, a.log, "keeping the clones", a.syncClones)
		a.clones.Wait()
	}}
}

// syncClones starts the fetches that are due, and queues the issues that were waiting for an
// earlier fetch.
func (a *App) syncClones(ctx context.Context) error {
	served, err := a.servedRepositories(ctx)
	if err != nil {
		return err
	}
	syncErr := a.clones.Sync(withOrigin(ctx, origin{Trigger: "clone"}), served)
	waits, err := a.clones.DueWaits(ctx)
	ctx = withOrigin(ctx, origin{Trigger: "history changed"})
	for _, wait := range waits {
		if served[wait.RepoID].ID == 0 {
			continue
		}
		err = errors.Join(err, a.store.InTx(ctx, func(tx *store.Tx) error {
			numbers, err := tx.TakeHistoryWaits(ctx, wait, triageBatch)
			if err != nil {
				return err
			}
			return a.requestTriages(ctx, tx, wait.RepoID, numbers)
		}))
	}
	return errors.Join(syncErr, err)
}
