package store

import (
	"context"
	"errors"
	"time"
)

// Post is what is known of a comment that the App meant to create. With Attempts
// but no CommentID, a request went out and its outcome is unclear. A CommentID
// outlives its comment, which is how a person's deletion is remembered.
type Post struct {
	IssueKey
	// Name tells the App's comments on one issue apart.
	Name      string
	Attempts  int
	TriedAt   time.Time
	CommentID int64
}

// Post returns what is known of a comment, which may be nothing.
func (q Queries) Post(ctx context.Context, key IssueKey, name string) (Post, error) {
	post := Post{IssueKey: key, Name: name}
	var tried int64
	err := q.db.QueryRowContext(ctx, `
		SELECT attempts, tried_at, comment_id FROM posts WHERE repo_id = $1 AND number = $2 AND name = $3`,
		key.RepoID, key.Number, name).Scan(&post.Attempts, &tried, &post.CommentID)
	post.TriedAt = fromMillis(tried)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return post, err
}

// SavePost stores a post.
func (q Queries) SavePost(ctx context.Context, p Post) error {
	return q.exec(ctx, `
		INSERT INTO posts (repo_id, number, name, attempts, tried_at, comment_id) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (repo_id, number, name) DO UPDATE
		SET attempts = excluded.attempts, tried_at = excluded.tried_at, comment_id = excluded.comment_id`,
		p.RepoID, p.Number, p.Name, p.Attempts, millis(p.TriedAt), p.CommentID)
}

// AttemptPost records that a request to create the comment is about to leave. It
// reports false, and records nothing, if the post has changed since p was read.
func (q Queries) AttemptPost(ctx context.Context, p Post, now time.Time) (bool, error) {
	return q.changed(ctx, `
		INSERT INTO posts (repo_id, number, name, attempts, tried_at, comment_id) VALUES ($1, $2, $3, 1, $4, 0)
		ON CONFLICT (repo_id, number, name) DO UPDATE SET attempts = posts.attempts + 1, tried_at = $4, comment_id = 0
		WHERE posts.attempts = $5 AND posts.comment_id = $6`,
		p.RepoID, p.Number, p.Name, millis(now), p.Attempts, p.CommentID)
}

// DelayPost moves the time of a post's last attempt.
func (q Queries) DelayPost(ctx context.Context, key IssueKey, name string, triedAt time.Time) error {
	return q.exec(ctx, `UPDATE posts SET tried_at = $4 WHERE repo_id = $1 AND number = $2 AND name = $3`,
		key.RepoID, key.Number, name, millis(triedAt))
}

// ConfirmPost settles an unclear post with the comment that it became.
func (q Queries) ConfirmPost(ctx context.Context, key IssueKey, name string, commentID int64) error {
	return q.exec(ctx, `UPDATE posts SET comment_id = $4 WHERE repo_id = $1 AND number = $2 AND name = $3 AND comment_id = 0`,
		key.RepoID, key.Number, name, commentID)
}

// CountOtherPosts counts the posts of one name, on a repository's other issues,
// that were tried since a time. Transactions that count take turns, so a post saved
// in this one is seen by the next.
func (tx *Tx) CountOtherPosts(ctx context.Context, key IssueKey, name string, since time.Time) (int, error) {
	if err := tx.LockRepository(ctx, key.RepoID); err != nil {
		return 0, err
	}
	return scanValue[int](tx.db.QueryRowContext(ctx, `
		SELECT count(*) FROM posts WHERE repo_id = $1 AND name = $2 AND tried_at >= $3 AND number <> $4`,
		key.RepoID, name, millis(since), key.Number))
}
