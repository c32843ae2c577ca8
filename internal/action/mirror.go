package action

import (
	"context"
	"errors"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/workflow"
)

// readRecent catches up with the cache's age in a few requests, or without a cache reads
// the newest issues.
func (r *run) readRecent(ctx context.Context) error {
	now := time.Now()
	if err := r.repo.Mirror.ReadRecent(ctx, r.cache.ReadAt); err != nil {
		return err
	}
	r.cache.ReadAt = now
	return r.db.ExpireLabels(ctx, r.remote.ID, now.Add(-time.Millisecond))
}

// catchUp reports whether the import has ended, in this run or an earlier one.
func (r *run) catchUp(ctx context.Context, budget *budget) (imported bool, _ error) {
	m := r.repo.Mirror
	err := r.retry(ctx, func(ctx context.Context) error {
		_, err := m.CatchUp(ctx, budget.spend)
		return err
	})
	if err != nil {
		_, err = m.SkipEvents(ctx, err)
	}
	state, stateErr := r.db.Mirror(ctx, r.remote.ID)
	return state.Imported, errors.Join(err, stateErr)
}

// noteMarked is given each comment with a tftriage marker that a list brings.
func (r *run) noteMarked(ctx context.Context, c gh.Comment) error {
	r.noteApp(c)
	r.noteLink(c)
	return workflow.Record(ctx, r.db, r.remote.ID, c)
}
