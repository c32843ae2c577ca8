package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/webhook"
)

// This file has the jobs that keep the database's list of clones, and mark a clone as
// out of date. Each replica follows that list in clone_sync.go.

const (
	historyQueue = "history"
	// cloneCheckInterval is how often clones are checked without a webhook. One may be lost,
	// and upstreams send none.
	cloneCheckInterval = time.Hour
)

func (a *App) cloneListUnit() unit {
	return unit{
		queues: map[string]river.QueueConfig{historyQueue: {MaxWorkers: 2}},
		workers: func(workers *river.Workers) {
			river.AddWorker(workers, river.WorkFunc(a.workOnCloneList))
			river.AddWorker(workers, river.WorkFunc(a.workOnAllCloneLists))
			river.AddWorker(workers, river.WorkFunc(a.workOnOpenPulls))
		},
		periodic: []*river.PeriodicJob{every(cloneCheckInterval, allCloneListsArgs{})},
		event:    a.onGitEvent,
		added: func(ctx context.Context, tx *store.Tx, repo store.Repository) error {
			return a.requestCloneList(ctx, tx, repo.ID)
		},
		removed: func(ctx context.Context, tx *store.Tx, repo store.Repository) error {
			return tx.UseClones(ctx, repo.ID, nil)
		},
	}
}

func (a *App) onGitEvent(ctx context.Context, tx *store.Tx, repo store.Repository, event webhook.Event) error {
	switch {
	case event.Name == "release", event.Name == "push" && strings.HasPrefix(event.Ref, "refs/tags/"):
		return tx.ExpireClone(ctx, repo.ID)
	case event.Name == "push" && event.Ref == "refs/heads/"+repo.DefaultBranch, event.Name == "repository":
		// The settings, the name or the default branch may have changed too.
		return errors.Join(tx.ExpireClone(ctx, repo.ID), a.requestCloneList(ctx, tx, repo.ID))
	case event.Name == "pull_request" && slices.Contains(pullActions, event.Action):
		return a.enqueue(ctx, tx, openPullsArgs{RepoID: repo.ID, CloneID: repo.ID, Pull: event.Pull}, river.InsertOpts{Queue: historyQueue})
	}
	return nil
}

// allCloneListsArgs queues a cloneListArgs job for every repository.
type allCloneListsArgs struct{}

func (allCloneListsArgs) Kind() string { return "clone_plans" }

func (a *App) workOnAllCloneLists(ctx context.Context, _ *river.Job[allCloneListsArgs]) error {
	repos, err := a.store.Repositories(ctx)
	for _, repo := range repos {
		err = errors.Join(err, a.store.InTx(ctx, func(tx *store.Tx) error { return a.requestCloneList(ctx, tx, repo.ID) }))
	}
	return err
}

// cloneListArgs brings the list of a repository's clones in line with its settings.
type cloneListArgs struct {
	RepoID int64 `json:"repo_id"`
}

func (cloneListArgs) Kind() string { return "clone_plan" }

func (a *App) requestCloneList(ctx context.Context, tx *store.Tx, repoID int64) error {
	// Few attempts are enough, since the hourly job replaces one that keeps failing.
	return a.enqueue(ctx, tx, cloneListArgs{RepoID: repoID}, river.InsertOpts{Queue: historyQueue, MaxAttempts: 10})
}

func (a *App) workOnCloneList(ctx context.Context, job *river.Job[cloneListArgs]) error {
	repo, err := a.confirmedRepository(ctx, job.Args.RepoID)
	if err != nil {
		return unlessUninstalled(err)
	}
	var wanted []store.Clone
	settings, err := a.settings.of(ctx, repo)
	if err == nil {
		wanted, err = a.clones.Wanted(ctx, repo, settings)
	}
	if gh.IsGone(err) {
		return nil
	} else if err != nil {
		return unlessUninstalled(err)
	}
	defer a.clonePoller.wake()
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockRepository(ctx, repo.ID); err != nil {
			return err
		}
		if now, err := tx.Repository(ctx, repo.ID); err != nil || now.SettingsRevision != repo.SettingsRevision {
			return cmp.Or(err, river.JobSnooze(0)) // The settings may have changed since they were read.
		}
		if err := tx.UseClones(ctx, repo.ID, wanted); err != nil {
			return err
		}
		for _, clone := range wanted {
			due, err := tx.CheckClone(ctx, clone.ID, time.Now(), cloneCheckInterval*3/4)
			// Skip a module's own pull requests, which cannot fix a provider.
			if due && (clone.ID != repo.ID || len(wanted) == 1) {
				err = a.enqueue(ctx, tx, openPullsArgs{RepoID: repo.ID, CloneID: clone.ID}, river.InsertOpts{Queue: historyQueue, Priority: 2, MaxAttempts: 10})
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
