package store_test

import (
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

var noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func TestLeases(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, key := t.Context(), store.IssueKey{RepoID: storetest.AddRepository(t, s, 1<<40, "widgets").ID, Number: 7}
		touch := func(opening bool) {
			check(t, s.InTx(ctx, func(tx *store.Tx) error { return tx.TouchIssue(ctx, key, opening) }))
		}
		take := func(job int64, now time.Time, want error) store.Lease {
			t.Helper()
			lease, err := s.TakeLease(ctx, key, job, now, now.Add(time.Minute))
			if !errors.Is(err, want) {
				t.Fatalf("job %d got %v, want %v", job, err, want)
			}
			return lease
		}

		take(1, noon, store.ErrUpToDate)
		touch(true)
		killed := take(1, noon, nil)
		take(2, noon, store.ErrLeaseHeld)
		rerun := take(1, noon, nil)
		if err := s.SaveLease(ctx, killed); !errors.Is(err, store.ErrLeaseHeld) {
			t.Errorf("a lease that has passed on was saved: %v", err)
		}

		touch(false)
		rerun.Eligibility = reconcile.Invited
		check(t, s.ReleaseLease(ctx, rerun, true))
		if again := take(2, noon, nil); !again.SeenOpening || again.Eligibility != reconcile.Invited {
			t.Errorf("after an event in mid-job: %+v", again)
		}
		check(t, s.ReleaseLease(ctx, take(3, noon.Add(time.Minute), nil), false))
		if due, err := s.Backlog(ctx, key.RepoID, 10); due != 1 || err != nil {
			t.Errorf("after a failure the backlog is %d, %v", due, err)
		}
		check(t, s.ReleaseLease(ctx, take(4, noon, nil), true))
		take(5, noon, store.ErrUpToDate)
	})
}

func TestWritesArePacedAcrossCallers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		pace := store.Pace{Interval: time.Second, PerHour: 3}
		var winners atomic.Int32
		var callers errgroup.Group
		for range 8 {
			callers.Go(func() error {
				delay, err := s.TakeWriteTurn(t.Context(), 1, pace, noon)
				if delay == 0 {
					winners.Add(1)
				}
				return err
			})
		}
		check(t, callers.Wait())
		if winners.Load() != 1 {
			t.Errorf("%d callers got the same turn", winners.Load())
		}

		check(t, s.PauseInstallation(t.Context(), 3, noon.Add(time.Minute)))
		check(t, s.PauseInstallation(t.Context(), 3, noon.Add(time.Second)))
		for _, turn := range []struct {
			installation int64
			after, want  time.Duration
		}{
			{1, 400 * time.Millisecond, 600 * time.Millisecond},
			{1, time.Second, 0},
			{1, time.Minute, 0},
			{1, 10 * time.Minute, 50 * time.Minute},
			{2, 10 * time.Minute, 0},
			{1, time.Hour, 0},
			{3, 0, time.Minute},
		} {
			got, err := s.TakeWriteTurn(t.Context(), turn.installation, pace, noon.Add(turn.after))
			if got != turn.want || err != nil {
				t.Errorf("%+v: got %v, %v", turn, got, err)
			}
		}
	})
}

func TestARepositoryKeepsItsRecordsUntilDeleted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, repo := t.Context(), storetest.AddRepository(t, s, 1<<40, "widgets")
		for i, evidence := range []string{"first", "second", "nul\x00"} {
			check(t, s.LogAction(ctx, store.Action{At: noon.Add(time.Duration(i)), RepoID: repo.ID, Number: 7, Evidence: evidence}))
		}
		repo.Name, repo.InstalledAt = "gadgets", noon
		check(t, errors.Join(s.ConfirmRepository(ctx, repo), s.ConfirmRepository(ctx, repo)))
		if got, err := s.RepositoryNamed(ctx, "Acme/Gadgets"); err != nil || got.SettingsRevision != 1 || !got.InstalledAt.IsZero() {
			t.Errorf("after a rename: %+v, %v", got, err)
		}
		got, err := s.Actions(ctx, store.ActionFilter{RepoID: repo.ID, Number: 7, Since: noon, Limit: 2})
		if err != nil || len(got) != 2 || got[0].Evidence != "second" || got[0].Repo != "acme/gadgets" {
			t.Errorf("the newest two actions: %+v, %v", got, err)
		}

		check(t, s.DeleteRepository(ctx, repo.ID))
		check(t, s.LogAction(ctx, store.Action{At: noon, RepoID: repo.ID}))
		check(t, s.LogAction(ctx, store.Action{At: noon, Kind: "job"}))
		if got, err := s.Actions(ctx, store.ActionFilter{}); err != nil || len(got) != 1 || got[0].Kind != "job" {
			t.Errorf("after the deletion: %+v, %v", got, err)
		}
	})
}
