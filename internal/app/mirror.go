package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/mirror"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
	"github.com/tftriage/tftriage/webhook"
)

const (
	// mirrorQueue takes the small jobs that follow events.
	mirrorQueue = "copy"
	// importQueue has one worker, since GitHub asks for requests in series.
	importQueue = "import"
)

// mirrorUnit keeps our mirror of each repository's issues: it imports them, follows
// their events, and catches up on the events that never came.
func (a *App) mirrorUnit() unit {
	return unit{
		queues: map[string]river.QueueConfig{mirrorQueue: {MaxWorkers: 4}, importQueue: {MaxWorkers: 1}},
		workers: func(workers *river.Workers) {
			river.AddWorker(workers, river.WorkFunc(a.workOnImport))
			river.AddWorker(workers, river.WorkFunc(a.workOnCatchUps))
			river.AddWorker(workers, river.WorkFunc(a.workOnRefresh))
			river.AddWorker(workers, river.WorkFunc(a.workOnLocate))
		},
		periodic: []*river.PeriodicJob{every(catchUpInterval/12, catchUpsArgs{})},
		added: func(ctx context.Context, tx *store.Tx, repo store.Repository) error {
			return a.requestImport(ctx, tx, repo.ID)
		},
		event: a.onMirrorEvent,
	}
}

// mirrorActions are the "issues" events that change what the mirror holds. Opening is
// not among them, since the issue's own job reads it and saves it.
var mirrorActions = []string{"edited", "closed", "reopened", "labeled", "unlabeled", "typed", "untyped", "deleted", "transferred"}

func (a *App) onMirrorEvent(ctx context.Context, tx *store.Tx, repo store.Repository, event webhook.Event) error {
	marker, _ := reconcile.ReadMarker(event.Comment.Body)
	switch {
	case event.Name == "label":
		return tx.ExpireLabels(ctx, repo.ID, time.Now())
	case event.Name == "push" && event.Ref == "refs/heads/"+repo.DefaultBranch:
		// The settings may have kept the import from running until now.
		if state, err := tx.Mirror(ctx, repo.ID); err != nil || state.Imported {
			return err
		}
		return a.requestImport(ctx, tx, repo.ID)
	case event.Issue == 0,
		event.Name == "issues" && !slices.Contains(mirrorActions, event.Action),
		event.Comment.Author.Bot && marker != "":
		return nil
	}
	args := refreshArgs{RepoID: repo.ID, Number: event.Issue, HeardAt: time.Now()}
	if event.Action == "labeled" && event.Sender.Bot {
		args.LabelingBot = event.Sender.Login
	}
	return a.enqueue(ctx, tx, args, river.InsertOpts{Queue: mirrorQueue})
}

// refreshArgs has one issue read again, or removed from the mirror.
type refreshArgs struct {
	RepoID  int64     `json:"repo_id"`
	Number  int       `json:"number"`
	HeardAt time.Time `json:"heard_at"`
	// LabelingBot may be the App itself, whose labels the mirror can do without.
	LabelingBot string `json:"labeling_bot,omitempty"`
}

func (refreshArgs) Kind() string { return "refresh_copy" }

func (a *App) workOnRefresh(ctx context.Context, job *river.Job[refreshArgs]) error {
	key := store.IssueKey{RepoID: job.Args.RepoID, Number: job.Args.Number}
	// Events come in bursts, and one read of the issue covers all earlier ones.
	if fresh, err := a.store.ThreadSeenAfter(ctx, key, job.Args.HeardAt); err != nil || fresh {
		return err
	}
	if self, err := a.github.Identity(ctx); err != nil || job.Args.LabelingBot == self.Login() {
		return err
	}
	repo, err := a.confirmedRepository(ctx, key.RepoID)
	if err != nil {
		return unlessUninstalled(err)
	}
	if follows, err := a.mirrorFollows(ctx, repo, key.Number); err != nil || !follows {
		return unlessUninstalled(err)
	}
	syncer, err := a.syncerOf(ctx, repo, config.Settings{})
	if err != nil {
		return err
	}
	return unlessUninstalled(syncer.Refresh(ctx, key.Number))
}

// mirrorFollows is false for an issue that the mirror lacks while the mode is off. One that
// it has is still followed, so that no deleted text stays behind.
func (a *App) mirrorFollows(ctx context.Context, repo store.Repository, number int) (bool, error) {
	if threads, err := a.store.Threads(ctx, repo.ID, number); err != nil || len(threads) > 0 {
		return true, err
	}
	settings, err := a.settings.of(ctx, repo)
	return settings.Mode != config.Off, err
}

func (a *App) mirrorOf(ctx context.Context, repo store.Repository) (mirror.Mirror, error) {
	client, _ := a.client(repo)
	self, err := a.github.Identity(ctx)
	adopt := func(ctx context.Context, c gh.Comment) error { return workflow.Adopt(ctx, a.store, repo.ID, c) }
	return mirror.Mirror{DB: a.store, Repo: repo, Client: client, Self: self.Login(), Log: a.log, OnMarked: adopt}, err
}

// unlessUninstalled lets a job end quietly when its installation is suspended or gone.
func unlessUninstalled(err error) error {
	if errors.Is(err, gh.ErrUninstalled) {
		return nil
	}
	return err
}
