package history

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/triage"
)

// Upstreams answers for a module from whichever of its providers an issue is about.
type Upstreams []Tracer

var _ triage.History = Upstreams{}

// Trace asks the provider of the first resource, or else the one that it names.
func (u Upstreams) Trace(ctx context.Context, reading triage.Reading, _ []triage.Match, at time.Time) (triage.Trace, error) {
	for _, typ := range slices.Concat(reading.Facts.Resources, []string{reading.Facts.Provider}) {
		for _, t := range u {
			if t.Provider.index.Load().mayHave(subject{typ: typ}) {
				return t.Trace(ctx, reading, nil, at)
			}
		}
	}
	return triage.Trace{}, nil
}

// FixOf finds nothing, since a module's numbers mean nothing upstream.
func (Upstreams) FixOf(context.Context, int, time.Time) (triage.Pull, bool, error) {
	return triage.Pull{}, false, nil
}

// Merged finds nothing, since a module's numbers mean nothing upstream.
func (Upstreams) Merged(context.Context, int, time.Time) (triage.Pull, bool, error) {
	return triage.Pull{}, false, nil
}
