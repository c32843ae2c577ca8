package action

import (
	"context"
	"errors"
	"time"

	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/digestpost"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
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
	if !r.yieldsToApp() && imported && r.event.name != "push" {
		err = errors.Join(err, r.retry(ctx, r.postWeeklyDigest), r.retry(ctx, r.announceFixes), r.retry(ctx, r.removeRepeats))
	}
	if _, indexErr := r.currentIndex(ctx); indexErr != nil {
		return errors.Join(err, indexErr)
	}
	saveErr := r.cache.save(r.remote.FullName, r.index.Snapshot())
	r.result.saveCache = saveErr == nil
	return errors.Join(err, saveErr)
}

// readRecent catches up with the cache's age in a few requests, or without a cache reads
// the newest issues.
func (r *run) readRecent(ctx context.Context) error {
	now := time.Now()
	if err := r.repo.Mirror.ReadRecent(ctx, r.cache.ReadAt); err != nil {
		return err
	}
	r.cache.ReadAt = now
	return r.db.ExpireLabels(ctx, r.remote.ID, now.Add(-time.Millisecond))
}

// catchUp reports whether the import has ended, in this run or an earlier one.
func (r *run) catchUp(ctx context.Context, budget *budget) (imported bool, _ error) {
	m := r.repo.Mirror
	err := r.retry(ctx, func(ctx context.Context) error {
		_, err := m.CatchUp(ctx, budget.spend)
		return err
	})
	if err != nil {
		_, err = m.SkipEvents(ctx, err)
	}
	state, stateErr := r.db.Mirror(ctx, r.remote.ID)
	return state.Imported, errors.Join(err, stateErr)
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

// importTime bounds the reading where GitHub has no quota, as on Enterprise Server.
const importTime = 10 * time.Minute

// budget lets a run use a quarter of the token's hourly quota, and none of its last half.
type budget struct {
	client   *gh.Client
	start    gh.Quota
	deadline time.Time
}

func newBudget(client *gh.Client) *budget {
	return &budget{client: client, start: client.Quota(), deadline: time.Now().Add(importTime)}
}

// spend reports whether there is room for one more step.
func (b *budget) spend() bool {
	now := b.client.Quota()
	if now.Remaining > b.start.Remaining { // A new hour has begun.
		b.start = now
	}
	return time.Now().Before(b.deadline) && (now.Limit == 0 || now.Remaining > max(b.start.Remaining-now.Limit/4, now.Limit/2))
}

// noteMarked takes from a list of comments what the Action wrote, and notices an App.
func (r *run) noteMarked(ctx context.Context, c gh.Comment) error {
	ours, ok := workflow.Read(c, r.remote.ID)
	if !ok {
		if _, intact := reconcile.ReadMarker(c.Body); intact && !gh.Workflows.Is(c.Author) && c.CreatedAt.After(r.cache.AppSeenAt) {
			r.cache.App, r.cache.AppSeenAt = c.Author.Login, c.CreatedAt
		}
		return nil
	}
	name, _ := reconcile.ReadMarker(ours.Text)
	key := store.IssueKey{RepoID: r.remote.ID, Number: c.Issue}
	return r.db.InTx(ctx, func(tx *store.Tx) error {
		if ours.State != nil {
			if err := ours.State.Save(ctx, tx); err != nil {
				return err
			}
		}
		if err := digestpost.NoteComment(ctx, tx, key, name); err != nil {
			return err
		}
		return tx.SavePost(ctx, store.Post{IssueKey: key, Name: name, TriedAt: c.CreatedAt, CommentID: c.ID})
	})
}

// appMemory is how long after its last comment an App is taken to be installed. A workflow's
// token cannot ask.
const appMemory = 7 * 24 * time.Hour

// yieldsToApp reports, and says, that an App serves the repository.
func (r *run) yieldsToApp() bool {
	if r.ReplaceApp || time.Since(r.cache.AppSeenAt) > appMemory {
		return false
	}
	r.misconfigured("The App " + r.cache.App + " already serves this repository, so the Action wrote nothing. " +
		"Delete this workflow, or uninstall the App and set the input \"replace-app: true\".")
	return true
}
