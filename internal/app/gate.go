package app

import (
	"context"

	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/store"
)

// newGate connects the write gate to the App's pacing, job origins and metrics.
func (a *App) newGate() *issuesync.Gate {
	return &issuesync.Gate{
		DB: a.store, Log: a.log, ReadOnly: a.config.ReadOnly, AwaitTurn: a.awaitTurn, Logged: a.metrics.countAction,
		Origin: func(ctx context.Context) (trigger, delivery string) {
			o := originOf(ctx)
			return o.Trigger, o.Delivery
		},
	}
}

// record adds to the action log.
func (a *App) record(ctx context.Context, action store.Action) { a.gate.Record(ctx, action) }
