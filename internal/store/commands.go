package store

import (
	"context"
	"encoding/json"

	"github.com/tftriage/tftriage/internal/reconcile"
)

// Command is a comment that holds commands which are not yet finished.
type Command struct {
	CommentID int64
	// Fingerprint identifies the commands that were first posted. It is empty if they were never seen.
	Fingerprint string
	// Intent is nil until the commands have been validated and their verdicts stored.
	Intent *reconcile.Intent
}

// AddCommand notes a comment with commands, unless it was ever noted before.
func (q Queries) AddCommand(ctx context.Context, key IssueKey, commentID int64, fingerprint string) error {
	return q.exec(ctx, `INSERT INTO commands (repo_id, number, comment_id, fingerprint) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		key.RepoID, key.Number, commentID, fingerprint)
}

// OpenCommands returns an issue's unfinished commands, oldest first.
func (q Queries) OpenCommands(ctx context.Context, key IssueKey) ([]Command, error) {
	return collect(ctx, q, func(r row) (Command, error) {
		var cmd Command
		var intent string
		err := r.Scan(&cmd.CommentID, &cmd.Fingerprint, &intent)
		if err == nil && intent != "" {
			err = json.Unmarshal([]byte(intent), &cmd.Intent)
		}
		return cmd, err
	}, `SELECT comment_id, fingerprint, plan FROM commands WHERE repo_id = $1 AND number = $2 AND NOT finished ORDER BY comment_id`,
		key.RepoID, key.Number)
}

// SaveIntent stores a command's intent. The first time, it belongs in the transaction that
// stores its verdicts.
func (tx *Tx) SaveIntent(ctx context.Context, key IssueKey, cmd reconcile.Command) error {
	intent, err := json.Marshal(cmd.Intent)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE commands SET plan = $4 WHERE repo_id = $1 AND number = $2 AND comment_id = $3`,
		key.RepoID, key.Number, cmd.CommentID, string(intent))
}

// FinishCommand ends a command for good.
func (q Queries) FinishCommand(ctx context.Context, key IssueKey, commentID int64) error {
	return q.exec(ctx, `UPDATE commands SET finished = TRUE, plan = '' WHERE repo_id = $1 AND number = $2 AND comment_id = $3`,
		key.RepoID, key.Number, commentID)
}
