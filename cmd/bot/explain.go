package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/issuefile"
	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/internal/terminal"
	"github.com/tftriage/tftriage/triage"
)

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [FILE|-|ISSUE_URL]",
		Short: "Triage one text or issue",
		Example: "  tftriage explain examples/inconsistent-result.md\n" +
			"  terraform apply 2>&1 | tftriage explain",
		Args: cobra.MaximumNArgs(1),
	}
	flags := addAnalyzerFlags(cmd)
	format := addFormatFlag(cmd, "text", "markdown", "json")
	model := addModelFlag(cmd)
	title := cmd.Flags().String("title", "", "the issue's title")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		issue, repo, err := readIssue(cmd, append(args, "-")[0])
		if err != nil {
			return err
		}
		if *title != "" {
			issue.Title = *title
		}
		if strings.TrimSpace(issue.Title+issue.Body) == "" {
			return errors.New("there is no text to triage; give a file, or pipe the text in")
		}
		options, err := flags.options(cmd, repo)
		if err != nil {
			return err
		}
		if options.LLM, err = model.open(nil); err != nil {
			return err
		}
		analyzer, err := analysis.New(options)
		if err != nil {
			return err
		}
		report, err := analyzer.Triage(cmd.Context(), issue, time.Now())
		if err != nil {
			return err
		}
		warnOfErrors(cmd, report)
		return printReport(cmd, format.value, analyzer, report)
	}
	return cmd
}

// readIssue also returns the issue's repository, where the source names one.
func readIssue(cmd *cobra.Command, source string) (triage.Issue, string, error) {
	if strings.HasPrefix(source, "https://") || strings.HasPrefix(source, "http://") {
		client, server, err := newTokenClient()
		if err != nil {
			return triage.Issue{}, "", err
		}
		return ingest.ReadURL(cmd.Context(), client, server.GitHubWebURL, source)
	}
	body, err := readInput(cmd, source, issuefile.ReadText)
	return triage.Issue{Body: body, CreatedAt: time.Now()}, "", err
}

func printReport(cmd *cobra.Command, format string, analyzer *analysis.Analyzer, report triage.Report) (err error) {
	switch {
	case format == "json":
		err = jsonline.Write(cmd.OutOrStdout(), report)
	case format == "text":
		_, err = fmt.Fprintln(cmd.OutOrStdout(), terminal.Explanation(report, analyzer.Text(report)))
	case report.Comment == "":
		fmt.Fprintln(cmd.ErrOrStderr(), "The bot has nothing to add, and would post no comment.")
	default:
		_, err = fmt.Fprintln(cmd.OutOrStdout(), report.Comment)
	}
	return err
}
