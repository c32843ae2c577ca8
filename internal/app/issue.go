package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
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

// notFoundAttempts is how often an issue is asked for before a 404 is believed.
// GitHub can announce an issue before all its servers have it.
const notFoundAttempts = 5

// notThereYet turns a 404 into an error that is worth a retry.
func notThereYet(err error) error { return errors.New(err.Error() + ", perhaps only for now") }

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
		err = a.reconcile(ctx, &lease)
		if errors.Is(err, gh.ErrNotFound) && job.Attempt < notFoundAttempts {
			err = notThereYet(err)
		}
		ending, cancel := afterwards(ctx)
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
	case isGone(err), errors.Is(err, gh.ErrUninstalled):
		a.log.InfoContext(ctx, "issue out of reach", "reason", err)
		return nil
	}
	return err
}

// isGone reports that something was deleted or transferred, or never existed.
func isGone(err error) bool {
	return errors.Is(err, gh.ErrGone) || errors.Is(err, gh.ErrMoved) || errors.Is(err, gh.ErrNotFound)
}

// issueRun is one pass over one issue, under its lease.
type issueRun struct {
	*thread
	lease    *store.Lease
	settings config.Settings
	commands []store.Command
}

func (a *App) reconcile(ctx context.Context, lease *store.Lease) error {
	repo, err := a.confirmedRepository(ctx, lease.RepoID)
	if err != nil {
		return err
	}
	r := issueRun{lease: lease}
	if r.commands, err = a.store.OpenCommands(ctx, lease.IssueKey); err != nil {
		return err
	}
	if len(r.commands) > 0 {
		// A maintainer who has just changed the settings tries them with a command.
		r.settings, err = a.settings.readSince(ctx, repo, time.Now())
	} else {
		r.settings, err = a.settings.of(ctx, repo)
	}
	if err != nil {
		return err
	}
	if r.settings.Mode == config.Off {
		return a.passOver(ctx, lease, r.commands)
	}
	if r.thread, err = a.readThread(ctx, target{repo: repo, mode: r.settings.Mode, number: lease.Number}); err != nil {
		return err
	}
	if err := r.saveMirror(ctx); err != nil {
		return err
	}
	if r.issue.PullRequest {
		return a.passOver(ctx, lease, r.commands)
	}

	r.settleEligibility()
	if err := r.validateCommands(ctx); err != nil {
		return err
	}
	if !lease.Changed && !slices.ContainsFunc(r.commands, func(o store.Command) bool { return o.Intent.Applied }) {
		// A stranger's command must not so much as refresh our comment.
		return r.finishCommands(ctx)
	}
	for _, step := range []func(context.Context) error{r.removeRepeats, r.checkOwnEndorsement, r.triage, r.finishCommands} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// passOver does nothing to an issue, and leaves nothing to be done later.
func (a *App) passOver(ctx context.Context, lease *store.Lease, commands []store.Command) error {
	if lease.Eligibility == store.Unsettled {
		lease.Eligibility = store.PassedOver
	}
	for _, cmd := range commands {
		if err := a.store.FinishCommand(ctx, cmd); err != nil {
			return err
		}
	}
	return nil
}
