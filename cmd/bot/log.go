package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/store"
)

type logOptions struct {
	repo            repoName
	format, outcome *choice
	issue, since    string
	limit           int
	content         bool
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
  tftriage log --outcome withheld --since 7d`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	flags := cmd.Flags()
	o.format = addFormatFlag(cmd, "text", "json")
	o.outcome = &choice{allowed: []string{string(store.Done), string(store.Withheld), string(store.Skipped), string(store.Failed)}}
	flags.Var(&o.repo, "repo", "only this repository")
	flags.StringVar(&o.issue, "issue", "", "only the issue with this `number`")
	flags.Var(o.outcome, "outcome", "only actions with this outcome")
	flags.StringVar(&o.since, "since", "", "only the actions of the last `duration`, such as 12h or 7d")
	flags.IntVar(&o.limit, "limit", 100, "show the newest `N`, or all with 0")
	flags.BoolVar(&o.content, "content", false, "show the text of each write too")
	return cmd
}

func (o logOptions) filter() (filter store.ActionFilter, err error) {
	filter.Outcome = store.Outcome(o.outcome.value)
	if o.limit < 0 {
		return filter, errors.New("--limit cannot be negative")
	}
	if o.limit > 0 {
		filter.Limit = o.limit + 1 // One more tells whether any are left out.
	}
	if o.issue != "" {
		if filter.Number, err = strconv.Atoi(strings.TrimPrefix(o.issue, "#")); err != nil || filter.Number <= 0 {
			return filter, fmt.Errorf("--issue must be an issue's number, not %q", o.issue)
		}
	}
	if o.since != "" {
		age, err := parseAge(o.since)
		if err != nil || age <= 0 {
			return filter, fmt.Errorf("--since must be a duration such as 30m, 12h or 7d, not %q", o.since)
		}
		filter.Since = time.Now().Add(-age)
	}
	return filter, nil
}

// parseAge adds days to Go's durations.
func parseAge(text string) (time.Duration, error) {
	if days, found := strings.CutSuffix(text, "d"); found {
		hours, err := time.ParseDuration(days + "h")
		return 24 * hours, err
	}
	return time.ParseDuration(text)
}

func (o logOptions) run(cmd *cobra.Command) error {
	filter, err := o.filter()
	if err != nil {
		return err
	}
	db, err := attachDatabase(cmd.Context())
	if err != nil {
		return err
	}
	defer db.Close()
	if o.repo != "" {
		repo, err := findRepository(cmd.Context(), db, o.repo)
		if err != nil {
			return err
		}
		filter.RepoID = repo.ID
	}
	actions, err := db.Actions(cmd.Context(), filter)
	if err != nil {
		return err
	}
	if o.limit > 0 && len(actions) > o.limit {
		actions = actions[1:]
		defer fmt.Fprintf(cmd.ErrOrStderr(), "These are the newest %d. --limit 0 shows all.\n", o.limit)
	}
	if len(actions) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "No actions.")
	}
	if o.format.value == "json" {
		return writeLogJSON(cmd.OutOrStdout(), actions)
	}
	return writeLog(cmd.OutOrStdout(), actions, o.content)
}
