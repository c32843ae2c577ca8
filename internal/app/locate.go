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

// whereIs returns the installation that has a repository, or 0 if none has.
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

	// The name may belong to another repository by now, so only the list is proof.
	repos, err := client.Repositories(ctx)
	if errors.Is(err, gh.ErrUninstalled) {
		// A suspended installation keeps its data.
		if _, err := a.github.InstallationByID(ctx, repo.InstallationID); errors.Is(err, gh.ErrNotFound) {
			return 0, found, nil
		}
	}
	if i := slices.IndexFunc(repos, func(r gh.Repository) bool { return r.ID == repo.ID }); i >= 0 {
		return repo.InstallationID, repos[i], nil
	}
	return 0, found, err
}
