package store

import (
	"context"
	"encoding/json"
)

// Command is a comment that holds commands, on its way to being carried out once.
type Command struct {
	IssueKey
	CommentID int64
	// Intent is nil until the commands have been validated and their verdicts stored.
	Intent *Intent
}

// CommentPolicy is how far the App may go with its triage comment. Each includes those before.
type CommentPolicy int

// The comment policies. Their numbers are stored.
const (
	Leave CommentPolicy = iota
	// Update edits a comment that exists.
	Update
	// Create posts one, if there never was one.
	Create
	// Restore goes over a person's edit or deletion.
	Restore
)

// Intent is what remains to be written for a command. Each part is safe to repeat. It is
// stored as JSON, so its keys stay as they were released.
type Intent struct {
	// By is the login of the comment's author.
	By string `json:"by"`
	// ByReporter marks the command of a reporter who has no role.
	ByReporter bool `json:"by_reporter,omitempty"`
	// Applied reports that at least one command was accepted.
	Applied bool          `json:"obeyed,omitempty"`
	Policy  CommentPolicy `json:"reach,omitempty"`
	// Labels are to be applied, and so are the suggested ones with AcceptSuggested.
	Labels          []string `json:"labels,omitempty"`
	AcceptSuggested bool     `json:"accept_suggested,omitempty"`
	RemoveLabels    bool     `json:"remove_labels,omitempty"`
	// CloseAsDuplicateOf is the original issue's ID, not its number.
	CloseAsDuplicateOf int64 `json:"close_as_duplicate_of,omitempty"`
	// LastEvent is the ID of the issue's newest event when the command was given. What a
	// person does after that outranks the labels and the closing.
	LastEvent int64 `json:"last_event,omitempty"`
	// Reply holds paragraphs of Markdown.
	Reply []string `json:"reply,omitempty"`
}

// AddCommand notes a comment with commands, unless it was ever noted before.
func (q Queries) AddCommand(ctx context.Context, key IssueKey, commentID int64) error {
	return q.exec(ctx, `INSERT INTO commands (repo_id, number, comment_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		key.RepoID, key.Number, commentID)
}

// OpenCommands returns an issue's unfinished commands, oldest first.
func (q Queries) OpenCommands(ctx context.Context, key IssueKey) ([]Command, error) {
	return collect(ctx, q, func(r row) (Command, error) {
		cmd := Command{IssueKey: key}
		var intent string
		err := r.Scan(&cmd.CommentID, &intent)
		if err == nil && intent != "" {
			err = json.Unmarshal([]byte(intent), &cmd.Intent)
		}
		return cmd, err
	}, `SELECT comment_id, plan FROM commands WHERE repo_id = $1 AND number = $2 AND NOT finished ORDER BY comment_id`,
		key.RepoID, key.Number)
}

// SaveIntent stores a command's intent. The first time, it belongs in the transaction that
// stores its verdicts.
func (tx *Tx) SaveIntent(ctx context.Context, o Command) error {
	intent, err := json.Marshal(o.Intent)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE commands SET plan = $4 WHERE repo_id = $1 AND number = $2 AND comment_id = $3`,
		o.RepoID, o.Number, o.CommentID, string(intent))
}

// FinishCommand ends a command for good.
func (q Queries) FinishCommand(ctx context.Context, o Command) error {
	return q.exec(ctx, `UPDATE commands SET finished = TRUE, plan = '' WHERE repo_id = $1 AND number = $2 AND comment_id = $3`,
		o.RepoID, o.Number, o.CommentID)
}
