package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/internal/replay"
	"github.com/tftriage/tftriage/internal/terminal"
	"github.com/tftriage/tftriage/triage"
)

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Show what the bot would have done with a file of issues",
		Long: `Replay triages a file of issues, oldest first, each as of its opening. It writes
nothing to GitHub. The file is JSON Lines or a JSON array, as export, the REST API
or "gh issue list --json" write it; "-" reads standard input.

It prints a summary (text), one report a line (json), or a page to review (html).`,
		Example: "  tftriage replay issues.jsonl --git-dir . --format html > trial.html",
		Args:    cobra.ExactArgs(1),
	}
	flags := addAnalyzerFlags(cmd)
	format := addFormatFlag(cmd, "text", "json", "html")
	model := addModelFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := readIssueFile(cmd, args[0])
		if err != nil {
			return err
		}
		options, err := flags.fileOptions(cmd, file)
		if err != nil {
			return err
		}
		if options.LLM, err = model.open(file.Issues); err != nil {
			return err
		}

		trial := replay.Trial{Repo: options.Repo, WebURL: options.WebURL, Comment: options.Settings.Comment}
		progress := terminal.NewProgress(cmd.ErrOrStderr(), "Triaging", len(file.Issues))
		trial.OverLimit, err = replay.Run(cmd.Context(), file, options, func(issue triage.Issue, report triage.Report) error {
			warnOfErrors(cmd, report)
			if format.value == "json" {
				return jsonline.Write(cmd.OutOrStdout(), report)
			}
			trial.Add(issue, report)
			return progress.Add(1)
		})
		if err != nil {
			return err
		}
		if options.LLM != nil {
			trial.Model = new(replay.ModelUse(options.LLM.Client.Usage()))
		}
		switch {
		case format.value == "text":
			err = trial.WriteText(cmd.OutOrStdout())
		case format.value == "html":
			err = trial.WriteHTML(cmd.OutOrStdout())
		case len(file.Issues) == 0:
			cmd.PrintErrln("The file holds no issues.")
		case trial.Model != nil:
			fmt.Fprintln(cmd.ErrOrStderr(), trial.Model.Verdict())
		}
		return err
	}
	return cmd
}
