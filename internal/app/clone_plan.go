package app

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/webhook"
)

// This file decides what is cloned, and when it is out of date. The database holds
// that for all replicas, and each follows it in clones.go.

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
		event:    a.noticeGitEvent,
		added: func(ctx context.Context, tx *store.Tx, repo store.Repository) error {
			return a.planClones(ctx, tx, repo.ID)
		},
		removed: func(ctx context.Context, tx *store.Tx, repo store.Repository) error {
			return tx.UseClones(ctx, repo.ID, nil)
		},
	}
}

func (a *App) noticeGitEvent(ctx context.Context, tx *store.Tx, repo store.Repository, event webhook.Event) error {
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
	wanted, err := a.wantedClones(ctx, repo)
	if isGone(err) {
		return nil
	} else if err != nil {
		return unlessUninstalled(err)
	}
	defer a.clones.wake()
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

func usesHistory(settings config.Settings) bool {
	return settings.History.Enabled && settings.Mode != config.Off
}

func (a *App) wantedClones(ctx context.Context, repo store.Repository) ([]store.Clone, error) {
	settings, err := a.settings.of(ctx, repo)
	if err != nil || !usesHistory(settings) || repo.Archived || strings.EqualFold(repo.Name, gh.OwnerDefaults) {
		return nil, err
	}
	client, remote := a.client(repo)
	own, err := client.Repository(ctx, remote)
	if err != nil {
		return nil, err
	}
	sources := []gh.Repository{own}
	for _, name := range settings.Upstreams {
		upstream, refusal, err := a.upstream(ctx, repo, name)
		if err != nil {
			return nil, err
		}
		if refusal != "" {
			a.record(ctx, store.Action{RepoID: repo.ID, Kind: "clone", Outcome: store.Skipped, Evidence: "upstream " + name + " " + refusal})
		} else {
			sources = append(sources, upstream)
		}
	}
	var wanted []store.Clone
	for _, source := range sources {
		if !a.onGitHubHost(source.CloneURL) {
			a.record(ctx, store.Action{RepoID: repo.ID, Kind: "clone", Outcome: store.Skipped, Evidence: source.FullName + " is cloned from another host"})
		} else {
			wanted = append(wanted, store.Clone{ID: source.ID, FullName: source.FullName, URL: source.CloneURL, DefaultBranch: source.DefaultBranch})
		}
	}
	return wanted, nil
}

// upstream asks GitHub whether a module may use a provider now. If not, it says why.
func (a *App) upstream(ctx context.Context, repo store.Repository, name string) (found gh.Repository, refusal string, err error) {
	const notAllowed = "is not among TFTRIAGE_ALLOWED_UPSTREAMS"
	if !a.config.AllowsUpstream(name) {
		return found, notAllowed, nil
	}
	client, _ := a.client(repo)
	found, err = client.Repository(ctx, gh.Repo{FullName: name})
	switch {
	// The two look alike, so that settings cannot probe for private repositories.
	case isGone(err), errors.Is(err, gh.ErrForbidden), err == nil && found.Private:
		return gh.Repository{}, "is not a public repository", nil
	case err == nil && !a.config.AllowsUpstream(found.FullName): // The name redirects.
		return gh.Repository{}, notAllowed, nil
	}
	return found, "", err
}

// onGitHubHost keeps tokens from going anywhere but to our GitHub, as securely as to its API.
func (a *App) onGitHubHost(address string) bool {
	clone, err := url.Parse(address)
	return err == nil && slices.ContainsFunc([]string{a.config.GitHubWebURL, a.config.GitHubAPIURL}, func(ours string) bool {
		known, err := url.Parse(ours)
		return err == nil && known.Scheme == clone.Scheme && strings.EqualFold(known.Hostname(), clone.Hostname())
	})
}
