package store

import "context"

// AppliedLabels returns the labels that the App has applied, or tried to, on some of
// a repository's issues, or on all of them if no number is given.
func (q Queries) AppliedLabels(ctx context.Context, repoID int64, numbers ...int) (map[int][]string, error) {
	type label struct {
		number int
		name   string
	}
	where := ofIssues(repoID, numbers)
	labels, err := collect(ctx, q, func(r row) (l label, err error) {
		err = r.Scan(&l.number, &l.name)
		return l, err
	}, `SELECT number, name FROM applied_labels `+where.sql+` ORDER BY name`, where.args...)
	applied := map[int][]string{}
	for _, l := range labels {
		applied[l.number] = append(applied[l.number], l.name)
	}
	return applied, err
}

// AddAppliedLabel records that the App applied a label to an issue.
func (q Queries) AddAppliedLabel(ctx context.Context, key IssueKey, name string) error {
	return q.exec(ctx, `INSERT INTO applied_labels (repo_id, number, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		key.RepoID, key.Number, name)
}

// DropAppliedLabel removes the record that the App applied a label.
func (q Queries) DropAppliedLabel(ctx context.Context, key IssueKey, name string) error {
	return q.exec(ctx, `DELETE FROM applied_labels WHERE repo_id = $1 AND number = $2 AND name = $3`, key.RepoID, key.Number, name)
}
