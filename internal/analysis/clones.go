package analysis

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/fixes"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/lookup"
	"github.com/tftriage/tftriage/triage"
)

// Clone is an indexed git repository.
type Clone struct {
	Repo *history.Repository
	// Open are its open pull requests.
	Open []fixes.OpenPull
	// FullName is OWNER/NAME. Only an upstream needs one.
	FullName string
}

// Clones are the git repositories that can answer for one repository's issues.
type Clones struct {
	// Own is the repository itself, a provider or a module. Its Repo may be nil.
	Own Clone
	// Upstreams are a module's providers.
	Upstreams []Clone
}

func (c Clones) empty() bool { return c.Own.Repo == nil && len(c.Upstreams) == 0 }

// Providers lists the clones that hold a provider's code.
func (c Clones) Providers() []Clone {
	if len(c.Upstreams) == 0 && c.Own.Repo != nil && c.Own.Repo.IsProvider() {
		return []Clone{c.Own}
	}
	return c.Upstreams
}

// upstreamFor picks the provider of the issue's first resource, or else the one that it
// names. It returns the zero Clone if there is none.
func (c Clones) upstreamFor(reading triage.Reading) Clone {
	for _, name := range slices.Concat(reading.Facts.Resources, []string{reading.Facts.Provider}) {
		if i := slices.IndexFunc(c.Upstreams, func(u Clone) bool { return u.Repo.MayHave(name) }); i >= 0 {
			return c.Upstreams[i]
		}
	}
	return Clone{}
}

// Lookup makes Clones a triage.Source.
func (c Clones) Lookup(ctx context.Context, reading triage.Reading, at time.Time) (triage.Lookup, error) {
	if len(c.Upstreams) == 0 && len(c.Providers()) == 1 {
		return lookup.Source{Provider: c.Own.Repo}.Lookup(ctx, reading, at)
	}
	upstream := c.upstreamFor(reading)
	return lookup.Source{Provider: upstream.Repo, Upstream: upstream.FullName, Module: c.Own.Repo}.Lookup(ctx, reading, at)
}

// Trace makes Clones a triage.History, with FixOf and Merged. A module's issue is traced in
// its own clone and in its provider's.
func (c Clones) Trace(ctx context.Context, reading triage.Reading, duplicates []triage.Match, at time.Time) (triage.Trace, error) {
	var own triage.Trace
	var err error
	if c.Own.Repo != nil {
		own, err = c.tracer().Trace(ctx, reading, duplicates, at)
	}
	upstream := c.upstreamFor(reading)
	if upstream.Repo == nil || err != nil {
		return own, err
	}
	trace, err := fixes.Tracer{Repo: upstream.Repo, Upstream: upstream.FullName, Open: upstream.Open}.Trace(ctx, reading, nil, at)
	trace.Pulls = slices.Concat(own.Pulls, trace.Pulls)
	return trace, err
}

// FixOf looks in the repository's own clone only, since an upstream numbers its issues
// separately.
func (c Clones) FixOf(ctx context.Context, issue int, at time.Time) (triage.Pull, bool, error) {
	if c.Own.Repo == nil {
		return triage.Pull{}, false, nil
	}
	return c.tracer().FixOf(ctx, issue, at)
}

// Merged asks the repository's own clone, like FixOf.
func (c Clones) Merged(ctx context.Context, pull int, at time.Time) (triage.Pull, bool, error) {
	if c.Own.Repo == nil {
		return triage.Pull{}, false, nil
	}
	return c.tracer().Merged(ctx, pull, at)
}

func (c Clones) tracer() fixes.Tracer {
	return fixes.Tracer{Repo: c.Own.Repo, Open: c.Own.Open}
}
