package digestpost

import (
	"context"

	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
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

// addActivity also counts the votes. It asks for each comment, since GitHub has no event for
// a reaction. In shadow mode the digest keeps what the bot would have done.
func addActivity(ctx context.Context, repo *issuesync.Repo, d *digest.Digest) error {
	d.Activity.Votes = &digest.Votes{}
	if withholds(repo) {
		return nil
	}
	m := repo.Mirror
	comments, err := RecordActivity(ctx, m.DB, m.Repo, d)
	if err != nil {
		return err
	}
	var votes digest.Votes
	for _, id := range comments {
		c, err := m.Client.Comment(ctx, gh.Repo{ID: m.Repo.ID, FullName: m.Repo.FullName()}, id)
		if err != nil && !gh.IsGone(err) {
			return err
		}
		votes.Up += c.Reactions.ThumbsUp
		votes.Down += c.Reactions.ThumbsDown
	}
	d.Activity.Votes = &votes
	return nil
}
