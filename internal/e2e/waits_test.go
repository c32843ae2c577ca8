package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
)

// eventually waits for a condition: long enough for a loaded machine, and yet so that a
// stuck test fails with its logs before `go test` gives up on them all.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	patience, longestPause := 5*time.Minute, 250*time.Millisecond
	if _, measuring := t.(*testing.B); measuring {
		patience, longestPause = 10*time.Minute, 15*time.Millisecond
	}
	for began := time.Now(); !holds(); {
		waited := time.Since(began)
		if waited > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
		// A check costs a query or a process, so a long wait checks less often.
		time.Sleep(min(15*time.Millisecond+waited/8, longestPause))
	}
}

// settle waits until every issue that the App has heard of is up to date. After
// that, what it has not written it will not write, unless an import has yet to end:
// a test that counts writes begins with install.
func (w *world) settle() {
	w.t.Helper()
	eventually(w.t, "every issue is up to date", func() bool {
		repos, err := w.store().Repositories(w.t.Context())
		check(w.t, err)
		return !slices.ContainsFunc(repos, func(repo store.Repository) bool {
			due, err := w.store().Backlog(w.t.Context(), repo.ID, 1)
			check(w.t, err)
			return due > 0
		})
	})
}

// awaitIdle waits until no job of any kind is running or ready to run.
func (w *world) awaitIdle() {
	w.t.Helper()
	eventually(w.t, "no job is left", func() bool {
		var busy bool
		check(w.t, w.store().InTx(w.t.Context(), func(tx *store.Tx) error {
			return tx.SQL.QueryRow(`SELECT EXISTS (SELECT 1 FROM river_job WHERE state IN ('available', 'running'))`).Scan(&busy)
		}))
		return !busy
	})
}

func (w *world) awaitImport() {
	w.t.Helper()
	eventually(w.t, "the import ends", func() bool {
		state, err := w.store().Mirror(w.t.Context(), w.repo.ID)
		check(w.t, err)
		return state.Imported
	})
}

func (w *world) awaitLoaded() {
	w.t.Helper()
	w.awaitLog(`"msg":"earlier issues loaded"`)
}

func (w *world) awaitForgotten(repo *ghtest.Repo) {
	w.t.Helper()
	eventually(w.t, "the repository is forgotten", func() bool {
		_, err := w.store().Repository(w.t.Context(), repo.ID)
		return errors.Is(err, store.ErrNotFound)
	})
}

func (w *world) awaitCommented(numbers ...int) {
	w.t.Helper()
	for _, number := range numbers {
		eventually(w.t, "the issue has a comment", func() bool { return len(w.repo.BotComments(number)) > 0 })
		w.comment(number)
	}
}

// awaitComment waits for the App's one comment to hold some text. What comes from
// earlier issues or from history can arrive in an edit.
func (w *world) awaitComment(number int, text string) string {
	w.t.Helper()
	eventually(w.t, "the comment says "+text, func() bool {
		comments := w.repo.BotComments(number)
		return len(comments) > 0 && strings.Contains(comments[0].Body, text)
	})
	return w.comment(number).Body
}

// awaitLog waits for the present process to log some text.
func (w *world) awaitLog(text string) {
	w.t.Helper()
	eventually(w.t, "the App logs "+text, func() bool { return strings.Contains(w.app.logs(), text) })
}

// awaitAction waits for the action log to hold some text.
func (w *world) awaitAction(text string) {
	w.t.Helper()
	eventually(w.t, "the action log says "+text, func() bool { return strings.Contains(w.run("log"), text) })
}

func (w *world) awaitMetric(series string, want float64) {
	w.t.Helper()
	eventually(w.t, fmt.Sprint(series, " is ", want), func() bool { return w.app.metric(series) == want })
}
