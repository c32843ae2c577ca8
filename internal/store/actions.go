package store

import (
	"context"
	"slices"
	"time"
)

// Outcome is the result of an action.
type Outcome string

// The outcomes of an action.
const (
	Done Outcome = "done"
	// Withheld writes would have been made, but for shadow mode or read-only.
	Withheld Outcome = "withheld"
	Skipped  Outcome = "skipped"
	Failed   Outcome = "failed"
)

// Action is an entry of the log that answers "what did the bot do, and why?".
type Action struct {
	At time.Time `json:"time"`
	// RepoID is 0 for an action that concerns no repository.
	RepoID int64 `json:"-"`
	// Repo is OWNER/NAME. It is filled in on reading.
	Repo    string  `json:"repo"`
	Number  int     `json:"number"`
	Kind    string  `json:"action"`
	Outcome Outcome `json:"outcome"`
	// Trigger is the event or the schedule that led to it, such as "issues.opened".
	Trigger  string `json:"trigger"`
	Delivery string `json:"delivery"`
	Evidence string `json:"evidence"`
	// Content is what was, or would have been, written.
	Content string `json:"content"`
}

// ActionFilter selects actions. Its zero fields select all.
type ActionFilter struct {
	RepoID  int64
	Number  int
	Kind    string
	Outcome Outcome
	Since   time.Time
	// Limit keeps the newest so many.
	Limit int
}

// LogAction adds an action to the log, unless its repository has been deleted.
func (q Queries) LogAction(ctx context.Context, a Action) error {
	return q.exec(ctx, `
		INSERT INTO actions (at_nanos, repo_id, number, kind, outcome, cause, delivery, evidence, content)
		SELECT $1, nullif(CAST($2 AS BIGINT), 0), $3, $4, $5, $6, $7, $8, $9
		WHERE $2 = 0 OR EXISTS (SELECT 1 FROM repositories WHERE id = $2)`,
		a.At.UnixNano(), a.RepoID, a.Number, a.Kind, a.Outcome, a.Trigger, a.Delivery, storable(a.Evidence), storable(a.Content))
}

// Actions returns the actions that a filter selects, oldest first.
func (q Queries) Actions(ctx context.Context, f ActionFilter) ([]Action, error) {
	// Write only the conditions in use, so that SQLite and PostgreSQL both use the index.
	var where conditions
	where.add(f.RepoID != 0, "repo_id =", f.RepoID)
	where.add(f.Number != 0, "number =", f.Number)
	where.add(f.Kind != "", "kind =", f.Kind)
	where.add(f.Outcome != "", "outcome =", f.Outcome)
	where.add(!f.Since.IsZero(), "at_nanos >=", f.Since.UnixNano())
	query := `
		SELECT at_nanos, coalesce(repo_id, 0), coalesce(owner || '/' || name, ''), number, kind, outcome, cause, delivery, evidence, content
		FROM actions LEFT JOIN repositories ON id = repo_id WHERE TRUE` + where.sql + ` ORDER BY at_nanos DESC`
	if f.Limit > 0 {
		query += ` LIMIT ` + where.bind(f.Limit)
	}
	actions, err := collect(ctx, q, scanAction, query, where.args...)
	slices.Reverse(actions)
	return actions, err
}

func scanAction(r row) (Action, error) {
	var a Action
	var nanos int64
	err := r.Scan(&nanos, &a.RepoID, &a.Repo, &a.Number, &a.Kind, &a.Outcome, &a.Trigger, &a.Delivery, &a.Evidence, &a.Content)
	a.At = time.Unix(0, nanos).UTC()
	return a, err
}
