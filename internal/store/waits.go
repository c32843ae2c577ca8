package store

import "context"

// These queries track issues that were triaged before the issue index or the git history was
// ready, so that they can be triaged again.

// NoteEarlyTriage records that an issue was triaged before the earlier ones were known.
func (q Queries) NoteEarlyTriage(ctx context.Context, key IssueKey) error {
	return q.exec(ctx, `INSERT INTO early_triages (repo_id, number) VALUES ($1, $2) ON CONFLICT DO NOTHING`, key.RepoID, key.Number)
}

// ReposWithEarlyTriages lists the repositories that have such issues.
func (q Queries) ReposWithEarlyTriages(ctx context.Context) ([]int64, error) {
	return collect(ctx, q, scanValue[int64], `SELECT DISTINCT repo_id FROM early_triages`)
}

// TakeEarlyTriages removes and returns some of a repository's early triages. Call it in the
// transaction that queues their jobs.
func (tx *Tx) TakeEarlyTriages(ctx context.Context, repoID int64, limit int) ([]int, error) {
	return collect(ctx, tx.Queries, scanValue[int], `
		DELETE FROM early_triages
		WHERE repo_id = $1 AND number IN (SELECT number FROM early_triages WHERE repo_id = $1 ORDER BY number LIMIT $2)
		RETURNING number`, repoID, limit)
}

// AwaitHistory records that an issue should be triaged again once the clones have moved past a
// stamp, as package clones computes it.
func (q Queries) AwaitHistory(ctx context.Context, key IssueKey, stamp string) error {
	return q.exec(ctx, `
		INSERT INTO history_waits (repo_id, number, stamp) VALUES ($1, $2, $3)
		ON CONFLICT (repo_id, number) DO UPDATE SET stamp = excluded.stamp`, key.RepoID, key.Number, stamp)
}

// EndHistoryWait undoes AwaitHistory.
func (q Queries) EndHistoryWait(ctx context.Context, key IssueKey) error {
	return q.exec(ctx, `DELETE FROM history_waits WHERE repo_id = $1 AND number = $2`, key.RepoID, key.Number)
}

// ExpireHistoryWaits has all of a repository's waiting issues triaged again.
func (q Queries) ExpireHistoryWaits(ctx context.Context, repoID int64) error {
	return q.exec(ctx, `UPDATE history_waits SET stamp = '' WHERE repo_id = $1`, repoID)
}

// HistoryWait is a state of the clones that some of a repository's issues were triaged with.
type HistoryWait struct {
	RepoID int64
	Stamp  string
}

// HistoryWaits lists each repository's stamps once.
func (q Queries) HistoryWaits(ctx context.Context) ([]HistoryWait, error) {
	return collect(ctx, q, func(r row) (HistoryWait, error) {
		var w HistoryWait
		err := r.Scan(&w.RepoID, &w.Stamp)
		return w, err
	}, `SELECT DISTINCT repo_id, stamp FROM history_waits`)
}

// TakeHistoryWaits removes and returns some of the issues of a HistoryWait. Call it in the
// transaction that queues their jobs.
func (tx *Tx) TakeHistoryWaits(ctx context.Context, w HistoryWait, limit int) ([]int, error) {
	return collect(ctx, tx.Queries, scanValue[int], `
		DELETE FROM history_waits WHERE repo_id = $1 AND number IN (
			SELECT number FROM history_waits WHERE repo_id = $1 AND stamp = $2 ORDER BY number DESC LIMIT $3)
		RETURNING number`, w.RepoID, w.Stamp, limit)
}
