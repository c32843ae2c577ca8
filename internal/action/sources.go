package action

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/clones"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/mirror"
	"github.com/tftriage/tftriage/internal/store"
)

// fetchTimeout bounds the fetch of one upstream.
const fetchTimeout = 10 * time.Minute

// sources opens the clones and the index at the first call, side by side.
func (r *run) sources(ctx context.Context) (s issuesync.Sources, err error) {
	var group errgroup.Group
	group.Go(func() error { return r.openClones(ctx) })
	group.Go(func() (err error) {
		s.Index, err = r.currentIndex(ctx)
		return err
	})
	if err := group.Wait(); err != nil {
		return s, err
	}
	s.Clones, s.UpstreamErr = *r.clones, r.upstreamErr
	if server := r.env.server; server.LLMModel != "" && r.repo.Settings.Model.Enabled {
		s.Model = &analysis.Model{Client: analysis.NewModelClient(server, r.db), Cache: r.db.ModelAnswers(r.remote.ID), Issue: r.repo.Mirror.Issue}
	}
	return s, nil
}

func (r *run) currentIndex(ctx context.Context) (*analysis.IssueIndex, error) {
	if r.index == nil {
		saved := r.cache.loadIndex(r.remote.FullName)
		r.log.Info("loading earlier issues", "from_cache", saved != nil)
		index, err := mirror.LoadIndex(r.db, r.repo.Mirror.Repo, r.log, saved)
		if err != nil {
			return nil, err
		}
		r.index = &index
	}
	return r.index.Current(ctx)
}

// openClones goes on without a clone that cannot be had, and says why.
func (r *run) openClones(ctx context.Context) error {
	if r.clones != nil {
		return nil
	}
	var found analysis.Clones
	if !clones.Enabled(r.repo.Settings) {
		r.clones = &found
		return nil
	}
	own, err := r.openClone(ctx, r.GitDir, r.remote)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, git.ErrShallow):
		r.misconfigured("The checkout is shallow, so nothing was looked up in the source or its history. Give actions/checkout `fetch-depth: 0`.")
	case err != nil:
		r.misconfigured(fmt.Sprintf("Nothing was looked up in the source or its history. Run actions/checkout first, with `fetch-depth: 0`. (%v)", err))
	}
	found.Own = own
	for _, name := range r.repo.Settings.Upstreams {
		upstream, refusal, err := clones.FindUpstream(ctx, r.env.server, r.repo.Mirror.Client, name)
		switch {
		case err != nil:
			return err
		case refusal != "":
			r.misconfigured("The upstream " + name + " " + refusal + ".")
		case !clones.OnGitHubHost(r.env.server, upstream.CloneURL):
			r.misconfigured("The upstream " + name + " is cloned from another host.")
		default:
			clone, err := r.openUpstream(ctx, upstream)
			if err != nil {
				r.upstreamErr = fmt.Errorf("the upstream %s could not be cloned: %w", name, err)
				r.result.warn(r.upstreamErr.Error())
				continue
			}
			found.Upstreams = append(found.Upstreams, clone)
		}
	}
	r.clones = &found
	return nil
}

// openUpstream does with the cached clone if the fetch fails.
func (r *run) openUpstream(ctx context.Context, upstream gh.Repository) (analysis.Clone, error) {
	dir := filepath.Join(r.cache.path(upstreamsDir), strconv.FormatInt(upstream.ID, 10))
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return analysis.Clone{}, err
	}
	fetching, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	fetchErr := git.Fetch(fetching, dir, git.Remote{URL: upstream.CloneURL, Branch: upstream.DefaultBranch})
	clone, err := r.openClone(ctx, dir, upstream)
	if err != nil {
		return clone, errors.Join(fetchErr, err)
	}
	clone.FullName = upstream.FullName
	return clone, nil
}

func (r *run) openClone(ctx context.Context, dir string, remote gh.Repository) (analysis.Clone, error) {
	repo, err := history.Open(ctx, dir, history.Options{
		CacheDir: r.cache.path(historyDir), Warn: func(err error) { r.result.warn(err.Error()) },
	})
	if err != nil {
		return analysis.Clone{}, err
	}
	r.cloned = append(r.cloned, store.Clone{ID: remote.ID, FullName: remote.FullName, URL: remote.CloneURL, DefaultBranch: remote.DefaultBranch})
	open, err := clones.StoredPulls(ctx, r.db, remote.ID)
	return analysis.Clone{Repo: repo.WithResourceFiles(r.repo.Settings.History.ResourceFiles), Open: open}, err
}
