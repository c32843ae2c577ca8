package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/app"
	"github.com/tftriage/tftriage/internal/store"
)

func init() { subcommands = append(subcommands, newLogCommand) }

type logOptions struct {
	repo, outcome, format string
	issue, limit          int
	since                 time.Duration
	content               bool
}

func newLogCommand() *cobra.Command {
	var o logOptions
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show what the App did, or would have done, and why",
		Long: `Show the App's actions, oldest first, each with its time, trigger and evidence.

It reads the database that TFTRIAGE_DATA_DIR or TFTRIAGE_DATABASE_URL names, and
can run while the App is serving.`,
		Example: `  tftriage log --repo acme/terraform-provider-acme --issue 801 --content
  tftriage log --outcome withheld --since 24h`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.repo, "repo", "", "only this repository, as `OWNER/NAME`")
	flags.IntVar(&o.issue, "issue", 0, "only the issue with this `number`")
	flags.StringVar(&o.outcome, "outcome", "", "only actions that were done, withheld, skipped or failed")
	flags.DurationVar(&o.since, "since", 0, "only the actions of the last `duration`, such as 24h")
	flags.IntVar(&o.limit, "limit", 100, "show the newest `N`, or all with 0")
	flags.BoolVar(&o.content, "content", false, "show the text of each write too")
	flags.StringVar(&o.format, "format", "text", "text, or json for one action a line")
	return cmd
}

func (o logOptions) run(cmd *cobra.Command) error {
	filter := store.ActionFilter{Number: o.issue, Outcome: store.Outcome(o.outcome), Limit: o.limit}
	switch {
	case o.format != "text" && o.format != "json":
		return fmt.Errorf("--format must be text or json, not %q", o.format)
	case !slices.Contains([]store.Outcome{"", store.Done, store.Withheld, store.Skipped, store.Failed}, filter.Outcome):
		return fmt.Errorf("--outcome must be done, withheld, skipped or failed, not %q", o.outcome)
	case o.issue < 0 || o.limit < 0 || o.since < 0:
		return errors.New("--issue, --limit and --since cannot be negative")
	case o.since > 0:
		filter.Since = time.Now().Add(-o.since)
	}

	db, err := attachDatabase(cmd.Context())
	if err != nil {
		return err
	}
	defer db.Close()
	if o.repo != "" {
		repo, err := db.RepositoryNamed(cmd.Context(), o.repo)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("the App knows no repository %q", o.repo)
		}
		if err != nil {
			return err
		}
		filter.RepoID = repo.ID
	}
	actions, err := db.Actions(cmd.Context(), filter)
	if err != nil {
		return err
	}
	if len(actions) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "No actions.")
	}
	if o.format == "json" {
		return app.WriteLogJSON(cmd.OutOrStdout(), actions)
	}
	return app.WriteLog(cmd.OutOrStdout(), actions, o.content)
}
