package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/eval"
	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/internal/terminal"
	"github.com/tftriage/tftriage/triage"
)

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval FILE",
		Short: "Measure each rule against what really happened in a repository",
		Long: `Eval triages a file of issues with their outcomes hidden, and compares each claim with
the repository's duplicate marks, labels and fixes. It files each fixed bug before its
fix, after its release, and as from someone who has the fix. It writes nothing to
GitHub. The file is one that replay reads; "-" reads standard input.

For each rule it prints the claims, their precision and their coverage.`,
		Example: "  tftriage eval issues.jsonl --git-dir . --format json > before.json\n" +
			"  tftriage eval issues.jsonl --git-dir . --config triage.yml --baseline before.json",
		Args: cobra.ExactArgs(1),
	}
	flags := addAnalyzerFlags(cmd)
	format := addFormatFlag(cmd, "text", "json")
	baseline := cmd.Flags().String("baseline", "", "an earlier run's JSON, in `FILE`, to list the cases that changed")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if args[0] == "-" && *baseline == "-" {
			return errors.New("the issues and --baseline cannot both be standard input")
		}
		file, err := readIssueFile(cmd, args[0])
		if err != nil {
			return err
		}
		if len(file.Issues) == 0 {
			return errors.New("the file holds no issues, so there is nothing to measure")
		}
		var earlier eval.Result
		if *baseline != "" {
			if earlier, err = readInput(cmd, *baseline, eval.ReadBaseline); err != nil {
				return fmt.Errorf("--baseline: %w", err)
			}
			if err := eval.CheckBaseline(earlier, cmp.Or(string(flags.repo), file.Repo), file.Issues); err != nil {
				return fmt.Errorf("--baseline: %s: %w", *baseline, err)
			}
		}
		options, err := flags.fileOptions(cmd, file)
		if err != nil {
			return err
		}

		progress := terminal.NewProgress(cmd.ErrOrStderr(), "Measuring", len(file.Issues))
		result, err := eval.Run(cmd.Context(), file, options, eval.Observer{
			Report:    func(report triage.Report) { warnOfErrors(cmd, report) },
			IssueDone: func() { _ = progress.Add(1) },
		})
		if err != nil {
			return err
		}
		if *baseline != "" {
			result.Compare(earlier)
		}
		if format.value == "text" {
			return result.WriteText(cmd.OutOrStdout())
		}
		for _, note := range result.Notes {
			cmd.PrintErrln(terminal.Safe(note))
		}
		return jsonline.Write(cmd.OutOrStdout(), result)
	}
	return cmd
}
