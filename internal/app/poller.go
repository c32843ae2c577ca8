package app

import (
	"context"
	"log/slog"
	"time"
)

// pollInterval is how soon a replica sees what the others have stored.
const pollInterval = 2 * time.Second

// poller paces a loop by which each replica follows the database.
type poller chan struct{}

func newPoller() poller { return make(poller, 1) }

// wake starts the next round at once.
func (p poller) wake() {
	select {
	case p <- struct{}{}:
	default:
	}
}

// poll repeats a round until the context ends. The next round is the retry of one that fails.
func (p poller) poll(ctx context.Context, log *slog.Logger, what string, round func(context.Context) error) {
	for ctx.Err() == nil {
		if err := round(ctx); err != nil && ctx.Err() == nil {
			log.Warn(what+" failed", "error", err)
		}
		select {
		case <-p:
		case <-time.After(pollInterval):
		case <-ctx.Done():
		}
	}
}

// sleep waits, and reports false if the context ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
