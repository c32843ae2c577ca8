package main

import (
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/app"
	"github.com/tftriage/tftriage/internal/store"
)

func init() { subcommands = append(subcommands, newServeCommand) }

func newServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the GitHub App",
		Long: `Run the GitHub App: receive webhooks at POST /webhook, and triage issues.

Settings come from the environment; docs/operating.md lists them. The App needs
TFTRIAGE_APP_ID, TFTRIAGE_PRIVATE_KEY_FILE and TFTRIAGE_WEBHOOK_SECRET.`,
		Args: cobra.NoArgs,
		RunE: serve,
	}
}

func serve(cmd *cobra.Command, _ []string) error {
	cfg, err := config.LoadServer(os.Environ())
	if err != nil {
		return err
	}
	if err := cfg.CheckCredentials(); err != nil {
		return err
	}
	db, err := store.Open(cmd.Context(), databaseOf(cfg))
	if err != nil {
		return err
	}
	defer db.Close()
	log := slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: cfg.LogLevel}))
	bot, err := app.New(cfg, db, log)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", cfg.Listen)
	if err != nil {
		return fmt.Errorf("TFTRIAGE_LISTEN: %w", err)
	}
	return bot.Serve(cmd.Context(), listener)
}

func databaseOf(cfg config.Server) store.Location {
	return store.Location{DataDir: cfg.DataDir, PostgresURL: cfg.DatabaseURL}
}
