package main

import (
	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/internal/terminal"
	"github.com/tftriage/tftriage/triage"
)

func init() { subcommands = append(subcommands, newReplayCommand) }

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Triage a file of issues, each as of its opening, and write nothing to GitHub",
		Args:  cobra.ExactArgs(1),
	}
	flags := addAnalyzerFlags(cmd)
	addFormatFlag(cmd, "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := readInput(cmd, args[0], issuefile.Read)
		if err != nil {
			return err
		}
		options, err := flags.options(cmd, file.Repo)
		if err != nil {
			return err
		}
		return replay.Run(cmd.Context(), file, options, func(_ triage.Issue, report triage.Report) error {
			warnOfFaults(cmd, report)
			return terminal.WriteJSON(cmd.OutOrStdout(), report)
		})
	}
	return cmd
}
