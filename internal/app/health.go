package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
)

// watchCredentials asks GitHub who the App is until it has an answer, so that a
// wrong key shows at the start and not at the first issue.
func (a *App) watchCredentials(ctx context.Context) {
	for wait := a.config.RetryDelay; ; wait = min(2*wait, time.Minute) {
		_, err := a.github.Identity(ctx)
		a.refused.Store(errors.Is(err, gh.ErrUnauthorized))
		if err == nil || ctx.Err() != nil {
			return
		}
		a.log.Warn("GitHub has not confirmed the App's credentials; `tftriage doctor` can tell why", "error", err)
		sleep(ctx, wait)
	}
}

func (a *App) serveHealth(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprintln(w, "ok")
}

// serveReadiness says whether a delivery sent here would be stored and worked on.
// An outage of GitHub does not count: deliveries are safest stored through one.
func (a *App) serveReadiness(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
	defer cancel()
	if err := a.store.CheckSchema(ctx); err != nil {
		a.log.Warn("not ready", "error", err)
		http.Error(w, "the database does not answer, or has another version's schema", http.StatusServiceUnavailable)
		return
	}
	if a.refused.Load() {
		http.Error(w, "GitHub refuses the App's credentials", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ready")
}
