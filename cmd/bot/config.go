package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/config"
)

func newConfigCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Work with a repository's settings",
		// Without these, a mistyped subcommand would pass a CI check.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "check [FILE|-]",
		Short: "Check a settings file (default " + config.SettingsPath + ")",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := config.SettingsPath
			if len(args) == 1 {
				path = args[0]
			}
			settings, err := readSettingsFile(path, cmd.InOrStdin())
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "The settings are valid; the mode is %s.\n", settings.Mode)
			return err
		},
	})
	return cmd
}

// readSettingsFile reads the settings at path, or from stdin for "-". It gives
// problems as FILE:LINE, which editors and CI logs can link.
func readSettingsFile(path string, stdin io.Reader) (config.Settings, error) {
	source := stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return config.Settings{}, err
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, config.MaxSettingsSize+1))
	if err != nil {
		return config.Settings{}, err
	}
	settings, err := config.ParseSettings(data)
	if problems, ok := errors.AsType[config.Problems](err); ok {
		message := "the settings are not valid"
		for _, problem := range problems {
			message += fmt.Sprintf("\n%s:%d: %s", path, max(1, problem.Line), problem.Message)
		}
		return config.Settings{}, errors.New(message)
	}
	return settings, err
}
