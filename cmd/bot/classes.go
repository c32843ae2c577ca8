package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/tftriage/tftriage/classifiers"
)

func newClassesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "classes [ID]",
		Short: "List the bug classes, or print one's definition",
		Args:  cobra.MaximumNArgs(1),
	}
	settingsFile := addSettingsFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := settingsFile.read(cmd)
		if err != nil {
			return err
		}
		catalog, err := classifiers.New(settings.Definitions()...)
		if err != nil {
			return err
		}
		if len(args) == 1 {
			return printDefinition(cmd.OutOrStdout(), catalog, args[0])
		}
		table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		for _, class := range catalog.Definitions() {
			fmt.Fprintf(table, "%s\t%s\n", class.ID, cmp.Or(class.Meaning, class.Title))
		}
		return table.Flush()
	}
	return cmd
}

func printDefinition(out io.Writer, catalog *classifiers.Catalog, id string) error {
	for _, class := range catalog.Definitions() {
		if strings.EqualFold(class.ID, id) {
			encoder := yaml.NewEncoder(out)
			encoder.SetIndent(2)
			return errors.Join(encoder.Encode(class), encoder.Close())
		}
	}
	return fmt.Errorf("there is no class %q; `tftriage classes` lists them", id)
}
