package workflow

import (
	"context"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

// Record stores what a comment of the Action's tells: that it was posted, the issue's state,
// and where the digests go. It ignores any other comment.
func Record(ctx context.Context, db *store.Store, repoID int64, c gh.Comment) error {
	return record(ctx, db, repoID, c, State.Save)
}

// Adopt is Record for the App, which keeps any verdicts of its own.
func Adopt(ctx context.Context, db *store.Store, repoID int64, c gh.Comment) error {
	return record(ctx, db, repoID, c, State.Adopt)
}

func record(ctx context.Context, db *store.Store, repoID int64, c gh.Comment, save func(State, context.Context, *store.Tx) error) error {
	read, ours := Read(c, repoID)
	name, _ := reconcile.ReadMarker(read.Text)
	if !ours || name == "" {
		return nil
	}
	key := store.IssueKey{RepoID: repoID, Number: c.Issue}
	return db.InTx(ctx, func(tx *store.Tx) error {
		if read.State != nil {
			if err := save(*read.State, ctx, tx); err != nil {
				return err
			}
		}
		if date, isDigest := strings.CutPrefix(name, reconcile.DigestPrefix); isDigest {
			if err := recordDigest(ctx, tx, key, date, c.CreatedAt); err != nil {
				return err
			}
		}
		if known, err := tx.Post(ctx, key, name); err != nil || known.CommentID != 0 {
			return err
		}
		return tx.SavePost(ctx, store.Post{IssueKey: key, Name: name, TriedAt: c.CreatedAt, CommentID: c.ID})
	})
}

// recordDigest learns the digest's issue and, if date is one, the last week that was posted.
func recordDigest(ctx context.Context, tx *store.Tx, key store.IssueKey, date string, postedAt time.Time) error {
	weekEnd, _ := time.Parse(time.DateOnly, date) // An alert has none.
	// No digest comes before its week ends. The day allows for the time zone.
	if weekEnd.After(postedAt.AddDate(0, 0, 1)) {
		return nil
	}
	return tx.UpdateDigestState(ctx, key.RepoID, func(state *store.DigestState) error {
		state.Issue = max(state.Issue, key.Number) // A later issue has replaced an earlier one.
		if weekEnd.After(state.WeekEnd) {
			state.WeekEnd = weekEnd
		}
		return nil
	})
}
