package app

import (
	"context"
	"errors"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// target is where a write goes. The zero target is the App's own registration.
type target struct {
	repo store.Repository
	mode config.Mode
	// number is the issue, if there is one.
	number int
}

func (t target) key() store.IssueKey { return store.IssueKey{RepoID: t.repo.ID, Number: t.number} }

// change describes one write, for the gate and for the action log.
type change struct {
	// kind is the action's name in the log, such as "comment".
	kind              string
	evidence, content string
	// hidden follows the content in a comment, and is not logged.
	hidden string
	// intent, if set, runs last before the request leaves. Its error stops the write.
	intent func(ctx context.Context) error
}

// permit is what write hands to gate, through the context of the call between them.
type permit struct {
	target
	change
}

type permitKey struct{}

var errWithheld = errors.New("the write was withheld")

// withholds reports whether writes to a target are only recorded.
func (a *App) withholds(to target) bool {
	return a.config.ReadOnly || to.repo.ID != 0 && to.mode != config.Live && to.mode != config.CommandsOnly
}

// gate is called by package gh before every request that changes anything, and is
// the only place that lets one through.
func (a *App) gate(ctx context.Context, w gh.Write) error {
	p, ok := ctx.Value(permitKey{}).(permit)
	if !ok || p.repo.ID != w.Repo.ID {
		return gh.ErrReadOnly
	}
	if a.withholds(p.target) {
		return errWithheld
	}
	if err := a.awaitTurn(ctx, w.Installation); err != nil {
		return err
	}
	if p.intent != nil {
		return p.intent(ctx)
	}
	return nil
}

// write makes one change, by the call in send, and logs what became of it. A change
// that is withheld, or that GitHub refuses for good, is not done and is no error.
func (a *App) write(ctx context.Context, to target, c change, send func(ctx context.Context) error) (done bool, err error) {
	err = send(context.WithValue(ctx, permitKey{}, permit{to, c}))
	action := store.Action{RepoID: to.repo.ID, Number: to.number, Kind: c.kind, Evidence: c.evidence, Content: c.content}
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
	a.record(ctx, action)
	return err == nil, nil
}

// afterwards gives a little time for bookkeeping, even to a job that is being stopped.
func afterwards(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
}
