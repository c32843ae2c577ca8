package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
)

// watchCredentials keeps asking GitHub who the App is, so that a wrong or revoked key
// shows at once and not at the next issue. An outage leaves readiness as it is.
func (a *App) watchCredentials(ctx context.Context) {
	interval := max(20*a.config.RetryDelay, time.Second) // A minute, at the default delay.
	for failures := 0; ctx.Err() == nil; {
		err := a.github.Verify(ctx)
		if refused := errors.Is(err, gh.ErrUnauthorized) || errors.Is(err, gh.ErrNotAPI); refused || err == nil {
			a.refused.Store(refused)
		}
		if err == nil || ctx.Err() != nil {
			failures = 0
			sleep(ctx, interval)
			continue
		}
		a.log.Warn("GitHub has not confirmed the App's credentials; `tftriage doctor` can tell why", "error", err)
		sleep(ctx, interval>>max(4-failures, 0))
		failures++
	}
}

// noteWrite records for /readyz how storing a delivery or a heartbeat went: on a full
// disk, or a read-only database, reads still succeed. The heartbeat restores readiness
// when no deliveries are routed here.
func (a *App) noteWrite(ctx context.Context, err error) {
	if ctx.Err() == nil {
		a.unwritable.Store(err != nil)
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
	if a.unwritable.Load() {
		http.Error(w, "the database refuses writes: check that its disk has room", http.StatusServiceUnavailable)
		return
	}
	if a.refused.Load() {
		http.Error(w, "GitHub refuses the App's credentials, or TFTRIAGE_GITHUB_API_URL is wrong", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ready")
}
