package app

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// cloneGrace is how long after a start an existing comment waits for its links.
const cloneGrace = 2 * time.Minute

// knownHistory is what this replica's clones offer one repository at one moment.
type knownHistory struct {
	// clones holds those that are ready.
	clones analysis.Clones
	// stamp changes when there may be more to say. It is empty while a clone is behind.
	stamp string
	// partial reports that the open pull requests or a clone are still to come.
	partial bool
	// loading reports that history which comments may already show is missing for a moment.
	loading bool
	// upstreamErr is why an upstream was left out, if trying again may help.
	upstreamErr error
}

// about never waits for git.
func (c *clones) about(ctx context.Context, repo store.Repository, settings config.Settings) (knownHistory, error) {
	var known knownHistory
	if !usesHistory(settings) {
		return known, nil
	}
	uses, err := c.app.store.CloneUses(ctx, repo.ID)
	if err != nil {
		return known, err
	}
	known.stamp = c.stamp(uses)
	known.partial = known.stamp == ""
	uses = slices.DeleteFunc(uses, func(use store.CloneUse) bool { return !c.app.mayUse(use) })
	ready := map[int64]analysis.Clone{}
	for _, use := range uses {
		local := c.state(use.ID)
		known.partial = known.partial || !use.PullsListed && (use.ID != repo.ID || len(settings.Upstreams) == 0)
		if local.provider == nil {
			starting := local.since.IsZero() || time.Since(local.since) < cloneGrace
			known.loading = known.loading || use.Indexed && local.failures == 0 && starting
			continue
		}
		open, err := c.app.openPullsOf(ctx, use.ID)
		if err != nil {
			return known, err
		}
		ready[use.ID] = analysis.Clone{Repo: local.provider.WithResourceFiles(settings.History.ResourceFiles), Open: open}
	}
	known.clones.Own = ready[repo.ID]
	for _, name := range settings.Upstreams {
		// Asked each time, since nothing tells us when an upstream stops being public.
		upstream, _, err := c.app.upstream(ctx, repo, name)
		if gh.Classify(err).Retry {
			known.upstreamErr, known.partial, known.stamp = err, true, ""
		}
		// One that is refused is not to be waited for.
		if upstream.ID != 0 && c.app.onGitHubHost(upstream.CloneURL) {
			known.partial = known.partial || !slices.ContainsFunc(uses, func(use store.CloneUse) bool { return use.ID == upstream.ID })
		}
		if clone, ok := ready[upstream.ID]; ok {
			clone.FullName = upstream.FullName
			known.clones.Upstreams = append(known.clones.Upstreams, clone)
		}
	}
	return known, nil
}

// mayUse applies the operator's limit, which may be newer than the plan.
func (a *App) mayUse(use store.CloneUse) bool {
	return use.ID == use.RepoID || a.config.AllowsUpstream(use.FullName)
}
