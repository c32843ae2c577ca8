package workflow

import (
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

func TestADigestOfAFutureWeekIsNotBelieved(t *testing.T) {
	db, err := store.Open(t.Context(), storetest.SQLite(t))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.AddRepository(t.Context(), store.Repository{ID: 7, Owner: "acme", Name: "dns"}); err != nil {
		t.Fatal(err)
	}
	posted := time.Date(2026, 3, 9, 0, 0, 0, 0, time.UTC)
	for issue, name := range map[int]string{12: "digest-2026-03-09", 13: "digest-9999-01-01"} {
		c := gh.Comment{ID: int64(issue), Issue: issue, Author: actions, CreatedAt: posted, Body: Header(nil) + reconcile.WithMarker(name, "Text")}
		if err := Record(t.Context(), db, 7, c); err != nil {
			t.Fatal(err)
		}
	}
	if state, err := db.DigestState(t.Context(), 7); err != nil || state.Issue != 12 || !state.WeekEnd.Equal(posted) {
		t.Errorf("got %+v, %v", state, err)
	}
}
