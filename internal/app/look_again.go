package app

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/store"
)

// lookAgainArgs has a thread read some time after a comment was sent again, since the
// earlier request may yet arrive, and the second comment must then go.
type lookAgainArgs struct {
	RepoID int64  `json:"repo_id"`
	Number int    `json:"number"`
	Post   string `json:"post"`
}

func (lookAgainArgs) Kind() string { return "look_again" }

func (a *App) lookAgain(ctx context.Context, tx *store.Tx, p store.Post) error {
	return a.enqueue(ctx, tx, lookAgainArgs{RepoID: p.RepoID, Number: p.Number, Post: p.Name},
		river.InsertOpts{Queue: issueQueue, ScheduledAt: time.Now().Add(10 * a.config.RetryDelay)})
}

func (a *App) workOnLookAgain(ctx context.Context, job *river.Job[lookAgainArgs]) error {
	key := store.IssueKey{RepoID: job.Args.RepoID, Number: job.Args.Number}
	// If the comment is not yet confirmed, its own job is still retrying and will read the
	// thread. Another job for each attempt would use up the installation's write limit.
	if p, err := a.store.Post(ctx, key, job.Args.Post); err != nil || p.Attempts > 0 && p.CommentID == 0 {
		return err
	}
	return a.store.InTx(ctx, func(tx *store.Tx) error { return a.requestTriage(ctx, tx, key) })
}
