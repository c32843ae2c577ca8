package main

import (
	"fmt"
	"iter"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/review"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/internal/terminal"
	"github.com/tftriage/tftriage/triage"
)

// backlogMemory is when Go starts to collect garbage sooner. Left alone, it lets the heap
// grow to twice what a large provider's caches hold.
const backlogMemory = 1300 << 20

func newBacklogCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backlog [FILE]",
		Short: "Find the open issues that are fixed, shipped, removed or duplicates",
		Long: `Backlog judges every open issue as of now, each with its whole thread. It leaves out
those of bots and those that the settings ignore, and writes nothing to GitHub.
The issues come from a file, as for replay, or with --repo alone
from the App's database. Without --git-dir it finds only duplicates.

It prints counts and the surest rows (text), one finding a line (json), or a page
to review (html).`,
		Example: "  tftriage backlog issues.jsonl --git-dir .\n" +
			"  tftriage backlog --repo acme/terraform-provider-acme --git-dir . --format html > backlog.html",
		Args: cobra.MaximumNArgs(1),
	}
	flags := addAnalyzerFlags(cmd)
	format := addFormatFlag(cmd, "text", "json", "html")
	withLeads := cmd.Flags().Bool("leads", false, "with --format json, also print the leads, each with its \"doubt\"")
	cmd.AddCommand(newBacklogApplyCommand())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if os.Getenv("GOMEMLIMIT") == "" {
			debug.SetMemoryLimit(backlogMemory)
		}
		result, err := flags.backlog(cmd, args)
		if err != nil {
			return err
		}
		switch format.value {
		case "text":
			return result.WriteText(cmd.OutOrStdout())
		case "html":
			return review.Write(cmd.OutOrStdout(), result)
		}
		if *withLeads {
			result.Rows = append(result.Rows, result.Leads...)
		}
		for _, row := range result.Rows {
			if err := jsonline.Write(cmd.OutOrStdout(), row); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

// backlog judges the issues of the file that args name, or else those in the App's database.
func (f *analyzerFlags) backlog(cmd *cobra.Command, args []string) (result backlog.Result, err error) {
	if len(args) == 0 {
		err = f.withMirror(cmd, func(m appMirror) (err error) {
			result, err = judgeBacklog(cmd, m.options, m.issues, -1, nil)
			return err
		})
		return result, err
	}
	file, err := readIssueFile(cmd, args[0])
	if err != nil {
		return result, err
	}
	options, err := f.fileOptions(cmd, file)
	if err != nil {
		return result, err
	}
	return judgeBacklog(cmd, options, digest.NewestFirst(file.Issues), len(file.Issues), file.CommentsUnknown)
}

// judgeBacklog shows its progress on a terminal. The number of issues is -1 if it is not known.
func judgeBacklog(cmd *cobra.Command, options analysis.Options, issues iter.Seq2[triage.Issue, error], count int, commentsUnknown map[int]bool) (backlog.Result, error) {
	if options.Clones.Own.Repo == nil && len(options.Clones.Upstreams) == 0 {
		cmd.PrintErrln("tftriage: warning: without --git-dir, only duplicates can be found")
	}
	progress := terminal.NewProgress(cmd.ErrOrStderr(), "Reading", count)
	source, err := analysis.BacklogSource(cmd.Context(), options, func(yield func(triage.Issue, error) bool) {
		issues(func(issue triage.Issue, err error) bool {
			_ = progress.Add(1)
			return yield(issue, err)
		})
	})
	_ = progress.Finish()
	if err != nil {
		return backlog.Result{}, err
	}
	unknown := 0
	for _, issue := range source.Open {
		if commentsUnknown[issue.Number] {
			unknown++
		}
	}
	if unknown > 0 {
		cmd.PrintErrf("tftriage: warning: the file lacks the comments of %s, which can therefore only be leads; `tftriage export` writes them\n", comment.Count(unknown, "open issue"))
	}
	progress = terminal.NewProgress(cmd.ErrOrStderr(), "Judging", len(source.Open))
	source.CommentsUnknown = commentsUnknown
	source.Done = func(number int, errs []error) {
		for _, err := range errs {
			_ = progress.Clear()
			cmd.PrintErrln("tftriage: warning:", fmt.Errorf("issue %d: %w", number, err))
		}
		_ = progress.Add(1)
	}
	return backlog.Judge(cmd.Context(), source, time.Now())
}
