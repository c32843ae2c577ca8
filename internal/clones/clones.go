// Package clones keeps a server's git clones: of each repository that it serves, and
// of the providers that a module names as upstreams.
//
// The database lists the clones for all replicas. Wanted says what belongs on that
// list (wanted.go), and Sync makes this replica's disk follow it in the background
// (fetch.go). Snapshot hands out what is ready, and never waits for git (snapshot.go):
// an issue that came too early is noted, and triaged again (waits.go).
package clones

import (
	"context"
	"log/slog"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
)

// Options are what a Set needs. All are required.
type Options struct {
	Server operator.Settings
	DB     *store.Store
	GitHub *gh.App
	Log    *slog.Logger
	// Record adds to a repository's action log.
	Record func(ctx context.Context, repo store.Repository, outcome store.Outcome, evidence string)
	// Refreshed is called when a fetch ends, since Sync may then have more to do.
	Refreshed func()
}

// Set is one replica's clones. It is safe for concurrent use.
type Set struct {
	opts    Options
	fetches *semaphore.Weighted
	running sync.WaitGroup

	mu   sync.Mutex
	byID map[int64]*localClone
}

// NewSet returns a Set that fetches nothing until Sync is called.
func NewSet(opts Options) *Set {
	return &Set{opts: opts, fetches: semaphore.NewWeighted(maxFetches), byID: map[int64]*localClone{}}
}

// Enabled reports whether a repository's settings call for clones.
func Enabled(settings config.Settings) bool {
	return settings.History.Enabled && settings.Mode != config.Off
}
