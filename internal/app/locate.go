package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// locateArgs asks GitHub which installation has a repository, and then updates or deletes
// its data. An event alone never deletes: a transfer first shows as a removal from the
// old installation, and must not cost the maintainers their verdicts.
type locateArgs struct {
	// RepoID is not "repo_id", or the job would be dropped for an owner who is not served.
	RepoID int64 `json:"repository"`
	// CatchUp starts an import afterwards, if the App still has the repository.
	CatchUp bool `json:"catch_up,omitempty"`
}

func (locateArgs) Kind() string { return "locate" }

// recheckRepository marks a repository unconfirmed, so that jobs ask GitHub about it first.
func (a *App) recheckRepository(ctx context.Context, tx *store.Tx, repoID int64) error {
	if err := tx.UnconfirmRepository(ctx, repoID); err != nil {
		return err
	}
	return a.enqueue(ctx, tx, locateArgs{RepoID: repoID}, river.InsertOpts{Queue: mirrorQueue})
}

func (a *App) workOnLocate(ctx context.Context, job *river.Job[locateArgs]) error {
	repo, err := a.store.Repository(ctx, job.Args.RepoID)
	if errors.Is(err, store.ErrNotFound) || err == nil && !repo.Unconfirmed && !job.Args.CatchUp {
		return nil
	}
	if err == nil {
		o := originOf(ctx)
		o.repo = repo.FullName()
		_, err = a.locate(withOrigin(ctx, o), repo)
	}
	if err != nil || !job.Args.CatchUp {
		return unlessUninstalled(err)
	}
	return a.store.InTx(ctx, func(tx *store.Tx) error { return a.requestImport(ctx, tx, repo.ID) })
}

// confirmedRepository returns a repository, and asks GitHub first if it is unconfirmed.
// It fails with gh.ErrUninstalled if the App no longer serves it.
func (a *App) confirmedRepository(ctx context.Context, id int64) (store.Repository, error) {
	repo, err := a.store.Repository(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return repo, gh.ErrUninstalled
	}
	if err != nil || !repo.Unconfirmed {
		return repo, err
	}
	return a.locate(ctx, repo)
}

// locate brings a repository's row in line with GitHub, and returns as confirmedRepository does.
func (a *App) locate(ctx context.Context, asked store.Repository) (repo store.Repository, _ error) {
	installation, found, err := a.findInstallation(ctx, asked)
	if err != nil {
		return asked, err
	}
	owner, name, _ := strings.Cut(found.FullName, "/")
	err = a.store.InTx(ctx, func(tx *store.Tx) (err error) {
		if err := tx.LockRepository(ctx, asked.ID); err != nil {
			return err
		}
		switch repo, err = tx.Repository(ctx, asked.ID); {
		case err != nil, asked.Unconfirmed && !repo.Unconfirmed: // Another job was quicker.
			return err
		case repo.SettingsRevision != asked.SettingsRevision:
			return river.JobSnooze(0) // An event came while we asked.
		case installation == 0:
			repo = store.Repository{}
			return a.deleteRepository(ctx, tx, asked)
		}
		if err := tx.ConfirmRepository(ctx, store.Repository{
			ID: asked.ID, InstallationID: installation, AppID: a.config.AppID, Owner: owner, Name: name,
			DefaultBranch: found.DefaultBranch, Private: found.Private, Archived: found.Archived,
		}); err != nil {
			return err
		}
		repo, err = tx.Repository(ctx, asked.ID)
		return err
	})
	if errors.Is(err, store.ErrNotFound) || err == nil && (repo.ID == 0 || !a.config.ServesOwner(repo.Owner)) {
		return asked, gh.ErrUninstalled
	}
	return repo, err
}

func (a *App) deleteRepository(ctx context.Context, tx *store.Tx, repo store.Repository) error {
	for _, u := range a.units {
		if u.removed == nil {
			continue
		}
		if err := u.removed(ctx, tx, repo); err != nil {
			return err
		}
	}
	return tx.DeleteRepository(ctx, repo.ID)
}

// findInstallation returns the installation that has a repository, or 0 if none has. After a
// 404 it searches the installation's repositories by ID, since the name may have changed.
func (a *App) findInstallation(ctx context.Context, repo store.Repository) (int64, gh.Repository, error) {
	client, remote := a.client(repo)
	var found gh.Repository
	installation, err := a.github.InstallationOf(ctx, remote)
	if err == nil {
		found, err = a.github.Installation(installation.ID).Repository(ctx, remote)
	}
	if !gh.IsGone(err) {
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
