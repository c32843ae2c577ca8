package app

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/digestpost"
	"github.com/tftriage/tftriage/internal/issuesync"
)

// digestArgs is the job that posts one digest.
type digestArgs struct {
	RepoID int64 `json:"repo_id"`
	digestpost.Request
}

func (digestArgs) Kind() string { return "digest" }

type digestWorker struct {
	river.WorkerDefaults[digestArgs]
	app *App
}

// digestTimeout allows for asking git about each of a large repository's open bugs.
const digestTimeout = 30 * time.Minute

func (*digestWorker) Timeout(*river.Job[digestArgs]) time.Duration { return digestTimeout }

func (w *digestWorker) Work(ctx context.Context, job *river.Job[digestArgs]) error {
	return w.app.postDigest(ctx, job.Args)
}

func (a *App) postDigest(ctx context.Context, args digestArgs) error {
	syncer, err := a.digestSyncer(ctx, args.RepoID)
	if err != nil || syncer.Settings.Mode == config.Off || !args.Asked && !digestpost.Enabled(syncer.Settings) {
		return err
	}
	// A digest that waited for a whole week, as during an import, gives way to the next.
	if state, err := a.store.DigestState(ctx, args.RepoID); err != nil || !args.Asked && state.WeekEnd.After(args.End) {
		return err
	}
	return digestpost.Post(ctx, syncer, args.Request)
}

// digestSyncer returns what package digestpost works on.
func (a *App) digestSyncer(ctx context.Context, repoID int64) (*issuesync.Repo, error) {
	repo, err := a.store.Repository(ctx, repoID)
	if err != nil {
		return nil, err
	}
	settings, err := a.settings.of(ctx, repo)
	if err != nil {
		return nil, err
	}
	syncer, err := a.syncerOf(ctx, repo, settings)
	if err != nil {
		return nil, err
	}
	syncer.Sources = func(ctx context.Context) (issuesync.Sources, error) {
		earlier, err := a.indexes.Snapshot(ctx, repo)
		if err != nil {
			return issuesync.Sources{}, err
		}
		past, err := a.clones.Snapshot(ctx, repo, settings)
		return issuesync.Sources{Index: earlier.Index, Clones: past.Ready, Loading: past.Loading}, err
	}
	return syncer, nil
}
