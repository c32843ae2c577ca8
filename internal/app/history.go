package app

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// cloneGrace is how long after a start an existing comment waits for its links.
const cloneGrace = 2 * time.Minute

// knownHistory is what this replica's clones offer one repository at one moment.
type knownHistory struct {
	// own has no Provider until the repository's own clone is ready.
	own       history.Tracer
	upstreams history.Upstreams
	isModule  bool
	// stamp changes when there may be more to say. It is empty while a clone is behind.
	stamp string
	// partial reports that the open pull requests or a clone are still to come.
	partial bool
	// loading reports that history which comments may already show is missing for a moment.
	loading bool
	// fault is why an upstream was left out, if trying again may help.
	fault error
}

// about never waits for git.
func (c *clones) about(ctx context.Context, repo store.Repository, settings config.Settings) (knownHistory, error) {
	known := knownHistory{isModule: len(settings.Upstreams) > 0}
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
	ready := map[int64]history.Tracer{}
	for _, use := range uses {
		local := c.state(use.ID)
		known.partial = known.partial || !use.PullsListed && (use.ID != repo.ID || !known.isModule)
		if local.provider == nil {
			starting := local.since.IsZero() || time.Since(local.since) < cloneGrace
			known.loading = known.loading || use.Indexed && local.failures == 0 && starting
			continue
		}
		open, err := c.app.openPullsOf(ctx, use.ID)
		if err != nil {
			return known, err
		}
		ready[use.ID] = history.Tracer{Provider: local.provider.WithResourceFiles(settings.History.ResourceFiles), Open: open}
	}
	known.own = ready[repo.ID]
	for _, name := range settings.Upstreams {
		// Asked each time, since nothing tells us when an upstream stops being public.
		upstream, _, err := c.app.upstream(ctx, repo, name)
		if gh.Classify(err).Retry {
			known.fault, known.partial, known.stamp = err, true, ""
		}
		// One that is refused is not to be waited for.
		if upstream.ID != 0 && c.app.onGitHubHost(upstream.CloneURL) {
			known.partial = known.partial || !slices.ContainsFunc(uses, func(use store.CloneUse) bool { return use.ID == upstream.ID })
		}
		if tracer, ok := ready[upstream.ID]; ok {
			if tracer.Upstream = upstream.FullName; known.own.Provider != nil {
				tracer.Module = known.own.Provider.Module()
			}
			known.upstreams = append(known.upstreams, tracer)
		}
	}
	return known, nil
}

// mayUse applies the operator's limit, which may be newer than the plan.
func (a *App) mayUse(use store.CloneUse) bool {
	return use.ID == use.RepoID || a.config.AllowsUpstream(use.FullName)
}

// tracer is nil when there is no history to ask.
func (k knownHistory) tracer() triage.History {
	switch {
	case len(k.upstreams) > 0 && k.own.Provider != nil:
		return moduleHistory{k.own, k.upstreams}
	case len(k.upstreams) > 0:
		return k.upstreams
	case k.own.Provider != nil:
		return k.own
	}
	return nil
}

// moduleHistory traces a module's issues upstream, and finds its own pull requests in its own clone.
type moduleHistory struct {
	history.Tracer
	upstreams history.Upstreams
}

func (m moduleHistory) Trace(ctx context.Context, reading triage.Reading, duplicates []triage.Match, at time.Time) (triage.Trace, error) {
	return m.upstreams.Trace(ctx, reading, duplicates, at)
}
