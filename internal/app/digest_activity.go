package app

import (
	"context"

	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

// RecordActivity gives a digest what the bot really did with the week's issues.
// It returns the IDs of the bot's comments on them.
func RecordActivity(ctx context.Context, db *store.Store, repo store.Repository, d *digest.Digest) (comments []int64, _ error) {
	verdicts, err := db.Verdicts(ctx, repo.ID)
	if err != nil {
		return nil, err
	}
	corrected := 0
	for _, number := range d.Opened {
		post, err := db.Post(ctx, store.IssueKey{RepoID: repo.ID, Number: number}, reconcile.TriageComment)
		if err != nil {
			return nil, err
		}
		if post.CommentID != 0 {
			comments = append(comments, post.CommentID)
		}
		if v := verdicts[number]; v.Withdrawn || v.Class != "" || len(v.NotDuplicateOf) > 0 {
			corrected++
		}
	}
	d.Activity = digest.Activity{Recorded: true, Commented: len(comments), Silent: len(d.Opened) - len(comments), Corrected: corrected}
	return comments, nil
}

// countVotes asks for each comment, since GitHub has no event for a reaction.
func (a *App) countVotes(ctx context.Context, repo store.Repository, comments []int64) (*digest.Votes, error) {
	client, remote := a.client(repo)
	var votes digest.Votes
	for _, id := range comments {
		c, err := client.Comment(ctx, remote, id)
		if err != nil && !gh.IsGone(err) {
			return nil, err
		}
		votes.Up += c.Reactions.ThumbsUp
		votes.Down += c.Reactions.ThumbsDown
	}
	return &votes, nil
}
