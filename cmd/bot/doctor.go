package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/setup"
)

func newDoctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the App's set-up, and say how to fix each problem",
		Long: `Check the database, git, the App's credentials, permissions, events and recent
deliveries, and each repository's settings, and say how to fix each problem.

Give it the environment that serve has. It changes nothing, and can run beside serve.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := operator.Load(os.Environ())
			if err != nil {
				return err
			}
			return setup.Doctor(cmd.Context(), cfg, cmd.OutOrStdout())
		},
	}
}
