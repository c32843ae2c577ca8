package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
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

// stamp names a repository's clones and counts what they know, as "IDS:COUNT". It is
// empty if one is behind on this replica.
func (c *clones) stamp(uses []store.CloneUse) string {
	var ids []int64
	count := 0
	for _, use := range uses {
		if !c.app.mayUse(use) {
			continue
		}
		local := c.state(use.ID)
		if local.provider == nil || local.fetched < use.Revision {
			return ""
		}
		ids, count = append(ids, use.ID), count+local.provider.ReleaseCount()
		if use.PullsListed {
			count++
		}
	}
	if ids == nil {
		return ""
	}
	return fmt.Sprintf("%d:%d", ids, count)
}

// isAhead reports whether a stamp may have more to say than an earlier one. Replicas
// fetch at different times, and one that knows less must not undo another's work.
func isAhead(stamp, earlier string) bool {
	ids, count := readStamp(stamp)
	earlierIDs, earlierCount := readStamp(earlier)
	return stamp != "" && (ids != earlierIDs || count > earlierCount)
}

func readStamp(stamp string) (ids string, count int) {
	ids, digits, _ := strings.Cut(stamp, ":")
	count, _ = strconv.Atoi(digits) // An empty stamp counts nothing.
	return ids, count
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

// await has an issue triaged again when history can add to its report: once a
// clone is ready, or once what is merged or open has had a release to ship in. A
// closed issue waits only for its fix, and a locked one takes no edit.
func (c *clones) await(ctx context.Context, t *thread, known knownHistory, report triage.Report) error {
	key, closed := t.key(), t.issue.Closed
	unshipped := slices.ContainsFunc(report.Pulls, func(p triage.Pull) bool {
		return p.Release == "" && (p.Relation == triage.Fix || !closed && p.Relation != triage.Background)
	}) || !closed && slices.ContainsFunc(report.Duplicates, func(m triage.Match) bool { return m.FixedBy != 0 && m.FixedIn == "" })
	if t.issue.Locked || !known.partial && !unshipped {
		return c.app.store.EndHistoryWait(ctx, key)
	}
	return c.app.store.AwaitHistory(ctx, key, known.stamp)
}

// triageAgain ends the waits of issues on which this replica has more to say.
func (c *clones) triageAgain(ctx context.Context, uses []store.CloneUse) error {
	ctx = withOrigin(ctx, origin{Trigger: "history changed"})
	waits, err := c.app.store.HistoryWaits(ctx)
	for _, wait := range waits {
		ours := slices.DeleteFunc(slices.Clone(uses), func(use store.CloneUse) bool { return use.RepoID != wait.RepoID })
		if !isAhead(c.stamp(ours), wait.Stamp) {
			continue
		}
		err = errors.Join(err, c.app.store.InTx(ctx, func(tx *store.Tx) error {
			numbers, err := tx.TakeHistoryWaits(ctx, wait, triageBatch)
			if err != nil {
				return err
			}
			return c.app.requestTriages(ctx, tx, wait.RepoID, numbers)
		}))
	}
	return err
}

// story answers `/triage history`, newest first, or says in Markdown why it cannot.
func (c *clones) story(ctx context.Context, repo store.Repository, settings config.Settings, text string) (pulls []triage.Pull, refusal string, err error) {
	name, malformed := history.ParseName(text)
	switch {
	case !usesHistory(settings):
		return nil, "History is switched off in this repository's settings.", nil
	case malformed != nil:
		return nil, "Name a resource type and perhaps an attribute, such as `acme_dns_record.ttl`.", nil //nolint:nilerr // The refusal is the answer.
	}
	known, err := c.about(ctx, repo, settings)
	if err := cmp.Or(err, known.fault); err != nil {
		return nil, "", err
	}
	tracers := known.upstreams
	if !known.isModule && known.own.Provider != nil {
		tracers = history.Upstreams{known.own}
	}
	refusal = "The provider's history is not ready yet."
	for _, tracer := range tracers {
		entries, err := tracer.Provider.Story(ctx, name, time.Now())
		if notFound, ok := errors.AsType[*history.NotFoundError](err); ok {
			refusal = "No history: " + notFound.Error() + "."
			continue
		}
		if err != nil && ctx.Err() == nil {
			c.app.log.WarnContext(ctx, "reading history failed", "error", err)
			return nil, "The provider's history could not be read just now.", nil
		}
		pulls = history.Pulls(entries)
		for i := range pulls {
			pulls[i].Repo = tracer.Upstream
		}
		return pulls, "", err
	}
	return nil, refusal, nil
}
