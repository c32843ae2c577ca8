package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// Thread is what the mirror holds of one issue.
type Thread struct {
	// Issue has all its labels, whoever applied them. Its DuplicateMark is only the one
	// that "Close as duplicate" left.
	Issue  triage.Issue
	Events []Event
}

// Event is something that happened to an issue, and that its present state does not show.
type Event struct {
	ID           int64
	Kind         EventKind
	Actor, Label string
	At           time.Time
}

// EventKind says what happened.
type EventKind string

// The events that the mirror keeps.
const (
	ClosedByBot       EventKind = "closed by a bot"
	LabeledByUs       EventKind = "labeled by us"
	MarkedDuplicate   EventKind = "marked as a duplicate"
	UnmarkedDuplicate EventKind = "unmarked as a duplicate"
)

// Batch is a page of one of GitHub's lists. Its maps are by issue number.
type Batch struct {
	// SeenAt is when GitHub was asked.
	SeenAt time.Time
	// Issues come without their comments.
	Issues   []triage.Issue
	Comments map[int][]triage.Comment
	Events   map[int][]Event
}

// SaveBatch adds a page to a repository's mirror. It skips an issue of which SaveThread has
// stored a later reading, so that a slow page cannot bring back text that was edited or
// deleted.
func (tx *Tx) SaveBatch(ctx context.Context, repoID int64, b Batch) error {
	numbers := slices.Concat(slices.Collect(maps.Keys(b.Comments)), slices.Collect(maps.Keys(b.Events)))
	for _, issue := range b.Issues {
		numbers = append(numbers, issue.Number)
	}
	threadSeenAt, err := tx.bump(ctx, repoID, numbers...)
	if err != nil {
		return err
	}
	for _, issue := range b.Issues {
		if threadSeenAt[issue.Number] <= millis(b.SeenAt) {
			if err := tx.saveIssue(ctx, repoID, issue, b.SeenAt); err != nil {
				return err
			}
		}
	}
	for number, comments := range b.Comments {
		if threadSeenAt[number] <= millis(b.SeenAt) {
			if err := tx.saveComments(ctx, IssueKey{repoID, number}, comments, b.SeenAt); err != nil {
				return err
			}
		}
	}
	for number, events := range b.Events {
		if err := tx.saveEvents(ctx, IssueKey{repoID, number}, events); err != nil {
			return err
		}
	}
	return nil
}

// SaveThread replaces the mirror of an issue and all its comments, unless a later
// reading is stored already.
func (tx *Tx) SaveThread(ctx context.Context, repoID int64, issue triage.Issue, seenAt time.Time) error {
	key := IssueKey{repoID, issue.Number}
	if latest, err := tx.clearThread(ctx, key, seenAt, "copied_comments"); err != nil || !latest {
		return err
	}
	// A list may have returned the issue later than this reading. Keep that later time, or
	// DeleteUnseen would take the issue for a deleted one.
	listedAt, err := scanValue[int64](tx.db.QueryRowContext(ctx,
		`SELECT coalesce(max(seen_at), 0) FROM copied_issues WHERE repo_id = $1 AND number = $2`, repoID, issue.Number))
	if err != nil {
		return err
	}
	seenAt = fromMillis(max(listedAt, millis(seenAt)))
	if err := tx.saveIssue(ctx, repoID, issue, seenAt); err != nil {
		return err
	}
	return tx.saveComments(ctx, key, issue.Comments, seenAt)
}

// DeleteThread removes the mirror of an issue that was found to be gone at a time.
func (tx *Tx) DeleteThread(ctx context.Context, key IssueKey, seenAt time.Time) error {
	_, err := tx.clearThread(ctx, key, seenAt, "copied_issues", "copied_comments", "copied_events")
	return err
}

func (tx *Tx) clearThread(ctx context.Context, key IssueKey, seenAt time.Time, tables ...string) (latest bool, err error) {
	threadSeenAt, err := tx.bump(ctx, key.RepoID, key.Number)
	if err != nil || threadSeenAt[key.Number] > millis(seenAt) {
		return false, err
	}
	for _, table := range tables {
		if err := tx.exec(ctx, `DELETE FROM `+table+` WHERE repo_id = $1 AND number = $2`, key.RepoID, key.Number); err != nil {
			return false, err
		}
	}
	return true, tx.exec(ctx, `UPDATE copy_changes SET thread_seen_at = $3 WHERE repo_id = $1 AND number = $2`,
		key.RepoID, key.Number, millis(seenAt))
}

// DeleteUnseen removes the issues and comments that GitHub has not returned since a time. Call
// it only after a full pass that began then: what that pass lacked was deleted.
func (tx *Tx) DeleteUnseen(ctx context.Context, repoID int64, since time.Time) error {
	if _, err := tx.lockMirror(ctx, repoID); err != nil {
		return err
	}
	for _, table := range []string{"copied_issues", "copied_comments"} {
		numbers, err := collect(ctx, tx.Queries, scanValue[int],
			`DELETE FROM `+table+` WHERE repo_id = $1 AND seen_at < $2 RETURNING number`, repoID, millis(since))
		if err != nil {
			return err
		}
		if _, err := tx.bump(ctx, repoID, numbers...); err != nil {
			return err
		}
	}
	return nil
}

// bump gives each issue a new revision, and returns the time of each one's last SaveThread or
// DeleteThread.
func (tx *Tx) bump(ctx context.Context, repoID int64, numbers ...int) (threadSeenAt map[int]int64, err error) {
	revision, err := tx.lockMirror(ctx, repoID)
	if err != nil {
		return nil, err
	}
	threadSeenAt = map[int]int64{}
	for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		revision++
		threadSeenAt[number], err = scanValue[int64](tx.db.QueryRowContext(ctx, `
			INSERT INTO copy_changes (repo_id, number, revision) VALUES ($1, $2, $3)
			ON CONFLICT (repo_id, number) DO UPDATE SET revision = $3 RETURNING thread_seen_at`, repoID, number, revision))
		if err != nil {
			return nil, err
		}
	}
	return threadSeenAt, tx.exec(ctx, `UPDATE copies SET revision = $2 WHERE repo_id = $1`, repoID, revision)
}

// reopenedReason is the close_reason of an open issue that was closed before.
const reopenedReason = "reopened"

// saveIssue keeps a stored original while the closure is the same, because the caller may
// have failed to read it this time.
func (tx *Tx) saveIssue(ctx context.Context, repoID int64, issue triage.Issue, seenAt time.Time) error {
	closure := cmp.Or(issue.Closure, &triage.Closure{})
	if issue.Closure == nil && issue.Reopened {
		closure.Reason = reopenedReason
	}
	return tx.exec(ctx, `
		INSERT INTO copied_issues (repo_id, number, seen_at, created_at, author, author_bot, author_maintainer,
			closed_at, close_reason, closed_by_bot, labels, title, body, issue_type, duplicate_of)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
		ON CONFLICT (repo_id, number) DO UPDATE
		SET seen_at = $3, created_at = $4, author = $5, author_bot = $6, author_maintainer = $7,
			closed_at = $8, close_reason = $9, closed_by_bot = $10, labels = $11, title = $12, body = $13, issue_type = $14,
			duplicate_of = CASE WHEN excluded.duplicate_of = 0 AND copied_issues.closed_at = $8 AND copied_issues.close_reason = $9
				THEN copied_issues.duplicate_of ELSE excluded.duplicate_of END`,
		repoID, issue.Number, millis(seenAt), millis(issue.CreatedAt), issue.Author.Login, issue.Author.Bot, issue.Author.Maintainer,
		millis(closure.At), closure.Reason, closure.ByBot, encodeNames(issue.Labels), storable(issue.Title), storable(issue.Body),
		storable(issue.Type), cmp.Or(issue.DuplicateMark, &triage.DuplicateMark{}).Of)
}

func (tx *Tx) saveComments(ctx context.Context, key IssueKey, comments []triage.Comment, seenAt time.Time) error {
	for _, c := range comments {
		err := tx.exec(ctx, `
			INSERT INTO copied_comments (repo_id, number, id, seen_at, created_at, author, author_bot, author_maintainer,
				upvotes, downvotes, body, edited, hidden)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
			ON CONFLICT (repo_id, number, id) DO UPDATE
			SET seen_at = $4, author = $6, author_bot = $7, author_maintainer = $8, upvotes = $9, downvotes = $10, body = $11,
				edited = $12, hidden = $13`,
			key.RepoID, key.Number, c.ID, millis(seenAt), millis(c.CreatedAt), c.Author.Login, c.Author.Bot, c.Author.Maintainer,
			c.Upvotes, c.Downvotes, storable(c.Body), c.Edited, c.Hidden)
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) saveEvents(ctx context.Context, key IssueKey, events []Event) error {
	for _, e := range events {
		err := tx.exec(ctx, `
			INSERT INTO copied_events (repo_id, number, id, created_at, kind, actor, label)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
			key.RepoID, key.Number, e.ID, millis(e.At), e.Kind, e.Actor, storable(e.Label))
		if err != nil {
			return err
		}
	}
	return nil
}
