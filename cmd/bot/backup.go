package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
)

func newBackupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the SQLite database to a new file",
		Long: `Copy the SQLite database in TFTRIAGE_DATA_DIR, as of one moment, to a new file
that only you can read. It can run while the App is serving.

To restore, put the file in an empty data directory as tftriage.db. The App's
credentials are not in it. For PostgreSQL, use pg_dump.`,
		Example: "  tftriage backup tftriage-2026-03-02.db",
		Args:    cobra.ExactArgs(1),
		RunE:    backup,
	}
}

func backup(cmd *cobra.Command, args []string) error {
	if args[0] == "-" || args[0] == "" {
		return errors.New("name a file: a backup cannot go to standard output")
	}
	cfg, err := operator.Load(os.Environ())
	if err != nil {
		return err
	}
	if err := store.Backup(cmd.Context(), databaseOf(cfg), args[0]); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Wrote", args[0])
	return nil
}
