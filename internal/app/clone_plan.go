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
	// cloneCheckInterval bounds the harm of a missed event. Upstreams send none.
	cloneCheckInterval = time.Hour
)

func (a *App) clonePlanUnit() unit {
	return unit{
		queues: map[string]river.QueueConfig{historyQueue: {MaxWorkers: 2}},
		workers: func(workers *river.Workers) {
			river.AddWorker(workers, river.WorkFunc(a.workOnClonePlan))
			river.AddWorker(workers, river.WorkFunc(a.workOnClonePlans))
			river.AddWorker(workers, river.WorkFunc(a.workOnOpenPulls))
		},
		periodic: []*river.PeriodicJob{every(cloneCheckInterval, clonePlansArgs{})},
		event:    a.onGitEvent,
		added: func(ctx context.Context, tx *store.Tx, repo store.Repository) error {
			return a.planClones(ctx, tx, repo.ID)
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
		return errors.Join(tx.ExpireClone(ctx, repo.ID), a.planClones(ctx, tx, repo.ID))
	case event.Name == "pull_request" && slices.Contains(pullActions, event.Action):
		return a.enqueue(ctx, tx, openPullsArgs{RepoID: repo.ID, CloneID: repo.ID, Pull: event.Pull}, river.InsertOpts{Queue: historyQueue})
	}
	return nil
}

// clonePlansArgs has every repository's clones planned again.
type clonePlansArgs struct{}

func (clonePlansArgs) Kind() string { return "clone_plans" }

func (a *App) workOnClonePlans(ctx context.Context, _ *river.Job[clonePlansArgs]) error {
	repos, err := a.store.Repositories(ctx)
	for _, repo := range repos {
		err = errors.Join(err, a.store.InTx(ctx, func(tx *store.Tx) error { return a.planClones(ctx, tx, repo.ID) }))
	}
	return err
}

// clonePlanArgs brings the list of a repository's clones in line with its settings.
type clonePlanArgs struct {
	RepoID int64 `json:"repo_id"`
}

func (clonePlanArgs) Kind() string { return "clone_plan" }

func (a *App) planClones(ctx context.Context, tx *store.Tx, repoID int64) error {
	// The next hour's plan takes over from one that keeps failing.
	return a.enqueue(ctx, tx, clonePlanArgs{RepoID: repoID}, river.InsertOpts{Queue: historyQueue, MaxAttempts: 10})
}

func (a *App) workOnClonePlan(ctx context.Context, job *river.Job[clonePlanArgs]) error {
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
			return cmp.Or(err, river.JobSnooze(0)) // The plan may be of settings that have changed since.
		}
		if err := tx.UseClones(ctx, repo.ID, wanted); err != nil {
			return err
		}
		for _, clone := range wanted {
			due, err := tx.CheckClone(ctx, clone.ID, time.Now(), cloneCheckInterval*3/4)
			// A module's own pull requests change no provider.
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
