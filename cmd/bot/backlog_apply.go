package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/backlog/apply"
	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/operator"
)

type applyFlags struct {
	write bool
	log   string
	repo  repoName
}

func newBacklogApplyCommand() *cobra.Command {
	var flags applyFlags
	cmd := &cobra.Command{
		Use:   "apply FILE",
		Short: "Comment on and close the issues that you approved",
		Long: `Apply carries out the approvals that you downloaded from the page of
"backlog --format html". It comments on each issue and closes it, under the name of
the person whose GITHUB_TOKEN it has. Without --write it only prints its plan.

It reads each issue again, and skips one that changed since the review. You can stop
it and run it again: nothing is written twice. To reopen what it closed:

  jq -r 'select(.event == "closed").url' backlog-log.jsonl | xargs -n1 gh issue reopen`,
		Example: "  GITHUB_TOKEN=$(gh auth token) tftriage backlog apply approvals.json --write",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	cmd.Flags().BoolVar(&flags.write, "write", false, "post the comments and close the issues")
	cmd.Flags().StringVar(&flags.log, "log", "backlog-log.jsonl", "the `FILE` that records every write")
	cmd.Flags().Var(&flags.repo, "repo", "refuse approvals for any other repository")
	return cmd
}

func (f *applyFlags) run(cmd *cobra.Command, path string) error {
	file, err := readInput(cmd, path, approval.Read)
	if err != nil {
		return err
	}
	server, err := operator.Load(os.Environ())
	token := strings.TrimSpace(os.Getenv("GITHUB_TOKEN"))
	switch {
	case err != nil:
		return err
	case f.repo != "" && !strings.EqualFold(string(f.repo), file.Repo):
		return fmt.Errorf("the approvals are for %s, not %s", file.Repo, f.repo)
	case !strings.EqualFold(file.WebURL, server.GitHubWebURL):
		// A file never chooses where the token goes.
		return fmt.Errorf("the approvals are for %q, not %s: set TFTRIAGE_GITHUB_API_URL to that host's API, "+
			"and TFTRIAGE_GITHUB_WEB_URL if it does not follow from that", file.WebURL, server.GitHubWebURL)
	case token == "":
		return errors.New("set GITHUB_TOKEN to your own token, such as $(gh auth token)")
	}

	pace := apply.Pace{Interval: server.WriteInterval, PerHour: server.WritesPerHour}
	output := newApplyOutput(cmd, len(file.Rows), f.write)
	err = apply.Run(cmd.Context(), file, apply.Options{
		APIURL: server.GitHubAPIURL, Token: token, Write: f.write, LogPath: f.log,
		Pace: pace, RetryDelay: server.RetryDelay, Progress: output,
	})
	if err != nil && cmd.Context().Err() != nil {
		err = errors.New("interrupted")
	}
	if !output.started {
		return err
	}
	output.summarise(pace, f.log)
	if err != nil {
		return fmt.Errorf("%w; run the same command again to continue", err)
	} else if failed := output.counts[apply.Failed]; failed > 0 {
		return fmt.Errorf("%s could not be closed", comment.Count(failed, "issue"))
	}
	return nil
}
