package store

import (
	"context"
	"time"
)

// Clone is a repository that every replica keeps a clone of: one that the App is
// installed on, or a module's upstream provider.
type Clone struct {
	ID                           int64
	FullName, URL, DefaultBranch string
	// Revision is raised to make replicas fetch.
	Revision int64
	// Indexed reports that some replica has finished indexing the clone, and PullsListed that
	// its open pull requests have been read once.
	Indexed, PullsListed bool
}

// CloneUse links a repository to a clone: its own if their IDs are equal, and otherwise an
// upstream's.
type CloneUse struct {
	Clone
	RepoID int64
}

const selectCloneUses = `
	SELECT repo_id, id, full_name, url, default_branch, revision, indexed, pulls_listed
	FROM clone_uses JOIN clones ON id = clone_id `

func scanCloneUse(r row) (CloneUse, error) {
	var u CloneUse
	err := r.Scan(&u.RepoID, &u.ID, &u.FullName, &u.URL, &u.DefaultBranch, &u.Revision, &u.Indexed, &u.PullsListed)
	return u, err
}

// AllCloneUses lists every use, by repository and clone.
func (q Queries) AllCloneUses(ctx context.Context) ([]CloneUse, error) {
	return collect(ctx, q, scanCloneUse, selectCloneUses+`ORDER BY repo_id, id`)
}

// CloneUses lists one repository's uses, by clone.
func (q Queries) CloneUses(ctx context.Context, repoID int64) ([]CloneUse, error) {
	return collect(ctx, q, scanCloneUse, selectCloneUses+`WHERE repo_id = $1 ORDER BY id`, repoID)
}

// UseClones replaces the clones that a repository uses, and deletes the rows of clones that no
// repository uses.
func (tx *Tx) UseClones(ctx context.Context, repoID int64, clones []Clone) error {
	if err := tx.exec(ctx, `DELETE FROM clone_uses WHERE repo_id = $1`, repoID); err != nil {
		return err
	}
	for _, c := range clones {
		err := tx.exec(ctx, `
			INSERT INTO clones (id, full_name, url, default_branch) VALUES ($1, $2, $3, $4)
			ON CONFLICT (id) DO UPDATE SET full_name = $2, url = $3, default_branch = $4, revision = clones.revision + 1
			WHERE (clones.full_name, clones.url, clones.default_branch) <> ($2, $3, $4)`, c.ID, c.FullName, c.URL, c.DefaultBranch)
		if err != nil {
			return err
		}
		if err := tx.exec(ctx, `INSERT INTO clone_uses (repo_id, clone_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, repoID, c.ID); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `DELETE FROM clones WHERE NOT EXISTS (SELECT 1 FROM clone_uses WHERE clone_id = clones.id)`)
}

// ExpireClone makes every replica fetch.
func (q Queries) ExpireClone(ctx context.Context, id int64) error {
	return q.exec(ctx, `UPDATE clones SET revision = revision + 1 WHERE id = $1`, id)
}

// CheckClone expires a clone unless that was done within the interval, and reports
// whether it did. Many modules share an upstream, and one check serves them all.
func (q Queries) CheckClone(ctx context.Context, id int64, now time.Time, interval time.Duration) (bool, error) {
	return q.changed(ctx, `UPDATE clones SET revision = revision + 1, checked_at = $2 WHERE id = $1 AND checked_at <= $3`,
		id, millis(now), millis(now.Add(-interval)))
}

// MarkCloneIndexed sets Indexed.
func (q Queries) MarkCloneIndexed(ctx context.Context, id int64) error {
	return q.exec(ctx, `UPDATE clones SET indexed = TRUE WHERE id = $1`, id)
}
