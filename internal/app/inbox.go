package app

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/webhook"
)

// inbox stores deliveries, keeps the list of repositories, and tells the units.
type inbox struct{ *App }

// Accept stores a delivery's GUID and its jobs together, or neither.
func (in inbox) Accept(ctx context.Context, event webhook.Event) error {
	o := origin{Delivery: event.Delivery, Trigger: strings.TrimSuffix(event.Name+"."+event.Action, "."), issue: event.Issue}
	if event.Repository.ID != 0 {
		o.repo = event.Repository.Owner + "/" + event.Repository.Name
	}
	ctx = withOrigin(ctx, o)

	var isNew bool
	err := in.store.InUrgentTx(ctx, func(tx *store.Tx) (err error) {
		if isNew, err = tx.RecordDelivery(ctx, event.Delivery, time.Now()); err != nil || !isNew {
			return err
		}
		return in.dispatch(ctx, tx, event)
	})
	in.noteWrite(ctx, err)
	if err == nil {
		in.log.InfoContext(ctx, "delivery stored", "event", o.Trigger, "repeat", !isNew)
	}
	return err
}

func (in inbox) dispatch(ctx context.Context, tx *store.Tx, event webhook.Event) error {
	switch {
	case event.InstallationID == 0:
		in.log.WarnContext(ctx, "delivery ignored: it is not from a GitHub App's webhook")
		return nil
	case event.Name == "installation" && event.Action == "deleted":
		return in.recheckInstallation(ctx, tx, event.InstallationID)
	case event.Name == "repository" && event.Action == "deleted":
		return in.recheckRepository(ctx, tx, event.Repository.ID)
	case event.Repository.ID == 0:
		return in.changeInstallation(ctx, tx, event)
	}
	repo, served, err := in.repositoryOf(ctx, tx, event.InstallationID, event.Repository)
	if err != nil || !served {
		return err
	}
	for _, u := range in.units {
		if u.event == nil {
			continue
		}
		if err := u.event(ctx, tx, repo, event); err != nil {
			return err
		}
	}
	return nil
}

func (in inbox) changeInstallation(ctx context.Context, tx *store.Tx, event webhook.Event) error {
	for _, added := range event.Added {
		if err := in.addToInstallation(ctx, tx, event.InstallationID, added); err != nil {
			return err
		}
	}
	for _, removed := range event.Removed {
		if err := in.recheckRepository(ctx, tx, removed.ID); err != nil {
			return err
		}
	}
	return nil
}

// addToInstallation stores a repository that was added to an installation. If it was
// removed a moment ago and is still stored, the job that would delete it must ask GitHub
// again, and an import must fetch the events that it missed.
func (in inbox) addToInstallation(ctx context.Context, tx *store.Tx, installation int64, added webhook.Repository) error {
	switch _, err := tx.Repository(ctx, added.ID); {
	case err == nil:
		if err := errors.Join(tx.UnconfirmRepository(ctx, added.ID), in.requestImport(ctx, tx, added.ID)); err != nil {
			return err
		}
	case !errors.Is(err, store.ErrNotFound):
		return err
	}
	_, _, err := in.repositoryOf(ctx, tx, installation, added)
	return err
}

// repositoryOf returns the repository of an event. It stores an unknown one, since the
// installation's event can be lost. It never updates a known one, since events can be
// late: if the event disagrees with the stored row, a job asks GitHub.
func (in inbox) repositoryOf(ctx context.Context, tx *store.Tx, installation int64, seen webhook.Repository) (repo store.Repository, served bool, err error) {
	if served = in.config.ServesOwner(seen.Owner); served {
		err = in.add(ctx, tx, installation, seen)
	} else {
		in.log.WarnContext(ctx, "repository ignored: its owner is not in TFTRIAGE_ALLOWED_OWNERS", "owner", seen.Owner)
	}
	if err == nil {
		repo, err = tx.Repository(ctx, seen.ID)
	}
	switch {
	case !served && errors.Is(err, store.ErrNotFound):
		return repo, false, nil
	case err == nil && (repo.InstallationID != installation || contradicts(seen, repo)):
		err = in.recheckRepository(ctx, tx, repo.ID)
	}
	// Compare a push with the branch that was the default when it was sent.
	repo.DefaultBranch = cmp.Or(seen.DefaultBranch, repo.DefaultBranch)
	return repo, served, err
}

func contradicts(seen webhook.Repository, known store.Repository) bool {
	return seen.Owner != known.Owner || seen.Name != known.Name || seen.Private != known.Private || seen.Archived != known.Archived ||
		seen.DefaultBranch != "" && known.DefaultBranch != "" && seen.DefaultBranch != known.DefaultBranch
}

// add stores a repository, unless it is known. It starts unconfirmed, since the event may
// be older than its removal, and a public repository can be read even then.
func (in inbox) add(ctx context.Context, tx *store.Tx, installation int64, seen webhook.Repository) error {
	repo := store.Repository{
		ID: seen.ID, InstallationID: installation, AppID: in.config.AppID, Owner: seen.Owner, Name: seen.Name,
		DefaultBranch: seen.DefaultBranch, Private: seen.Private, Archived: seen.Archived, InstalledAt: time.Now(), Unconfirmed: true,
	}
	added, err := tx.AddRepository(ctx, repo)
	for _, u := range in.units {
		if err == nil && added && u.added != nil {
			err = u.added(ctx, tx, repo)
		}
	}
	return err
}

// recheckInstallation leaves the deleting to jobs, since a delivery cannot wait for it.
func (in inbox) recheckInstallation(ctx context.Context, tx *store.Tx, installation int64) error {
	repos, err := tx.Repositories(ctx)
	for _, repo := range repos {
		if err == nil && repo.InstallationID == installation {
			err = in.recheckRepository(ctx, tx, repo.ID)
		}
	}
	return err
}
