package app

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"
)

const (
	// Keep a delivery's GUID for longer than GitHub lists it, or recovery would take it for a
	// missed one.
	deliveryRetention = 2 * redeliveryWindow
	actionRetention   = 90 * 24 * time.Hour
)

type pruneArgs struct{}

func (pruneArgs) Kind() string { return "prune" }

func (a *App) pruneUnit() unit {
	return unit{
		workers:  func(workers *river.Workers) { river.AddWorker(workers, river.WorkFunc(a.workOnPrune)) },
		periodic: []*river.PeriodicJob{every(time.Hour, pruneArgs{})},
	}
}

func (a *App) workOnPrune(ctx context.Context, _ *river.Job[pruneArgs]) error {
	return errors.Join(
		a.store.PruneDeliveries(ctx, time.Now().Add(-deliveryRetention)),
		a.store.PruneActions(ctx, time.Now().Add(-actionRetention)),
	)
}
