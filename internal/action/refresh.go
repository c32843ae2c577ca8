package action

import (
	"context"
	"errors"

	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/store"
)

// refresh brings the cache up to date as far as its budget goes, and posts what is due.
// The cache is saved even after a failure, with the pages read until then.
func (r *run) refresh(ctx context.Context) error {
	budget := newBudget(r.repo.Mirror.Client)
	if err := r.retry(ctx, r.readRecent); err != nil {
		return err
	}
	imported, err := r.catchUp(ctx, budget)
	if err == nil && !imported {
		r.result.note("The import of earlier issues has paused, to leave the token's quota to other workflows. The next scheduled run goes on with it.")
	}
	if openErr := r.retry(ctx, r.openClones); openErr != nil {
		err = errors.Join(err, openErr)
	} else if err == nil {
		err = r.retry(ctx, func(ctx context.Context) error { return r.readOpenPulls(ctx, budget) })
	}
	if !r.yieldsToApp() {
		if r.event.name != "schedule" { // A push is what mends the settings.
			err = errors.Join(err, r.syncMissed(ctx, budget))
		}
		if imported && r.event.name != "push" {
			err = errors.Join(err, r.recheckLinks(ctx, budget), r.retry(ctx, r.postWeeklyDigest), r.retry(ctx, r.announceFixes))
		}
		err = errors.Join(err, r.retry(ctx, r.removeRepeats))
	}
	if _, indexErr := r.currentIndex(ctx); indexErr != nil {
		return errors.Join(err, indexErr)
	}
	saveErr := r.cache.save(r.remote.FullName, r.index.Snapshot())
	r.result.saveCache = saveErr == nil
	numbers, countErr := r.db.NewestIssues(ctx, r.remote.ID)
	if saveErr == nil && countErr == nil {
		r.result.say("Refreshed the cache. Issues in it: %d.", len(numbers))
	}
	return errors.Join(err, saveErr, countErr)
}

// readOpenPulls reads those of the providers, which may hold a fix.
func (r *run) readOpenPulls(ctx context.Context, budget *budget) error {
	if err := r.db.InTx(ctx, func(tx *store.Tx) error { return tx.UseClones(ctx, r.remote.ID, r.cloned) }); err != nil {
		return err
	}
	for _, clone := range r.cloned {
		if clone.ID == r.remote.ID && len(r.repo.Settings.Upstreams) > 0 || !budget.spend() {
			continue
		}
		if _, err := (clones.OpenPulls{DB: r.db, Client: r.repo.Mirror.Client, Clone: clone}).ReadAll(ctx, budget.spend); err != nil {
			return err
		}
	}
	return nil
}
