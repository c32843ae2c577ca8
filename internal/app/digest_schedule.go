package app

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/digestpost"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	digestQueue = "digests"
	// digestTick is how late after its hour a digest may start, and how late after a fetch a fix is announced.
	digestTick = 5 * time.Minute
)

type digestTickArgs struct{}

func (digestTickArgs) Kind() string { return "digest_schedule" }

func (a *App) digestUnit() unit {
	return unit{
		queues: map[string]river.QueueConfig{digestQueue: {MaxWorkers: 1}},
		workers: func(workers *river.Workers) {
			river.AddWorker(workers, &digestWorker{app: a})
			river.AddWorker(workers, &alertWorker{app: a, checked: map[int64]time.Time{}})
			river.AddWorker(workers, &announceWorker{app: a})
			river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[digestTickArgs]) error {
				a.scheduleDigests(ctx, time.Now())
				return nil
			}))
		},
		periodic: []*river.PeriodicJob{every(digestTick, digestTickArgs{})},
	}
}

// scheduleDigests gives each due digest its job. What fails is tried at the next tick.
func (a *App) scheduleDigests(ctx context.Context, now time.Time) {
	repos, err := a.servedRepositories(ctx)
	for _, repo := range repos {
		if !repo.Archived {
			err = errors.Join(err, a.scheduleDigest(ctx, repo, now))
		}
	}
	if err != nil {
		a.log.WarnContext(ctx, "scheduling digests failed", "error", err)
	}
}

// scheduleDigest looks only at the last week that has ended, so that downtime of any
// length gives one late digest. A week that ended before the digest was switched on gives none.
func (a *App) scheduleDigest(ctx context.Context, repo store.Repository, now time.Time) error {
	// A push renews them anyway, and asking at every tick would use up a large installation's quota.
	settings, err := a.settings.readSince(ctx, repo, time.Now().Add(-3*time.Hour))
	if err != nil {
		return err
	}
	week := digest.LastWeek(settings.Digest, now)
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		if digestpost.AnnouncesFixes(settings) {
			if err := a.enqueue(ctx, tx, announceArgs{RepoID: repo.ID}, river.InsertOpts{Queue: digestQueue, UniqueOpts: oneAtATime}); err != nil {
				return err
			}
		}
		return tx.UpdateDigestState(ctx, repo.ID, func(state *store.DigestState) error {
			switch {
			case !digestpost.Enabled(settings):
				state.EnabledAt = time.Time{}
			case state.EnabledAt.IsZero():
				state.EnabledAt = now
			case digestpost.Due(*state, week):
				state.WeekEnd = week.End
				args := digestArgs{RepoID: repo.ID, Request: digestpost.Weekly(week)}
				return a.enqueue(ctx, tx, args, river.InsertOpts{Queue: digestQueue})
			}
			return nil
		})
	})
}

// requestDigest asks for a digest of the last seven days, for the command in a comment.
func (a *App) requestDigest(ctx context.Context, tx *store.Tx, repo store.Repository, commentID int64) error {
	args := digestArgs{RepoID: repo.ID, Request: digestpost.Asked(commentID, time.Now())}
	return a.enqueue(ctx, tx, args, river.InsertOpts{Queue: digestQueue})
}
