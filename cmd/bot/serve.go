package main

import (
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/app"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/setup"
	"github.com/tftriage/tftriage/internal/store"
)

func newServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the GitHub App",
		Long: `Run the GitHub App: receive webhooks at POST /webhook, and triage issues.

Settings come from the environment; docs/operating.md lists them. With no
credentials, it prints a link to a page that creates the App on GitHub.`,
		Args: cobra.NoArgs,
		RunE: serve,
	}
}

func serve(cmd *cobra.Command, _ []string) error {
	if os.Getenv("GOGC") == "" {
		// Most of the heap is long-lived indexes. With the default of 100, garbage could
		// double it.
		debug.SetGCPercent(40)
	}
	cfg, err := operator.Load(os.Environ())
	if err != nil {
		return err
	}
	if cfg, err = setup.WithCredentials(cfg); err != nil {
		return err
	}
	// This comes before set-up, so that no App is created for a server that cannot start.
	db, err := store.Open(cmd.Context(), databaseOf(cfg))
	if err != nil {
		return err
	}
	defer db.Close()
	if !cfg.HasCredentials() {
		if cfg, err = setup.Run(cmd.Context(), cfg, cmd.ErrOrStderr()); err != nil || cmd.Context().Err() != nil {
			return err
		}
	}
	log := slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: cfg.LogLevel}))
	bot, err := app.New(cfg, db, log)
	if err != nil {
		return err
	}
	bot.Handle("/setup/", setup.Finished(cfg))
	listener, err := net.Listen("tcp", cfg.Listen)
	if err != nil {
		return fmt.Errorf("TFTRIAGE_LISTEN: %w", err)
	}
	return bot.Serve(cmd.Context(), listener)
}
