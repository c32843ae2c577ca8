package app

import (
	"context"
	"slices"

	"github.com/tftriage/tftriage/internal/store"
)

// A maintainer endorses a comment's text, not the comment: its author could turn it
// into anything. So an endorsement is checked when its comment changes and, as events
// can be lost, whenever it is about to be offered.

func (a *App) noticeEndorsedChange(ctx context.Context, tx *store.Tx, repoID, commentID int64) error {
	rulings, err := tx.RulingsEndorsing(ctx, repoID, commentID)
	if err != nil {
		return err
	}
	return a.requestTriages(ctx, tx, repoID, numbersOf(rulings))
}

func (r *issueRun) checkOwnEndorsement(ctx context.Context) error {
	ruling, err := r.app.store.Ruling(ctx, r.key())
	if err == nil && ruling.Workaround != nil {
		_, err = r.checkEndorsements(ctx, ruling.Workaround.CommentID)
	}
	return err
}

// checkEndorsements ends those of a comment's that were given to another text, and
// reports whether there were any.
func (r *issueRun) checkEndorsements(ctx context.Context, commentID int64) (ended bool, err error) {
	rulings, err := r.app.store.RulingsEndorsing(ctx, r.repo.ID, commentID)
	if err != nil || len(rulings) == 0 {
		return false, err
	}
	comment, err := r.commentByID(ctx, commentID)
	if err != nil && !isGone(err) {
		return false, err
	}
	rulings = slices.DeleteFunc(rulings, func(ruling store.Ruling) bool { return ruling.WorkaroundHash == textHash(comment.Body) })
	for _, ruling := range rulings {
		if err := r.app.store.InTx(ctx, func(tx *store.Tx) error { return r.endEndorsement(ctx, tx, ruling) }); err != nil {
			return false, err
		}
		r.app.record(ctx, store.Action{
			RepoID: r.repo.ID, Number: ruling.Number, Kind: "end-endorsement", Outcome: store.Done,
			Evidence: "the endorsed comment was changed or deleted",
		})
	}
	return len(rulings) > 0, nil
}

func (r *issueRun) endEndorsement(ctx context.Context, tx *store.Tx, stale store.Ruling) error {
	if err := tx.LockRepository(ctx, r.repo.ID); err != nil {
		return err
	}
	ruling, err := tx.Ruling(ctx, stale.IssueKey)
	if err != nil || ruling.WorkaroundHash != stale.WorkaroundHash {
		return err
	}
	ruling.Workaround, ruling.WorkaroundHash = nil, ""
	if err := tx.SaveRuling(ctx, ruling); err != nil || ruling.Number == r.number {
		return err
	}
	return r.app.requestTriage(ctx, tx, ruling.IssueKey)
}
