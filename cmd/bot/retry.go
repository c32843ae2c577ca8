package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/app"
)

func newRetryCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "retry {JOB... | --all}",
		Short: "Run failing jobs again now",
		Long: `Have jobs that keep failing, or were given up in the last week, run again now.
"tftriage log --outcome failed" shows their numbers.

It reads the same environment as serve, and the serving App does the work.`,
		Example: "  tftriage retry 4711\n  tftriage retry --all",
		RunE: func(cmd *cobra.Command, args []string) error {
			if all == (len(args) > 0) {
				return errors.New("give either the jobs' numbers or --all")
			}
			return retry(cmd, args)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "retry every failing job")
	return cmd
}

func retry(cmd *cobra.Command, args []string) (err error) {
	ids := make([]int64, len(args))
	for i, arg := range args {
		if ids[i], err = strconv.ParseInt(arg, 10, 64); err != nil {
			return fmt.Errorf("%q is not a job's number, as `tftriage log --outcome failed` shows it", arg)
		}
	}
	db, err := attachDatabase(cmd.Context())
	if err != nil {
		return err
	}
	defer db.Close()
	jobs, err := app.RetryJobs(cmd.Context(), db, ids)
	if err != nil {
		return err
	}
	if len(jobs) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "No job is failing.")
	}
	for _, job := range jobs {
		fmt.Fprintf(cmd.OutOrStdout(), "%s job %d will run again\n", job.Kind, job.ID)
	}
	return nil
}
