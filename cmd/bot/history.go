package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/internal/terminal"
)

func newHistoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history RESOURCE[.ATTRIBUTE]",
		Short: "List the pull requests that changed a resource or attribute, newest first",
		Example: "  tftriage history acme_dns_record.ttl_policy --git-dir terraform-provider-acme\n" +
			"  tftriage history data.acme_zone --format json",
		Args: cobra.ExactArgs(1),
	}
	gitDir := cmd.Flags().String("git-dir", ".", "a clone of the provider, in `DIR`")
	settingsFile := addSettingsFlag(cmd)
	format := addFormatFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name, err := history.ParseName(args[0])
		if err != nil {
			return err
		}
		settings, err := settingsFile.read(cmd)
		if err != nil {
			return err
		}
		provider, err := openHistory(cmd, *gitDir, settings.History.ResourceFiles)
		if err != nil {
			return err
		}
		entries, err := provider.Story(cmd.Context(), name, time.Now())
		if err != nil {
			return err
		}
		if format.value == "json" {
			return jsonline.Write(cmd.OutOrStdout(), struct {
				Pulls []history.Entry `json:"pulls"`
			}{entries})
		}
		return writeStory(cmd.OutOrStdout(), entries)
	}
	return cmd
}

func writeStory(w io.Writer, entries []history.Entry) error {
	var text strings.Builder
	for _, e := range entries {
		change := fmt.Sprintf("#%d", e.Number)
		if e.Number == 0 {
			change = e.Commit[:7]
		}
		fmt.Fprintf(&text, "%-10s  %s  %-7s  %s\n%33s%s\n",
			cmp.Or(e.Release, "unreleased"), e.Merged.Format(time.DateOnly), change, e.Reason, "", terminal.Safe(e.Title))
	}
	_, err := io.WriteString(w, text.String())
	return err
}
