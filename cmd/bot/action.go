package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/action"
)

func newActionCommand() *cobra.Command {
	var options action.Options
	cmd := &cobra.Command{
		Use:   "action",
		Short: "Handle one GitHub Actions event",
		Long: `Handle one GitHub Actions event, from the runner's variables and GITHUB_TOKEN.

action.yml runs this. docs/action.md says how to set it up.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return action.Run(cmd.Context(), options, os.Environ(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&options.GitDir, "git-dir", "", "the repository's checkout, in `DIR` (default: $GITHUB_WORKSPACE)")
	cmd.Flags().StringVar(&options.CacheDir, "cache-dir", "", "keep earlier issues and indexes in `DIR` (default: $RUNNER_TEMP/tftriage-cache)")
	cmd.Flags().BoolVar(&options.ReplaceApp, "replace-app", false, "work even though a tftriage App commented in the last week")
	return cmd
}
