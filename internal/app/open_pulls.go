package app

import (
	"context"
	"slices"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// pullActions are the "pull_request" events that change what we keep.
var pullActions = []string{"opened", "reopened", "synchronize", "closed", "edited", "ready_for_review", "converted_to_draft"}

// openPullsArgs has one of a clone's pull requests read again, or all if Pull is 0.
type openPullsArgs struct {
	RepoID  int64 `json:"repo_id"`
	CloneID int64 `json:"clone_id"`
	Pull    int   `json:"pull,omitempty"`
}

func (openPullsArgs) Kind() string { return "open_pulls" }

func (a *App) workOnOpenPulls(ctx context.Context, job *river.Job[openPullsArgs]) error {
	repo, err := a.store.Repository(ctx, job.Args.RepoID)
	if err != nil {
		return err
	}
	uses, err := a.store.CloneUses(ctx, repo.ID)
	i := slices.IndexFunc(uses, func(use store.CloneUse) bool { return use.ID == job.Args.CloneID })
	if i < 0 {
		return err
	}
	client, _ := a.client(repo)
	pulls, done := clones.OpenPulls{DB: a.store, Client: client, Clone: uses[i].Clone}, true
	if job.Args.Pull == 0 {
		done, err = pulls.ReadAll(ctx, backgroundTurn(client))
		a.clonePoller.wake()
	} else {
		err = pulls.ReadOne(ctx, job.Args.Pull)
	}
	if err == nil && !done {
		return river.JobSnooze(client.BackgroundWait())
	}
	if gh.IsGone(err) {
		return nil
	}
	return unlessUninstalled(err)
}
