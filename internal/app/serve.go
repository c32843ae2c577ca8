package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/tftriage/tftriage/internal/issuesync"
)

// Handle adds a route. Call it before Serve.
func (a *App) Handle(pattern string, handler http.Handler) { a.routes.Handle(pattern, handler) }

// Serve receives deliveries and works on jobs until the context ends. It then stops
// listening, and lets requests and running jobs finish. Waiting jobs stay stored.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	defer listener.Close()
	// Jobs outlive ctx while they drain, and the heartbeat has to outlive them.
	background, stopBackground := context.WithCancel(context.WithoutCancel(ctx))
	var loops sync.WaitGroup
	defer loops.Wait()
	defer stopBackground()

	if err := errors.Join(a.store.Resume(ctx), a.heartbeat(ctx)); err != nil {
		return fmt.Errorf("resume earlier jobs: %w", err)
	}
	if err := a.jobs.Start(background); err != nil {
		return fmt.Errorf("start the jobs: %w", err)
	}
	loops.Go(func() { a.runHeartbeat(background) })
	loops.Go(func() { a.watchCredentials(background) })
	for _, u := range a.units {
		if u.run != nil {
			loops.Go(func() { u.run(background) })
		}
	}

	server := &http.Server{
		Handler:           a.routes,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      40 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10, // The default would let each open request hold 1 MiB.
		ErrorLog:          slog.NewLogLogger(a.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	a.log.Info("serving", "address", listener.Addr().String(), "read_only", a.config.ReadOnly)
	for _, stray := range a.config.Strays {
		a.log.Warn(stray)
	}

	var err error
	select {
	case <-ctx.Done():
	case err = <-failed:
	}
	a.log.Info("draining")
	closing, cancel := issuesync.CleanupContext(ctx)
	defer cancel()
	if server.Shutdown(closing) != nil {
		// A delivery that is cut off was never acknowledged, so recovery asks for it again.
		server.Close()
	}
	return errors.Join(err, a.jobs.Stop(background))
}

func (a *App) heartbeat(ctx context.Context) error {
	now := time.Now()
	return a.store.Heartbeat(ctx, a.jobs.ID(), now, now.Add(a.config.Lease))
}

func (a *App) runHeartbeat(ctx context.Context) {
	for sleep(ctx, a.config.Lease/4) {
		err := a.heartbeat(ctx)
		a.noteWrite(ctx, err)
		if err != nil && ctx.Err() == nil {
			a.log.Warn("heartbeat failed", "error", err)
		}
	}
}
