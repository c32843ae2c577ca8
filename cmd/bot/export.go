package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/operator"
)

func newExportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export OWNER/NAME",
		Short: "Write a repository's issues as input for replay",
		Long: `Export writes all of a repository's issues, with their comments, closures and
duplicate marks, to standard output as JSON Lines. It only reads from GitHub.

Set GITHUB_TOKEN: without one, GitHub allows 60 requests an hour, and each brings
100 issues or comments. Export waits when it reaches a rate limit.`,
		Example: "  GITHUB_TOKEN=$(gh auth token) tftriage export acme/terraform-provider-acme > issues.jsonl",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return runExport(cmd, args[0]) },
	}
}

func runExport(cmd *cobra.Command, fullName string) error {
	name, err := gh.ParseRepo(fullName)
	if err != nil {
		return err
	}
	client, server, err := newTokenClient()
	if err != nil {
		return err
	}
	progress := &exportProgress{stderr: cmd.ErrOrStderr()}
	export := ingest.Export{Client: client, Progress: progress, RetryDelay: min(server.RetryDelay, time.Second)}
	repo, issues, err := export.Run(cmd.Context(), name)
	progress.end()
	switch {
	case errors.Is(err, gh.ErrNotFound):
		return fmt.Errorf("%s does not exist, or is private and needs a GITHUB_TOKEN that can read it", fullName)
	case errors.Is(err, gh.ErrUnauthorized):
		return fmt.Errorf("check GITHUB_TOKEN: %w", err)
	case err != nil:
		return err
	}

	out := bufio.NewWriter(cmd.OutOrStdout())
	writer := issuefile.NewWriter(out, repo.HTMLURL)
	for _, issue := range issues {
		if err := writer.Write(issue); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	cmd.PrintErrf("Issues exported from %s: %d\n", repo.FullName, len(issues))
	return nil
}

// newTokenClient reads from the configured GitHub host, with GITHUB_TOKEN if that is set.
func newTokenClient() (*gh.Client, operator.Settings, error) {
	server, err := operator.Load(os.Environ())
	if err != nil {
		return nil, server, err
	}
	client, err := gh.NewClient(server.GitHubAPIURL, strings.TrimSpace(os.Getenv("GITHUB_TOKEN")))
	return client, server, err
}
