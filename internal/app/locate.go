package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/webhook"
)

// locateArgs asks GitHub where a repository is now, and then follows it or forgets
// it. A transfer shows first as a removal from the old installation, and must not
// cost the maintainers their verdicts.
type locateArgs struct {
	RepoID int64 `json:"repo_id"`
	// CatchUp has a pass follow, which under an outdated name could read another repository.
	CatchUp bool `json:"catch_up,omitempty"`
}

func (locateArgs) Kind() string { return "locate" }

func (a *App) locate(ctx context.Context, tx *store.Tx, repoID int64) error {
	return a.enqueue(ctx, tx, locateArgs{RepoID: repoID}, river.InsertOpts{Queue: copyQueue})
}

func (a *App) workOnLocate(ctx context.Context, job *river.Job[locateArgs]) error {
	repo, err := a.store.Repository(ctx, job.Args.RepoID)
	if err != nil {
		return err
	}
	installation, found, err := a.whereIs(ctx, repo)
	if err != nil {
		return unlessUninstalled(err)
	}
	owner, name, _ := strings.Cut(found.FullName, "/")
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		switch now, err := tx.Repository(ctx, repo.ID); {
		case err != nil:
			return err
		case now.InstallationID != repo.InstallationID || now.FullName() != repo.FullName():
			return river.JobSnooze(0) // An event moved it while we asked.
		case installation == 0 || !a.config.ServesOwner(owner):
			return inbox{a}.forget(ctx, tx, func(other store.Repository) bool { return other.ID == repo.ID })
		}
		_, _, err := inbox{a}.remember(ctx, tx, installation, webhook.Repository{
			ID: repo.ID, Owner: owner, Name: name, DefaultBranch: found.DefaultBranch, Private: found.Private, Archived: found.Archived,
		})
		if err != nil || !job.Args.CatchUp {
			return err
		}
		return a.requestImport(ctx, tx, repo.ID)
	})
}

// whereIs returns the installation that has a repository, or 0 if none has. A 404
// proves nothing, as a wrong API URL gives one too: only a list that lacks it does.
func (a *App) whereIs(ctx context.Context, repo store.Repository) (int64, gh.Repository, error) {
	client, remote := a.client(repo)
	var found gh.Repository
	installation, err := a.github.InstallationOf(ctx, remote)
	if err == nil {
		found, err = a.github.Installation(installation.ID).Repository(ctx, remote)
	}
	if !isGone(err) {
		return installation.ID, found, err
	}
	if repo.AppID != a.config.AppID {
		a.log.WarnContext(ctx, "repository out of reach, and kept: it was stored under another TFTRIAGE_APP_ID", "app", repo.AppID)
		return 0, found, gh.ErrUninstalled
	}

	repos, err := client.Repositories(ctx)
	if errors.Is(err, gh.ErrUninstalled) {
		// A suspended installation is listed, and keeps its data.
		all, err := a.github.Installations(ctx)
		if err != nil || !slices.ContainsFunc(all, func(i gh.Installation) bool { return i.ID == repo.InstallationID }) {
			return 0, found, err
		}
	}
	if i := slices.IndexFunc(repos, func(r gh.Repository) bool { return r.ID == repo.ID }); i >= 0 {
		return repo.InstallationID, repos[i], nil
	}
	return 0, found, err
}
