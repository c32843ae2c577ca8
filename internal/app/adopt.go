package app

import (
	"context"

	"github.com/tftriage/tftriage/internal/digestpost"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
)

// adoptActionComment takes over the verdicts, or the digest's issue, from a comment that the
// GitHub Action wrote before the App came. It ignores any other comment.
func (a *App) adoptActionComment(ctx context.Context, repoID int64, c gh.Comment) error {
	read, ok := workflow.Read(c, repoID)
	if !ok {
		return nil
	}
	name, _ := reconcile.ReadMarker(read.Text)
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		if err := digestpost.NoteComment(ctx, tx, store.IssueKey{RepoID: repoID, Number: c.Issue}, name); err != nil || read.State == nil {
			return err
		}
		return read.State.Adopt(ctx, tx)
	})
}
