package app

import (
	"cmp"
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/store"
)

// A job holds its worker through a short wait for its turn to write. For a longer
// one it is snoozed, and starts over with what is true by then.
const (
	longestSleep    = 2 * time.Second
	longestLockWait = 30 * time.Second
)

func (a *App) pace() store.Pace {
	return store.Pace{Interval: a.config.WriteInterval, PerHour: a.config.WritesPerHour}
}

// awaitTurn returns nil when an installation may make one write.
func (a *App) awaitTurn(ctx context.Context, installation int64) error {
	// Turns are not reserved ahead, since a crash would waste them. The lock keeps
	// this replica's waiting jobs in order.
	waiting, cancel := context.WithTimeout(ctx, longestLockWait)
	defer cancel()
	unlock, err := a.writers.lock(waiting, installation)
	if err != nil {
		return cmp.Or(ctx.Err(), river.JobSnooze(longestSleep))
	}
	defer unlock()
	for {
		delay, err := a.store.TakeWriteTurn(ctx, installation, a.pace(), time.Now())
		if err != nil || delay == 0 {
			return err
		}
		if delay > longestSleep {
			return river.JobSnooze(delay)
		}
		if !sleep(ctx, delay) {
			return ctx.Err()
		}
	}
}

// snoozeUntilWritable keeps a job from spending quota on reads when its write would
// have to wait long anyway.
func (a *App) snoozeUntilWritable(ctx context.Context, installation int64) error {
	delay, err := a.store.WriteDelay(ctx, installation, a.pace(), time.Now())
	if err == nil && delay > longestSleep {
		return river.JobSnooze(delay)
	}
	return err
}
