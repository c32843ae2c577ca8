package clones

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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

// localClone is guarded by the mutex of its Set.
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

func (s *Set) root() string { return filepath.Join(s.opts.Server.DataDir, "clones") }

// dir is named by the repository's ID, so that a rename moves nothing.
func (s *Set) dir(id int64) string { return filepath.Join(s.root(), strconv.FormatInt(id, 10)) }

// state returns a copy of what is known of a clone, which is zero for an unknown one.
func (s *Set) state(id int64) localClone {
	s.mu.Lock()
	defer s.mu.Unlock()
	if local := s.byID[id]; local != nil {
		return *local
	}
	return localClone{}
}

// Sync starts the fetches that are due for the repositories served, and deletes the
// clones that none of them uses. The fetches run until they are done or ctx ends.
func (s *Set) Sync(ctx context.Context, served map[int64]store.Repository) error {
	uses, err := s.opts.DB.AllCloneUses(ctx)
	if err != nil {
		return err
	}
	uses = slices.DeleteFunc(uses, func(use store.CloneUse) bool {
		return served[use.RepoID].ID == 0 || !s.mayUse(use)
	})
	// Prefer the use by the cloned repository itself, which can fetch with a token.
	wanted := map[int64]store.CloneUse{}
	for _, use := range uses {
		if wanted[use.ID].ID == 0 || use.ID == use.RepoID {
			wanted[use.ID] = use
		}
	}
	for _, use := range wanted {
		s.refreshIfDue(ctx, use.Clone, served[use.RepoID])
	}
	return s.removeAllBut(wanted)
}

// Wait returns when the fetches that Sync started have ended.
func (s *Set) Wait() { s.running.Wait() }

func (s *Set) refreshIfDue(ctx context.Context, clone store.Clone, user store.Repository) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byID[clone.ID] == nil {
		s.byID[clone.ID] = &localClone{since: time.Now()}
	}
	local := s.byID[clone.ID]
	if local.stop != nil || local.fetched == clone.Revision || local.tried == clone.Revision && time.Now().Before(local.retryAt) {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	local.stop, local.tried = stop, clone.Revision
	s.running.Go(func() {
		defer s.opts.Refreshed()
		defer stop()
		err := s.refresh(ctx, clone, user)
		if failures := s.finish(local, err); err != nil && ctx.Err() == nil {
			s.opts.Log.WarnContext(ctx, "cloning failed", "repository", user.FullName(), "clone", clone.FullName, "failures", failures, "error", err)
			if failures >= store.PersistentFailure { // The action log drops repeats within a day.
				s.opts.Record(ctx, user, store.Failed, clone.FullName+", will be retried: "+err.Error())
			}
		}
	})
}

func (s *Set) finish(local *localClone, err error) (failures int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	local.stop = nil
	if err == nil {
		local.fetched, local.failures = local.tried, 0
		return 0
	}
	local.failures++
	local.retryAt = time.Now().Add(min(10*s.opts.Server.RetryDelay<<min(local.failures-1, 15), longestRefetch))
	return local.failures
}

func (s *Set) refresh(ctx context.Context, clone store.Clone, user store.Repository) error {
	gitDir := filepath.Join(s.dir(clone.ID), "git")
	// After a restart, serve the clone on disk at once: the fetch may be slow, or fail.
	local := s.state(clone.ID)
	if _, err := os.Stat(gitDir); err == nil && local.provider == nil && local.failures == 0 {
		if err := s.index(ctx, clone, gitDir); err != nil {
			s.opts.Log.InfoContext(ctx, "the clone on disk is incomplete", "clone", clone.FullName, "error", err)
		}
	}
	if err := s.fetches.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.fetches.Release(1)
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	remote := git.Remote{URL: clone.URL, Branch: clone.DefaultBranch}
	if user.ID == clone.ID {
		var err error
		if remote.Token, err = s.opts.GitHub.GitToken(ctx, user.InstallationID, user.ID); err != nil {
			return err
		}
	}
	if err := git.Fetch(ctx, gitDir, remote); err != nil {
		return err
	}
	if err := s.index(ctx, clone, gitDir); err != nil {
		return err
	}
	if clone.Indexed {
		return nil
	}
	s.opts.Log.InfoContext(ctx, "clone indexed", "repository", user.FullName(), "clone", clone.FullName)
	return s.opts.DB.MarkCloneIndexed(ctx, clone.ID)
}

func (s *Set) index(ctx context.Context, clone store.Clone, gitDir string) error {
	if provider := s.state(clone.ID).provider; provider != nil {
		return provider.Update(ctx)
	}
	provider, err := history.Open(ctx, gitDir, history.Options{
		CacheDir: s.dir(clone.ID),
		Frugal:   true,
		Warn: func(err error) {
			s.opts.Log.Warn("a clone needs attention", "clone", clone.FullName, "error", err)
		},
	})
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byID[clone.ID].provider = provider
	return nil
}

// removeAllBut deletes the clones that nothing uses, such as after an uninstall,
// even one that happened while this replica was down.
func (s *Set) removeAllBut(wanted map[int64]store.CloneUse) error {
	s.mu.Lock()
	for id, local := range s.byID {
		if wanted[id].ID == 0 && local.stop != nil {
			local.stop() // The next Sync deletes it.
		} else if wanted[id].ID == 0 {
			delete(s.byID, id)
		}
	}
	s.mu.Unlock()
	entries, err := os.ReadDir(s.root())
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if id, notOurs := strconv.ParseInt(entry.Name(), 10, 64); notOurs == nil && s.state(id).since.IsZero() {
			err = errors.Join(err, os.RemoveAll(s.dir(id)))
		}
	}
	return err
}
