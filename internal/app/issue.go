package app

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/digestpost"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/mirror"
	"github.com/tftriage/tftriage/internal/store"
)

// issueArgs is the one job that opening, editing, a command and a retry all run. It
// brings an issue to the state that it should have.
type issueArgs struct {
	RepoID int64 `json:"repo_id"`
	Number int   `json:"number"`
}

func (issueArgs) Kind() string { return "issue" }

// leaseRetry is how soon a job asks again for a lease that another holds.
const leaseRetry = 250 * time.Millisecond

func (a *App) workOnIssue(ctx context.Context, job *river.Job[issueArgs]) error {
	repo, err := a.store.Repository(ctx, job.Args.RepoID)
	if err != nil {
		return err
	}
	if err := a.snoozeUntilWritable(ctx, repo.InstallationID); err != nil {
		return err
	}
	if err := a.snoozeEditUntilLoaded(ctx, repo, job.Args.Number); err != nil {
		return err
	}
	now := time.Now()
	lease, err := a.store.TakeLease(ctx, store.IssueKey(job.Args), job.ID, now, now.Add(jobTimeout))
	if err == nil {
		err = a.syncIssue(ctx, &lease)
		if errors.Is(err, gh.ErrNotFound) && job.Attempt < issuesync.NotFoundAttempts {
			err = issuesync.NotThereYet(err)
		}
		ending, cancel := issuesync.CleanupContext(ctx)
		defer cancel()
		if err := a.store.ReleaseLease(ending, lease, !gh.Classify(err).Retry); err != nil {
			return err
		}
	}
	switch {
	case errors.Is(err, store.ErrUpToDate):
		return nil
	case errors.Is(err, store.ErrLeaseHeld):
		return river.JobSnooze(leaseRetry)
	case gh.IsGone(err), errors.Is(err, gh.ErrUninstalled):
		a.log.InfoContext(ctx, "issue out of reach", "reason", err)
		return nil
	}
	return err
}

func (a *App) syncIssue(ctx context.Context, lease *store.Lease) error {
	repo, err := a.confirmedRepository(ctx, lease.RepoID)
	if err != nil {
		return err
	}
	settings, err := a.settingsFor(ctx, repo, lease.IssueKey)
	if err != nil {
		return err
	}
	syncer, err := a.syncerOf(ctx, repo, settings)
	if err != nil {
		return err
	}
	var earlier mirror.Snapshot
	var past clones.Snapshot
	syncer.Sources = func(ctx context.Context) (_ issuesync.Sources, err error) {
		if earlier, err = a.indexes.Snapshot(ctx, repo); err == nil {
			past, err = a.clones.Snapshot(ctx, repo, settings)
		}
		return issuesync.Sources{
			Index: earlier.Index, Clones: past.Ready, Model: a.modelFor(repo, settings),
			Loading: earlier.Loading || past.Loading, UpstreamErr: past.UpstreamErr,
		}, err
	}
	result, err := syncer.Sync(ctx, lease)
	if err != nil || result.Report == nil {
		return err
	}
	if digestpost.MayAlert(settings, *result.Report) {
		if err := a.requestAlerts(ctx, repo.ID); err != nil {
			return err
		}
	}
	// A report made while the index or a clone was behind is made again later.
	if !earlier.Current {
		if err := a.store.NoteEarlyTriage(ctx, lease.IssueKey); err != nil {
			return err
		}
	}
	return a.clones.Await(ctx, lease.IssueKey, result.Issue, past, *result.Report)
}

// settingsFor reads the settings afresh if the issue has a command, since a maintainer
// who has just changed them tries them with one.
func (a *App) settingsFor(ctx context.Context, repo store.Repository, key store.IssueKey) (config.Settings, error) {
	commands, err := a.store.OpenCommands(ctx, key)
	if err != nil {
		return config.Settings{}, err
	}
	if len(commands) > 0 {
		return a.settings.readSince(ctx, repo, time.Now())
	}
	return a.settings.of(ctx, repo)
}

// syncerOf leaves out Sources, which only an issue's own job needs.
func (a *App) syncerOf(ctx context.Context, repo store.Repository, settings config.Settings) (*issuesync.Repo, error) {
	self, err := a.github.Identity(ctx)
	if err != nil {
		return nil, err
	}
	m, err := a.mirrorOf(ctx, repo)
	return &issuesync.Repo{
		Mirror: m, Gate: a.gate, Self: self, Settings: settings, WebURL: a.config.GitHubWebURL,
		RetryDelay: a.config.RetryDelay, Timeout: a.config.GitHubTimeout, Queue: jobQueue{a, repo},
	}, err
}

// jobQueue is an issuesync.Queue of River jobs.
type jobQueue struct {
	app  *App
	repo store.Repository
}

func (q jobQueue) Triage(ctx context.Context, tx *store.Tx, key store.IssueKey) error {
	return q.app.requestTriage(ctx, tx, key)
}

func (q jobQueue) LookAgain(ctx context.Context, tx *store.Tx, post store.Post) error {
	return q.app.lookAgain(ctx, tx, post)
}

func (q jobQueue) Digest(ctx context.Context, tx *store.Tx, commentID int64) error {
	return q.app.requestDigest(ctx, tx, q.repo, commentID)
}
