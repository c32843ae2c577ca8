package issuesync

import (
	"context"

	"github.com/tftriage/tftriage/internal/reconcile"
)

// AnnounceFix tells the issue, once and if the policy allows it, that its fix is released.
func (t *Thread) AnnounceFix(ctx context.Context, c Change) error {
	posted, err := t.find(ctx, reconcile.TriageComment)
	if err != nil {
		return err
	}
	override, err := t.db.Override(ctx, t.key)
	if err != nil {
		return err
	}
	in := reconcile.Input{Issue: t.issue(), Posted: posted.state(), Verdicts: reconcile.Verdicts{Verdicts: override.Verdicts}, Settings: t.repo.Settings}
	if in.State, err = t.db.Decisions(ctx, t.key); err != nil {
		return err
	}
	if in.State.Muted = t.muted(in.State); !in.MayAnnounceFix() {
		return nil
	}
	if err := t.RemoveRepeats(ctx); err != nil {
		return err
	}
	return t.PostOnce(ctx, reconcile.FixReleasedComment, c)
}
