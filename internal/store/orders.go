package store

import (
	"context"
	"encoding/json"
)

// Order is a comment that holds commands, on its way to being carried out once.
type Order struct {
	IssueKey
	CommentID int64
	// Plan is nil until the commands have been judged and their verdicts stored.
	Plan *Plan
}

// Reach is how far the App may go with its triage comment. Each includes those before.
type Reach int

// The degrees of reach. Their numbers are stored.
const (
	Leave Reach = iota
	// Update edits a comment that exists.
	Update
	// Create posts one, if there never was one.
	Create
	// Restore goes over a person's edit or deletion.
	Restore
)

// Plan is what remains to be written for an order. Each part is safe to repeat.
type Plan struct {
	// By is the login of the comment's author.
	By string `json:"by"`
	// ByReporter marks the order of a reporter who has no role.
	ByReporter bool `json:"by_reporter,omitempty"`
	// Obeyed reports that at least one command was accepted.
	Obeyed bool  `json:"obeyed,omitempty"`
	Reach  Reach `json:"reach,omitempty"`
	// Labels are to be applied, and so are the suggested ones with AcceptSuggested.
	Labels          []string `json:"labels,omitempty"`
	AcceptSuggested bool     `json:"accept_suggested,omitempty"`
	RemoveLabels    bool     `json:"remove_labels,omitempty"`
	// CloseAsDuplicateOf is the original issue's ID, not its number.
	CloseAsDuplicateOf int64 `json:"close_as_duplicate_of,omitempty"`
	// LastEvent is the ID of the issue's newest event when the order was given. What a
	// person does after that outranks the labels and the closing.
	LastEvent int64 `json:"last_event,omitempty"`
	// Reply holds paragraphs of Markdown.
	Reply []string `json:"reply,omitempty"`
}

// AddOrder notes a comment with commands, unless it was ever noted before.
func (q Queries) AddOrder(ctx context.Context, key IssueKey, commentID int64) error {
	return q.exec(ctx, `INSERT INTO commands (repo_id, number, comment_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		key.RepoID, key.Number, commentID)
}

// OpenOrders returns an issue's unfinished orders, oldest first.
func (q Queries) OpenOrders(ctx context.Context, key IssueKey) ([]Order, error) {
	return collect(ctx, q, func(r row) (Order, error) {
		order := Order{IssueKey: key}
		var plan string
		err := r.Scan(&order.CommentID, &plan)
		if err == nil && plan != "" {
			err = json.Unmarshal([]byte(plan), &order.Plan)
		}
		return order, err
	}, `SELECT comment_id, plan FROM commands WHERE repo_id = $1 AND number = $2 AND NOT finished ORDER BY comment_id`,
		key.RepoID, key.Number)
}

// SavePlan stores an order's plan. The first time, it belongs in the transaction that
// stores its verdicts.
func (tx *Tx) SavePlan(ctx context.Context, o Order) error {
	plan, err := json.Marshal(o.Plan)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE commands SET plan = $4 WHERE repo_id = $1 AND number = $2 AND comment_id = $3`,
		o.RepoID, o.Number, o.CommentID, string(plan))
}

// FinishOrder ends an order for good.
func (q Queries) FinishOrder(ctx context.Context, o Order) error {
	return q.exec(ctx, `UPDATE commands SET finished = TRUE, plan = '' WHERE repo_id = $1 AND number = $2 AND comment_id = $3`,
		o.RepoID, o.Number, o.CommentID)
}
