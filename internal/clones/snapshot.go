package clones

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// cloneGrace is how long after a start the edit of an existing comment waits for the clones
// that it may link to.
const cloneGrace = 2 * time.Minute

// Snapshot is what this replica's clones offer one repository at one moment.
type Snapshot struct {
	// Ready holds the clones that are indexed.
	Ready analysis.Clones
	// stamp changes when the clones gain something that could change a report. It is empty
	// while a clone is behind.
	stamp string
	// partial reports that the open pull requests or a clone are still to come.
	partial bool
	// Loading reports that a clone which comments may already cite is still being opened.
	Loading bool
	// UpstreamErr is why an upstream was left out, if trying again may help.
	UpstreamErr error
}

// Snapshot returns what is ready for a repository. It never waits for git.
func (s *Set) Snapshot(ctx context.Context, repo store.Repository, settings config.Settings) (Snapshot, error) {
	var snapshot Snapshot
	if !Enabled(settings) {
		return snapshot, nil
	}
	uses, err := s.opts.DB.CloneUses(ctx, repo.ID)
	if err != nil {
		return snapshot, err
	}
	snapshot.stamp = s.stamp(uses)
	snapshot.partial = snapshot.stamp == ""
	uses = slices.DeleteFunc(uses, func(use store.CloneUse) bool { return !s.mayUse(use) })
	ready := map[int64]analysis.Clone{}
	for _, use := range uses {
		local := s.state(use.ID)
		snapshot.partial = snapshot.partial || !use.PullsListed && (use.ID != repo.ID || len(settings.Upstreams) == 0)
		if local.provider == nil {
			starting := local.since.IsZero() || time.Since(local.since) < cloneGrace
			snapshot.Loading = snapshot.Loading || use.Indexed && local.failures == 0 && starting
			continue
		}
		open, err := StoredPulls(ctx, s.opts.DB, use.ID)
		if err != nil {
			return snapshot, err
		}
		ready[use.ID] = analysis.Clone{Repo: local.provider.WithResourceFiles(settings.History.ResourceFiles), Open: open}
	}
	snapshot.Ready.Own = ready[repo.ID]
	for _, name := range settings.Upstreams {
		// Ask GitHub each time, since no webhook says when an upstream stops being public.
		upstream, _, err := s.upstream(ctx, repo, name)
		if gh.Classify(err).Retry {
			snapshot.UpstreamErr, snapshot.partial, snapshot.stamp = err, true, ""
		}
		// Wait for an allowed upstream that is not yet listed, but not for a refused one.
		if upstream.ID != 0 && OnGitHubHost(s.opts.Server, upstream.CloneURL) {
			snapshot.partial = snapshot.partial || !slices.ContainsFunc(uses, func(use store.CloneUse) bool { return use.ID == upstream.ID })
		}
		if clone, ok := ready[upstream.ID]; ok {
			clone.FullName = upstream.FullName
			snapshot.Ready.Upstreams = append(snapshot.Ready.Upstreams, clone)
		}
	}
	return snapshot, nil
}

// mayUse checks the operator's allowed upstreams, which may have changed since the clone was listed.
func (s *Set) mayUse(use store.CloneUse) bool {
	return use.ID == use.RepoID || s.opts.Server.AllowsUpstream(use.FullName)
}
