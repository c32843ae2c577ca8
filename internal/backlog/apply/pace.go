package apply

import (
	"context"
	"fmt"
	"time"
)

// writesPerRow counts the comment and the close.
const writesPerRow = 2

// Pace keeps a run under GitHub's limits on creating content. Zero lifts either.
type Pace struct {
	Interval time.Duration
	PerHour  int
}

// Estimate says how long the pace makes so many rows take.
func (p Pace) Estimate(rows int) time.Duration {
	if p.PerHour == 0 || rows == 0 {
		return time.Duration(rows*writesPerRow) * p.Interval
	}
	hourly := max(p.PerHour/writesPerRow, 1)
	fullHours := (rows - 1) / hourly
	rest := time.Duration((rows-fullHours*hourly)*writesPerRow) * p.Interval
	return max(time.Duration(fullHours)*time.Hour+rest, time.Duration(rows*writesPerRow)*p.Interval)
}

// awaitAllowance waits until the last hour has room for one row's writes.
func (r *run) awaitAllowance(ctx context.Context) error {
	blocking := len(r.log.sent) - max(r.Pace.PerHour-writesPerRow, 0) - 1
	if !r.Write || r.Pace.PerHour == 0 || blocking < 0 {
		return nil
	}
	wait := time.Until(r.log.sent[blocking].Add(time.Hour))
	if wait > 10*time.Second {
		r.Progress.Waiting(wait, fmt.Errorf("the limit of %d writes an hour is reached", r.Pace.PerHour))
	}
	return sleep(ctx, wait)
}

// beginWrite waits out the interval since the last write, and logs the next.
func (r *run) beginWrite(ctx context.Context, e entry) error {
	if n := len(r.log.sent); n > 0 {
		if err := sleep(ctx, min(r.Pace.Interval, time.Until(r.log.sent[n-1].Add(r.Pace.Interval)))); err != nil {
			return err
		}
	}
	return r.log.add(e)
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err()
}
