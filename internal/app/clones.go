package app

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	maxFetches     = 2
	fetchTimeout   = 30 * time.Minute
	longestRefetch = time.Hour
)

// clones keeps this replica's clones as the database lists them, in the
// background. Each has a directory named by its repository's ID, so a rename
// moves nothing.
type clones struct {
	app *App
	poller
	// fetching holds a token for each clone that is being fetched or indexed.
	fetching chan struct{}
	running  sync.WaitGroup

	mu   sync.Mutex
	byID map[int64]*localClone
}

// localClone is guarded by the mutex of clones.
type localClone struct {
	// provider is nil until the clone is indexed.
	provider *history.Repository
	// fetched is the last revision that was indexed, and tried the last one attempted.
	fetched, tried int64
	since          time.Time
	failures       int
	retryAt        time.Time
	// stop is set while a refresh runs.
	stop context.CancelFunc
}

func newClones(a *App) *clones {
	return &clones{app: a, poller: newPoller(), fetching: make(chan struct{}, maxFetches), byID: map[int64]*localClone{}}
}

func (c *clones) unit() unit {
	return unit{run: func(ctx context.Context) {
		c.poll(ctx, c.app.log, "keeping the clones", c.round)
		c.running.Wait()
	}}
}

func (c *clones) root() string { return filepath.Join(c.app.config.DataDir, "clones") }

func (c *clones) dir(id int64) string { return filepath.Join(c.root(), strconv.FormatInt(id, 10)) }

// state returns a copy of what is known of a clone, which is zero for an unknown one.
func (c *clones) state(id int64) localClone {
	c.mu.Lock()
	defer c.mu.Unlock()
	if local := c.byID[id]; local != nil {
		return *local
	}
	return localClone{}
}

func (c *clones) round(ctx context.Context) error {
	served, reposErr := c.app.servedRepositories(ctx)
	uses, usesErr := c.app.store.AllCloneUses(ctx)
	if err := errors.Join(reposErr, usesErr); err != nil {
		return err
	}
	uses = slices.DeleteFunc(uses, func(use store.CloneUse) bool {
		return served[use.RepoID].ID == 0 || !c.app.mayUse(use)
	})
	// A clone's own repository speaks for it, since only that one has a token.
	wanted := map[int64]store.CloneUse{}
	for _, use := range uses {
		if wanted[use.ID].ID == 0 || use.ID == use.RepoID {
			wanted[use.ID] = use
		}
	}
	for _, use := range wanted {
		c.refreshIfDue(ctx, use.Clone, served[use.RepoID])
	}
	return errors.Join(c.removeAllBut(wanted), c.triageAgain(ctx, uses))
}

func (c *clones) refreshIfDue(ctx context.Context, clone store.Clone, user store.Repository) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byID[clone.ID] == nil {
		c.byID[clone.ID] = &localClone{since: time.Now()}
	}
	local := c.byID[clone.ID]
	if local.stop != nil || local.fetched == clone.Revision || local.tried == clone.Revision && time.Now().Before(local.retryAt) {
		return
	}
	ctx, stop := context.WithCancel(withOrigin(ctx, origin{Trigger: "clone", repo: user.FullName()}))
	local.stop, local.tried = stop, clone.Revision
	c.running.Go(func() {
		defer c.wake()
		defer stop()
		err := c.refresh(ctx, clone, user)
		if failures := c.finish(local, err); err != nil && ctx.Err() == nil {
			c.app.log.WarnContext(ctx, "cloning failed", "clone", clone.FullName, "failures", failures, "error", err)
			if failures >= store.PersistentFailure { // The log keeps one a day.
				c.app.record(ctx, store.Action{RepoID: user.ID, Kind: "clone", Outcome: store.Failed, Evidence: clone.FullName + ", will be retried: " + err.Error()})
			}
		}
	})
}

func (c *clones) finish(local *localClone, err error) (failures int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	local.stop = nil
	if err == nil {
		local.fetched, local.failures = local.tried, 0
		return 0
	}
	local.failures++
	local.retryAt = time.Now().Add(min(10*c.app.config.RetryDelay<<min(local.failures-1, 15), longestRefetch))
	return local.failures
}

func (c *clones) refresh(ctx context.Context, clone store.Clone, user store.Repository) error {
	gitDir := filepath.Join(c.dir(clone.ID), "git")
	// After a restart, what is on disk answers until the fetch is done, and if that fails.
	local := c.state(clone.ID)
	if _, err := os.Stat(gitDir); err == nil && local.provider == nil && local.failures == 0 {
		if err := c.index(ctx, clone, gitDir); err != nil {
			c.app.log.InfoContext(ctx, "the clone on disk is incomplete", "clone", clone.FullName, "error", err)
		}
	}
	select {
	case c.fetching <- struct{}{}:
		defer func() { <-c.fetching }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	remote := git.Remote{URL: clone.URL, Branch: clone.DefaultBranch}
	if user.ID == clone.ID {
		var err error
		if remote.Token, err = c.app.github.GitToken(ctx, user.InstallationID, user.ID); err != nil {
			return err
		}
	}
	if err := git.Fetch(ctx, gitDir, remote); err != nil {
		return err
	}
	if err := c.index(ctx, clone, gitDir); err != nil {
		return err
	}
	if clone.Indexed {
		return nil
	}
	c.app.log.InfoContext(ctx, "clone indexed", "clone", clone.FullName)
	return c.app.store.MarkCloneIndexed(ctx, clone.ID)
}

func (c *clones) index(ctx context.Context, clone store.Clone, gitDir string) error {
	if provider := c.state(clone.ID).provider; provider != nil {
		return provider.Update(ctx)
	}
	provider, err := history.Open(ctx, gitDir, history.Options{
		CacheDir: c.dir(clone.ID),
		Frugal:   true,
		Warn: func(err error) {
			c.app.log.Warn("a clone needs attention", "clone", clone.FullName, "error", err)
		},
	})
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byID[clone.ID].provider = provider
	return nil
}

// removeAllBut deletes the clones that nothing uses, such as after an uninstall,
// even one that happened while this replica was down.
func (c *clones) removeAllBut(wanted map[int64]store.CloneUse) error {
	c.mu.Lock()
	for id, local := range c.byID {
		if wanted[id].ID == 0 && local.stop != nil {
			local.stop() // Its end wakes another round.
		} else if wanted[id].ID == 0 {
			delete(c.byID, id)
		}
	}
	c.mu.Unlock()
	entries, err := os.ReadDir(c.root())
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if id, notOurs := strconv.ParseInt(entry.Name(), 10, 64); notOurs == nil && c.state(id).since.IsZero() {
			err = errors.Join(err, os.RemoveAll(c.dir(id)))
		}
	}
	return err
}
