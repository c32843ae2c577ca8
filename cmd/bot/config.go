package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/config"
)

func newConfigCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Work with a repository's settings",
		// Without Args and RunE, a mistyped subcommand would exit with 0, and so pass a CI
		// check.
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
			data, err := readSettingsFile(cmd, path)
			if err != nil {
				return err
			}
			if err := config.CheckSettings(data); err != nil {
				return locateProblems("the settings are not valid", path, err)
			}
			settings, err := config.ParseSettings(data)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "The settings are valid; the mode is %s.\n", settings.Mode)
			return err
		},
	})
	return cmd
}

// settingsFlag is --config.
type settingsFlag struct{ path *string }

func addSettingsFlag(cmd *cobra.Command) settingsFlag {
	return settingsFlag{cmd.Flags().String("config", "", "a settings `FILE`, as in "+config.SettingsPath)}
}

func (f settingsFlag) given() bool { return *f.path != "" }

// read returns the defaults without the flag.
func (f settingsFlag) read(cmd *cobra.Command) (config.Settings, error) {
	if !f.given() {
		return config.DefaultSettings(), nil
	}
	data, err := readSettingsFile(cmd, *f.path)
	if err != nil {
		return config.Settings{}, err
	}
	settings, err := config.ParseSettings(data)
	if err != nil {
		return config.Settings{}, locateProblems("the settings are not valid", *f.path, err)
	}
	if err := config.CheckSettings(data); err != nil {
		cmd.PrintErrln(locateProblems("ignoring part of the settings", *f.path, err))
	}
	return settings, nil
}

func readSettingsFile(cmd *cobra.Command, path string) ([]byte, error) {
	return readInput(cmd, path, func(r io.Reader) ([]byte, error) {
		return io.ReadAll(io.LimitReader(r, config.MaxSettingsSize+1))
	})
}

// locateProblems gives problems as FILE:LINE, which editors and CI logs can link.
func locateProblems(message, path string, err error) error {
	problems, ok := errors.AsType[config.Problems](err)
	if !ok {
		return err
	}
	for _, problem := range problems {
		message += fmt.Sprintf("\n%s:%d: %s", path, max(1, problem.Line), problem.Message)
	}
	return errors.New(message)
}
