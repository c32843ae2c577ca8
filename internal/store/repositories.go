package store

import (
	"context"
	"strings"
	"time"
)

// Repository is a repository that the App is installed on. Deleting it deletes all
// that is stored about it.
type Repository struct {
	ID, InstallationID int64
	// AppID is the App that has the installation, or 0 if that is unknown.
	AppID       int64
	Owner, Name string
	// DefaultBranch is empty until an event or GitHub has told it.
	DefaultBranch     string
	Private, Archived bool
	// InstalledAt is when the App first heard of the repository.
	InstalledAt time.Time
	// SettingsRevision grows whenever the settings file may have changed.
	SettingsRevision int64
	// Unconfirmed reports that an event said something of it which GitHub has yet to confirm.
	Unconfirmed bool
}

// FullName is OWNER/NAME.
func (r Repository) FullName() string { return r.Owner + "/" + r.Name }

const selectRepositories = `
	SELECT id, installation_id, owner, name, default_branch, private, archived, installed_at, settings_revision, app_id, in_doubt
	FROM repositories `

func scanRepository(r row) (Repository, error) {
	var repo Repository
	var installed int64
	err := r.Scan(&repo.ID, &repo.InstallationID, &repo.Owner, &repo.Name, &repo.DefaultBranch,
		&repo.Private, &repo.Archived, &installed, &repo.SettingsRevision, &repo.AppID, &repo.Unconfirmed)
	repo.InstalledAt = fromMillis(installed)
	return repo, err
}

// AddRepository adds a repository unless it is known, and reports whether it did.
func (q Queries) AddRepository(ctx context.Context, r Repository) (added bool, err error) {
	return q.changed(ctx, `
		INSERT INTO repositories (id, installation_id, owner, name, default_branch, private, archived, installed_at, app_id, in_doubt)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`,
		r.ID, r.InstallationID, r.Owner, r.Name, r.DefaultBranch, r.Private, r.Archived, millis(r.InstalledAt), r.AppID, r.Unconfirmed)
}

// UnconfirmRepository sets Unconfirmed. It also raises SettingsRevision, so that a job
// that is asking GitHub just now can tell that its answer may be out of date.
func (q Queries) UnconfirmRepository(ctx context.Context, id int64) error {
	return q.exec(ctx, `UPDATE repositories SET in_doubt = TRUE, settings_revision = settings_revision + 1 WHERE id = $1`, id)
}

// ConfirmRepository stores what GitHub says of a known repository, and clears Unconfirmed.
// Any change raises SettingsRevision.
func (q Queries) ConfirmRepository(ctx context.Context, r Repository) error {
	return q.exec(ctx, `
		UPDATE repositories
		SET installation_id = $2, owner = $3, name = $4, default_branch = $5, private = $6, archived = $7, app_id = $8, in_doubt = FALSE,
			settings_revision = settings_revision + CASE
				WHEN (installation_id, owner, name, default_branch, private, archived, app_id) = ($2, $3, $4, $5, $6, $7, $8) THEN 0 ELSE 1 END
		WHERE id = $1`,
		r.ID, r.InstallationID, r.Owner, r.Name, r.DefaultBranch, r.Private, r.Archived, r.AppID)
}

// Repository returns one repository, or ErrNotFound.
func (q Queries) Repository(ctx context.Context, id int64) (Repository, error) {
	return scanRepository(q.db.QueryRowContext(ctx, selectRepositories+`WHERE id = $1`, id))
}

// RepositoryNamed finds OWNER/NAME in any letter case, or returns ErrNotFound.
func (q Queries) RepositoryNamed(ctx context.Context, fullName string) (Repository, error) {
	return scanRepository(q.db.QueryRowContext(ctx,
		selectRepositories+`WHERE lower(owner || '/' || name) = $1 ORDER BY installed_at DESC LIMIT 1`, strings.ToLower(fullName)))
}

// Repositories lists them all, by ID.
func (q Queries) Repositories(ctx context.Context) ([]Repository, error) {
	return collect(ctx, q, scanRepository, selectRepositories+`ORDER BY id`)
}

// LockRepository locks a repository's row until the transaction ends.
func (tx *Tx) LockRepository(ctx context.Context, id int64) error {
	return tx.exec(ctx, `UPDATE repositories SET private = private WHERE id = $1`, id)
}

// DeleteRepository forgets a repository and all that is stored about it.
func (q Queries) DeleteRepository(ctx context.Context, id int64) error {
	return q.exec(ctx, `DELETE FROM repositories WHERE id = $1`, id)
}

// ExpireSettings makes every replica read a repository's settings again.
func (q Queries) ExpireSettings(ctx context.Context, id int64) error {
	return q.exec(ctx, `UPDATE repositories SET settings_revision = settings_revision + 1 WHERE id = $1`, id)
}

// ExpireOwnerSettings does the same for all the repositories of an account.
func (q Queries) ExpireOwnerSettings(ctx context.Context, owner string) error {
	return q.exec(ctx, `UPDATE repositories SET settings_revision = settings_revision + 1 WHERE owner = $1`, owner)
}
