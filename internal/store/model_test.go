package store_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

func TestModelAnswersBelongToOneRepository(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		storetest.AddRepository(t, s, 1, "one")
		storetest.AddRepository(t, s, 2, "two")
		expect := func(repoID int64, want string) {
			t.Helper()
			if got, err := s.ModelAnswers(repoID).Answer(t.Context(), "q"); got != want || err != nil {
				t.Errorf("repository %d: got %q, %v; want %q", repoID, got, err, want)
			}
		}
		for _, answer := range []string{"none", "crash"} {
			if err := s.ModelAnswers(1).SaveAnswer(t.Context(), "q", answer); err != nil {
				t.Fatal(err)
			}
			expect(1, answer)
		}
		expect(2, "")
		if err := s.DeleteRepository(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		expect(1, "")
	})
}

func TestConcurrentReservationsStayWithinTheDaysTokens(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		const monday, tuesday, limit = "2026-03-02", "2026-03-03", 1000
		granted := func(day string, tokens int) int32 {
			var count atomic.Int32
			var group sync.WaitGroup
			for range 16 {
				group.Go(func() {
					if ok, err := s.ReserveTokens(t.Context(), day, tokens, limit); err != nil {
						t.Error(err)
					} else if ok {
						count.Add(1)
					}
				})
			}
			group.Wait()
			return count.Load()
		}
		if tooLarge, fitting := granted(monday, limit+1), granted(monday, 300); tooLarge != 0 || fitting != 3 {
			t.Errorf("granted %d that were too large, and %d of 300", tooLarge, fitting)
		}
		if err := s.CorrectTokens(t.Context(), monday, -200); err != nil {
			t.Fatal(err)
		}
		if corrected, nextDay := granted(monday, 300), granted(tuesday, 300); corrected != 1 || nextDay != 3 {
			t.Errorf("granted %d after a correction, and %d on the next day", corrected, nextDay)
		}
	})
}
