// Command bot is tftriage: the GitHub App and its command line.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks for a clean stop; a second one ends the process.
	context.AfterFunc(ctx, stop)
	if err := newRootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "tftriage:", err)
		return 1
	}
	return 0
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "tftriage",
		Short:         "Triage issues in Terraform and OpenTofu provider and module repositories",
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetVersionTemplate("tftriage {{.Version}}\n")
	root.AddCommand(
		newExplainCommand(), newExportCommand(), newReplayCommand(), newEvalCommand(), newDigestCommand(), newBacklogCommand(),
		newHistoryCommand(), newSchemaCommand(),
		newClassesCommand(), newConfigCommand(), newVersionCommand(),
		newActionCommand(), newServeCommand(), newDoctorCommand(), newLogCommand(), newRetryCommand(), newBackupCommand(),
	)
	return root
}
