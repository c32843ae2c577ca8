package app

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	digestQueue = "digests"
	// digestTick is how late after its hour a digest may start.
	digestTick = 5 * time.Minute
	// minDigestGap keeps a change of the day or hour from giving two digests in a week.
	minDigestGap = 6 * 24 * time.Hour
)

type digestTickArgs struct{}

func (digestTickArgs) Kind() string { return "digest_schedule" }

func (a *App) digestUnit() unit {
	return unit{
		queues: map[string]river.QueueConfig{digestQueue: {MaxWorkers: 1}},
		workers: func(workers *river.Workers) {
			river.AddWorker(workers, &digestWorker{app: a})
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
		return tx.UpdateDigestState(ctx, repo.ID, func(state *store.DigestState) error {
			switch {
			case !wantsWeeklyDigest(settings):
				state.EnabledAt = time.Time{}
			case state.EnabledAt.IsZero():
				state.EnabledAt = now
			case week.End.After(state.EnabledAt) && week.End.After(state.WeekEnd.Add(minDigestGap)):
				state.WeekEnd = week.End
				args := digestArgs{RepoID: repo.ID, Name: "digest-" + week.End.Format(time.DateOnly), Start: week.Start, End: week.End}
				return a.enqueue(ctx, tx, args, river.InsertOpts{Queue: digestQueue})
			}
			return nil
		})
	})
}

func wantsWeeklyDigest(settings config.Settings) bool {
	return settings.Digest.Enabled && (settings.Mode == config.Live || settings.Mode == config.Shadow)
}

// requestDigest asks for a digest of the last seven days, for the command in a comment.
func (a *App) requestDigest(ctx context.Context, tx *store.Tx, repo store.Repository, commentID int64) error {
	week := digest.WeekEnding(time.Now())
	args := digestArgs{RepoID: repo.ID, Name: "digest-for-" + strconv.FormatInt(commentID, 10), Start: week.Start, End: week.End, Asked: true}
	return a.enqueue(ctx, tx, args, river.InsertOpts{Queue: digestQueue})
}
