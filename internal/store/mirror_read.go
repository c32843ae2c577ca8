package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// Change says that an issue's mirror was changed or removed.
type Change struct {
	Number   int
	Revision int64
}

// Changes lists, in order, some of the issues that changed after a revision.
// After revision 0, that is all of them.
func (q Queries) Changes(ctx context.Context, repoID, after int64, limit int) ([]Change, error) {
	return collect(ctx, q, func(r row) (c Change, err error) {
		err = r.Scan(&c.Number, &c.Revision)
		return c, err
	}, `SELECT number, revision FROM copy_changes WHERE repo_id = $1 AND revision > $2 ORDER BY revision LIMIT $3`, repoID, after, limit)
}

// ThreadSeenAfter reports whether SaveThread or DeleteThread has stored a reading of the issue
// that is later than at.
func (q Queries) ThreadSeenAfter(ctx context.Context, key IssueKey, at time.Time) (bool, error) {
	return scanValue[bool](q.db.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT 1 FROM copy_changes WHERE repo_id = $1 AND number = $2 AND thread_seen_at > $3)`,
		key.RepoID, key.Number, millis(at)))
}

// Threads returns those of the issues that the mirror has, by number, or all if no
// number is given. Their Verdicts are filled in, and the labels that the App
// recorded as its own come as LabeledByUs events.
func (q Queries) Threads(ctx context.Context, repoID int64, numbers ...int) ([]Thread, error) {
	where := ofIssues(repoID, numbers)
	threads, err := collect(ctx, q, scanThread, `
		SELECT number, created_at, author, author_bot, `+authorIsMaintainer+`, closed_at, close_reason, closed_by_bot,
			labels, title, body, issue_type, duplicate_of
		FROM copied_issues t `+where.sql+` ORDER BY number`, where.args...)
	if err != nil {
		return nil, err
	}
	comments, err := byIssue(ctx, q, scanMirroredComment, `
		SELECT number, id, created_at, author, author_bot, `+authorIsMaintainer+`, upvotes, downvotes, body, edited, hidden
		FROM copied_comments t `+where.sql+` ORDER BY number, id`, where.args...)
	if err != nil {
		return nil, err
	}
	events, err := byIssue(ctx, q, scanMirroredEvent, `
		SELECT number, id, created_at, kind, actor, label FROM copied_events `+where.sql+` ORDER BY number, id`, where.args...)
	if err != nil {
		return nil, err
	}
	verdicts, err := q.Verdicts(ctx, repoID, numbers...)
	if err != nil {
		return nil, err
	}
	applied, err := q.AppliedLabels(ctx, repoID, numbers...)
	if err != nil {
		return nil, err
	}
	for i := range threads {
		t, number := &threads[i], threads[i].Issue.Number
		t.Issue.Comments, t.Issue.Verdicts, t.Events = comments[number], verdicts[number], events[number]
		for _, name := range applied[number] {
			t.Events = append(t.Events, Event{Kind: LabeledByUs, Label: name})
		}
	}
	return threads, nil
}

// NewestIssues lists the numbers of a repository's mirrored issues, newest first.
func (q Queries) NewestIssues(ctx context.Context, repoID int64) ([]int, error) {
	return collect(ctx, q, scanValue[int], `SELECT number FROM copied_issues WHERE repo_id = $1 ORDER BY created_at DESC, number DESC`, repoID)
}

// numbered is a row that belongs to an issue.
type numbered[T any] struct {
	number int
	value  T
}

func byIssue[T any](ctx context.Context, q Queries, scan func(row) (numbered[T], error), query string, args ...any) (map[int][]T, error) {
	rows, err := collect(ctx, q, scan, query, args...)
	grouped := map[int][]T{}
	for _, r := range rows {
		grouped[r.number] = append(grouped[r.number], r.value)
	}
	return grouped, err
}

func scanThread(r row) (Thread, error) {
	var (
		issue           triage.Issue
		closure         triage.Closure
		created, closed int64
		labels          []byte
		original        int
	)
	err := r.Scan(&issue.Number, &created, &issue.Author.Login, &issue.Author.Bot, &issue.Author.Maintainer,
		&closed, &closure.Reason, &closure.ByBot, &labels, &issue.Title, &issue.Body, &issue.Type, &original)
	if err != nil {
		return Thread{}, err
	}
	issue.CreatedAt, closure.At = fromMillis(created), fromMillis(closed)
	if closed != 0 {
		issue.Closure = &closure
	}
	issue.Reopened = closed == 0 && closure.Reason == reopenedReason
	if original != 0 {
		issue.DuplicateMark = &triage.DuplicateMark{Of: original, At: closure.At}
	}
	err = json.Unmarshal(labels, &issue.Labels)
	return Thread{Issue: issue}, err
}

func scanMirroredComment(r row) (n numbered[triage.Comment], err error) {
	var created int64
	c := &n.value
	err = r.Scan(&n.number, &c.ID, &created, &c.Author.Login, &c.Author.Bot, &c.Author.Maintainer, &c.Upvotes, &c.Downvotes,
		&c.Body, &c.Edited, &c.Hidden)
	c.CreatedAt = fromMillis(created)
	return n, err
}

func scanMirroredEvent(r row) (n numbered[Event], err error) {
	var at int64
	e := &n.value
	err = r.Scan(&n.number, &e.ID, &at, &e.Kind, &e.Actor, &e.Label)
	e.At = fromMillis(at)
	return n, err
}
