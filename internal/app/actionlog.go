package app

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/internal/store"
)

// stamped gives an action its time and the context's origin.
func stamped(ctx context.Context, action store.Action) store.Action {
	o := originOf(ctx)
	action.At, action.Trigger, action.Delivery = time.Now(), o.Trigger, o.Delivery
	return action
}

// record adds to the action log. It is best effort: failing a job for the sake of
// its log would not undo the write.
func (a *App) record(ctx context.Context, action store.Action) {
	ctx, cancel := afterwards(ctx)
	defer cancel()
	action = stamped(ctx, action)
	if action.Outcome != store.Done && a.repeats(ctx, action) {
		return
	}
	a.metrics.countAction(ctx, action)
	a.log.InfoContext(ctx, "action", "action", action.Kind, "outcome", action.Outcome, "trigger", action.Trigger)
	if err := a.store.LogAction(ctx, action); err != nil {
		a.log.ErrorContext(ctx, "action not logged", "error", err)
	}
}

// repeats reports whether the last action of this kind, here, was the same that day.
// What is not done stays to be done, so each run of a job would log it again.
func (a *App) repeats(ctx context.Context, action store.Action) bool {
	last, err := a.store.Actions(ctx, store.ActionFilter{
		RepoID: action.RepoID, Number: action.Number, Kind: action.Kind, Since: action.At.Add(-24 * time.Hour), Limit: 1,
	})
	return err == nil && len(last) == 1 &&
		last[0].Outcome == action.Outcome && last[0].Evidence == action.Evidence && last[0].Content == action.Content
}
