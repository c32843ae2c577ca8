package store

import (
	"context"
	"time"
)

// WantRole records that a text, written at a time, depends on its author's role.
func (tx *Tx) WantRole(ctx context.Context, repoID int64, login string, wroteAt time.Time) error {
	return tx.exec(ctx, `
		INSERT INTO roles (repo_id, login, texts, wrote_at) VALUES ($1, $2, 1, $3)
		ON CONFLICT (repo_id, login) DO UPDATE
		SET texts = roles.texts + 1, wrote_at = CASE WHEN roles.wrote_at > $3 THEN roles.wrote_at ELSE $3 END`,
		repoID, login, millis(wroteAt))
}

// DueRoles lists the people whose role should be looked up, the most active first. A role
// checked before staleBefore is due again if it was a maintainer's, or if the person has
// written since. With among, only those logins are considered.
func (q Queries) DueRoles(ctx context.Context, repoID int64, staleBefore time.Time, limit int, among ...string) ([]string, error) {
	where := conditions{
		sql:  `WHERE repo_id = $1 AND (checked_at = 0 OR checked_at < $2 AND (maintainer OR wrote_at > checked_at))`,
		args: []any{repoID, millis(staleBefore)},
	}
	addIn(&where, "login", among)
	query := `SELECT login FROM roles ` + where.sql + ` ORDER BY texts DESC, wrote_at DESC, login LIMIT ` + where.bind(limit)
	return collect(ctx, q, scanValue[string], query, where.args...)
}

// RolesCheckedSince counts the roles that were looked up after a time.
func (q Queries) RolesCheckedSince(ctx context.Context, repoID int64, since time.Time) (int, error) {
	return scanValue[int](q.db.QueryRowContext(ctx, `SELECT count(*) FROM roles WHERE repo_id = $1 AND checked_at > $2`, repoID, millis(since)))
}

// SaveRole stores the result of a look-up, and gives a new revision to each issue in
// which the person now counts differently, so that indexes load it again.
func (tx *Tx) SaveRole(ctx context.Context, repoID int64, login string, maintainer bool, at time.Time) error {
	if _, err := tx.lockMirror(ctx, repoID); err != nil {
		return err
	}
	changed, err := collect(ctx, tx.Queries, scanValue[int], `
		SELECT number FROM copied_issues t WHERE repo_id = $1 AND author = $2 AND `+authorIsMaintainer+` <> $3
		UNION SELECT number FROM copied_comments t WHERE repo_id = $1 AND author = $2 AND `+authorIsMaintainer+` <> $3`,
		repoID, login, maintainer)
	if err != nil {
		return err
	}
	if _, err := tx.bump(ctx, repoID, changed...); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE roles SET maintainer = $3, checked_at = $4 WHERE repo_id = $1 AND login = $2`,
		repoID, login, maintainer, millis(at))
}

// authorIsMaintainer is an expression on t, a row of copied_issues or copied_comments.
// The cached role decides where there is one, and otherwise the author association.
const authorIsMaintainer = `coalesce(
	(SELECT maintainer FROM roles r WHERE r.repo_id = t.repo_id AND r.login = t.author AND r.checked_at > 0), t.author_maintainer)`

// OpenIssueAuthors returns, by number, the authors of those of the issues that are open
// and were created after a time.
func (q Queries) OpenIssueAuthors(ctx context.Context, repoID int64, createdAfter time.Time, numbers []int) (map[int]string, error) {
	if len(numbers) == 0 {
		return nil, nil
	}
	where := ofIssues(repoID, numbers)
	where.add(true, "closed_at = 0 AND created_at >", millis(createdAfter))
	rows, err := collect(ctx, q, func(r row) (n numbered[string], err error) {
		err = r.Scan(&n.number, &n.value)
		return n, err
	}, `SELECT number, author FROM copied_issues `+where.sql, where.args...)
	authors := map[int]string{}
	for _, r := range rows {
		authors[r.number] = r.value
	}
	return authors, err
}
