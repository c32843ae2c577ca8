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
	overrides, err := tx.OverridesEndorsing(ctx, repoID, commentID)
	if err != nil {
		return err
	}
	return a.requestTriages(ctx, tx, repoID, numbersOf(overrides))
}

func (r *issueRun) checkOwnEndorsement(ctx context.Context) error {
	override, err := r.app.store.Override(ctx, r.key())
	if err == nil && override.Workaround != nil {
		_, err = r.checkEndorsements(ctx, override.Workaround.CommentID)
	}
	return err
}

// checkEndorsements ends those of a comment's that were given to another text, and
// reports whether there were any.
func (r *issueRun) checkEndorsements(ctx context.Context, commentID int64) (ended bool, err error) {
	overrides, err := r.app.store.OverridesEndorsing(ctx, r.repo.ID, commentID)
	if err != nil || len(overrides) == 0 {
		return false, err
	}
	comment, err := r.commentByID(ctx, commentID)
	if err != nil && !isGone(err) {
		return false, err
	}
	overrides = slices.DeleteFunc(overrides, func(override store.Override) bool { return override.WorkaroundHash == textHash(comment.Body) })
	for _, override := range overrides {
		if err := r.app.store.InTx(ctx, func(tx *store.Tx) error { return r.endEndorsement(ctx, tx, override) }); err != nil {
			return false, err
		}
		r.app.record(ctx, store.Action{
			RepoID: r.repo.ID, Number: override.Number, Kind: "end-endorsement", Outcome: store.Done,
			Evidence: "the endorsed comment was changed or deleted",
		})
	}
	return len(overrides) > 0, nil
}

func (r *issueRun) endEndorsement(ctx context.Context, tx *store.Tx, stale store.Override) error {
	if err := tx.LockRepository(ctx, r.repo.ID); err != nil {
		return err
	}
	override, err := tx.Override(ctx, stale.IssueKey)
	if err != nil || override.WorkaroundHash != stale.WorkaroundHash {
		return err
	}
	override.Workaround, override.WorkaroundHash = nil, ""
	if err := tx.SaveOverride(ctx, override); err != nil || override.Number == r.number {
		return err
	}
	return r.app.requestTriage(ctx, tx, override.IssueKey)
}
