package app

import (
	"context"
	"errors"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	// recoveryQueue has one worker, so that deliveries are asked for in order.
	recoveryQueue = "recovery"
	// recoveryTurn is how long one of these jobs runs before it snoozes, so that a shutdown need not wait.
	recoveryTurn = 5 * time.Second
	// redeliveryWindow is Enterprise Server's. github.com keeps three days.
	redeliveryWindow = 7 * 24 * time.Hour
	// searchOverlap is read again in each pass, since an attempt can be listed late.
	searchOverlap = 10 * time.Minute
	// maxRedeliveries requests for one delivery span nearly three days at the default first delay.
	maxRedeliveries      = 12
	longestRedeliveryGap = 12 * time.Hour
)

// recoveryUnit gets the deliveries that the App missed, which GitHub never repeats
// on its own. One job finds them in GitHub's list, and another asks for each.
func (a *App) recoveryUnit() unit {
	u := unit{
		queues: map[string]river.QueueConfig{recoveryQueue: {MaxWorkers: 1}},
		workers: func(workers *river.Workers) {
			river.AddWorker(workers, river.WorkFunc(a.workOnFindMissed))
			river.AddWorker(workers, river.WorkFunc(a.workOnRedeliver))
		},
	}
	if a.config.RecoveryInterval > 0 {
		u.periodic = append(u.periodic, every(a.config.RecoveryInterval, findMissedArgs{}))
	}
	return u
}

type findMissedArgs struct{}

func (findMissedArgs) Kind() string { return "find_missed" }

func (findMissedArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: recoveryQueue, UniqueOpts: oneAtATime}
}

// workOnFindMissed only logs an error. The next scheduled run resumes at the same page,
// and would be dropped as a duplicate while this one waited for a retry.
func (a *App) workOnFindMissed(ctx context.Context, _ *river.Job[findMissedArgs]) error {
	for started := time.Now(); time.Since(started) < recoveryTurn; {
		last, err := a.searchPage(ctx)
		if err != nil {
			a.log.WarnContext(ctx, "looking for missed deliveries failed", "error", err)
		}
		if last || err != nil {
			return nil //nolint:nilerr // The next tick goes on, as said above.
		}
	}
	return river.JobSnooze(0)
}

// searchPage notes what one page shows to be missed, together with the search's progress.
func (a *App) searchPage(ctx context.Context) (last bool, err error) {
	search, err := a.store.DeliverySearch(ctx, time.Now())
	if err != nil {
		return false, err
	}
	page, err := a.github.Deliveries(ctx, search.NextPage)
	if err != nil {
		if !gh.Classify(err).Retry { // The cursor may have expired.
			err = errors.Join(err, a.store.SaveDeliverySearch(ctx, store.DeliverySearch{ReadUntil: search.ReadUntil}))
		}
		return false, err
	}
	stored, err := a.storedDeliveries(ctx, page.Items)
	if err != nil {
		return false, err
	}
	last = page.Next == ""
	err = a.store.InTx(ctx, func(tx *store.Tx) error {
		for _, attempt := range page.Items {
			if attempt.At.Before(search.ReadUntil.Add(-searchOverlap)) || time.Since(attempt.At) > redeliveryWindow {
				last = true
				continue
			}
			if attempt.At.After(search.PassNewest) {
				search.PassNewest = attempt.At
			}
			if slices.Contains(stored, attempt.GUID) {
				continue
			}
			if err := noteAttempt(ctx, tx, attempt, search.BeganAt); err != nil {
				return err
			}
		}
		if search.NextPage = page.Next; !last {
			return tx.SaveDeliverySearch(ctx, search)
		}
		return a.finishPass(ctx, tx, search)
	})
	return last, err
}

// storedDeliveries asks once for a whole page, since deliveries wait for the database meanwhile.
func (a *App) storedDeliveries(ctx context.Context, attempts []gh.Delivery) ([]string, error) {
	guids := make([]string, len(attempts))
	for i, attempt := range attempts {
		guids[i] = attempt.GUID
	}
	return a.store.StoredDeliveries(ctx, guids)
}

// noteAttempt marks a delivery that the database lacks for redelivery, if that can help.
func noteAttempt(ctx context.Context, tx *store.Tx, attempt gh.Delivery, began time.Time) error {
	switch status := attempt.StatusCode; {
	case status == http.StatusAccepted && attempt.At.After(began):
		// Accepted but not stored: the database was restored from a backup. Those from
		// before the search began went to another database.
		return tx.NoteMissedDelivery(ctx, attempt.GUID, attempt.ID, attempt.At, false)
	case status/100 == 2, status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge:
		return nil // The answer would be the same.
	}
	return tx.NoteMissedDelivery(ctx, attempt.GUID, attempt.ID, attempt.At, true)
}

func (a *App) finishPass(ctx context.Context, tx *store.Tx, search store.DeliverySearch) error {
	next := store.DeliverySearch{ReadUntil: search.ReadUntil}
	if search.PassNewest.After(next.ReadUntil) {
		next.ReadUntil = search.PassNewest
	}
	if err := tx.SaveDeliverySearch(ctx, next); err != nil {
		return err
	}
	_, err := tx.NextMissedDelivery(ctx, time.Now(), maxRedeliveries)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	return a.enqueue(ctx, tx, redeliverArgs{}, river.InsertOpts{Queue: recoveryQueue, UniqueOpts: oneAtATime})
}

type redeliverArgs struct{}

func (redeliverArgs) Kind() string { return "redeliver" }

// workOnRedeliver goes oldest first, so that commands keep their order. Each request
// is a write like any other: paced, logged, and withheld when the App is read-only.
func (a *App) workOnRedeliver(ctx context.Context, _ *river.Job[redeliverArgs]) error {
	for started, asked := time.Now(), 0; time.Since(started) < recoveryTurn; asked++ {
		missed, err := a.store.NextMissedDelivery(ctx, time.Now(), maxRedeliveries)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err == nil {
			err = a.redeliver(ctx, missed)
		}
		if err != nil && asked > 0 {
			// Use one of the job's attempts only if no request got through.
			return river.JobSnooze(a.config.RetryDelay)
		}
		if err != nil {
			return err
		}
	}
	return river.JobSnooze(0)
}

func (a *App) redeliver(ctx context.Context, missed store.MissedDelivery) error {
	ctx = withOrigin(ctx, origin{Delivery: missed.GUID, Trigger: "missed delivery"})
	_, err := a.gate.Write(ctx, issuesync.Target{}, issuesync.Change{Kind: "redeliver", Evidence: "delivery " + missed.GUID}, func(ctx context.Context) error {
		return a.github.Redeliver(ctx, missed.AttemptID)
	})
	if err != nil {
		return err
	}
	gap := min(float64(a.config.RetryDelay)*math.Pow(4, float64(missed.Asks+1)), float64(longestRedeliveryGap))
	return a.store.NoteRedelivery(ctx, missed.GUID, time.Now().Add(time.Duration(gap)))
}
