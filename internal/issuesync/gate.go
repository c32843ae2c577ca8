package issuesync

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// Gate is the one way to change anything on GitHub. It withholds a write in shadow mode,
// paces it and logs it. The gh client must have been given Allow.
type Gate struct {
	DB  *store.Store
	Log *slog.Logger
	// ReadOnly withholds every write.
	ReadOnly bool

	// AwaitTurn, if set, returns nil when an installation may make one write.
	AwaitTurn func(ctx context.Context, installation int64) error
	// Origin, if set, names the event and the delivery behind an action.
	Origin func(ctx context.Context) (trigger, delivery string)
	// Logged, if set, is told of each action that Record logs.
	Logged func(ctx context.Context, action store.Action)
}

// Target is where a write goes. The zero Target is the App's own registration.
type Target struct {
	Repo store.Repository
	Mode config.Mode
	// Number is the issue, if there is one.
	Number int
}

// Change describes one write.
type Change struct {
	// Kind is the action's name in the log, such as "comment".
	Kind              string
	Evidence, Content string
	// Hidden follows the content in a comment, and is not logged.
	Hidden string
	// before, if set, runs last before the request leaves. Its error stops the write.
	before func(ctx context.Context) error
}

// permit is what Write hands to Allow, through the context of the call between them.
type permit struct {
	Target
	Change
}

type permitKey struct{}

var errWithheld = errors.New("the write was withheld")

// Withholds reports whether writes to a target are only logged.
func (g *Gate) Withholds(to Target) bool {
	return g.ReadOnly || to.Repo.ID != 0 && to.Mode != config.Live && to.Mode != config.CommandsOnly
}

// Allow is called by package gh before every request that changes anything. It refuses one
// that does not come from Write.
func (g *Gate) Allow(ctx context.Context, w gh.Write) error {
	p, ok := ctx.Value(permitKey{}).(permit)
	if !ok || p.Repo.ID != w.Repo.ID {
		return gh.ErrReadOnly
	}
	if g.Withholds(p.Target) {
		return errWithheld
	}
	if g.AwaitTurn != nil {
		if err := g.AwaitTurn(ctx, w.Installation); err != nil {
			return err
		}
	}
	if p.before != nil {
		return p.before(ctx)
	}
	return nil
}

// Write makes one change, by the call in send, and logs what became of it. A change
// that is withheld, or that GitHub refuses for good, is not done and is no error.
func (g *Gate) Write(ctx context.Context, to Target, c Change, send func(ctx context.Context) error) (done bool, err error) {
	err = send(context.WithValue(ctx, permitKey{}, permit{to, c}))
	action := store.Action{RepoID: to.Repo.ID, Number: to.Number, Kind: c.Kind, Evidence: c.Evidence, Content: c.Content}
	switch {
	case err == nil:
		action.Outcome = store.Done
	case errors.Is(err, errWithheld):
		action.Outcome = store.Withheld
	case gh.Classify(err).Retry:
		return false, err
	default:
		action.Outcome, action.Evidence = store.Failed, err.Error()
	}
	g.Record(ctx, action)
	return err == nil, nil
}

// Record adds to the action log. It is best effort: failing for the sake of the log would
// not undo the write.
func (g *Gate) Record(ctx context.Context, action store.Action) {
	ctx, cancel := CleanupContext(ctx)
	defer cancel()
	action = g.stamp(ctx, action)
	if action.Outcome != store.Done && g.repeats(ctx, action) {
		return
	}
	if g.Logged != nil {
		g.Logged(ctx, action)
	}
	g.Log.InfoContext(ctx, "action", "action", action.Kind, "outcome", action.Outcome, "trigger", action.Trigger)
	if err := g.DB.LogAction(ctx, action); err != nil {
		g.Log.ErrorContext(ctx, "action not logged", "error", err)
	}
}

// stamp gives an action its time and origin.
func (g *Gate) stamp(ctx context.Context, action store.Action) store.Action {
	if action.At = time.Now(); g.Origin != nil {
		action.Trigger, action.Delivery = g.Origin(ctx)
	}
	return action
}

// repeats reports whether the last action of this kind, here, was the same that day.
// What is not done stays to be done, so each pass would log it again.
func (g *Gate) repeats(ctx context.Context, action store.Action) bool {
	last, err := g.DB.Actions(ctx, store.ActionFilter{
		RepoID: action.RepoID, Number: action.Number, Kind: action.Kind, Since: action.At.Add(-24 * time.Hour), Limit: 1,
	})
	return err == nil && len(last) == 1 &&
		last[0].Outcome == action.Outcome && last[0].Evidence == action.Evidence && last[0].Content == action.Content
}
