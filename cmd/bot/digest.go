package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/app"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

type digestFlags struct {
	*analyzerFlags
	lastDay time.Time
}

func newDigestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "digest [FILE]",
		Short: "Print a weekly digest, from a file of issues or the App's database",
		Example: "  tftriage digest issues.jsonl --week-ending 2026-05-31\n" +
			"  tftriage digest --repo acme/terraform-provider-acme",
		Args: cobra.MaximumNArgs(1),
	}
	flags := digestFlags{analyzerFlags: addAnalyzerFlags(cmd)}
	cmd.Flags().Func("week-ending", "the week's last `DATE` (default: that of the file's newest issue, or now)", func(text string) (err error) {
		if flags.lastDay, err = time.Parse(time.DateOnly, text); err != nil {
			return errors.New("write it as YYYY-MM-DD")
		}
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return flags.fromDatabase(cmd)
		}
		return flags.fromFile(cmd, args[0])
	}
	return cmd
}

func (f digestFlags) fromFile(cmd *cobra.Command, path string) error {
	file, err := readIssueFile(cmd, path)
	if err != nil {
		return err
	}
	if len(file.Issues) == 0 {
		return fmt.Errorf("%s holds no issues", path)
	}
	options, err := f.options(cmd, file.Repo)
	if err != nil {
		return err
	}
	issues := digest.NewestFirst(file.Issues)
	if options.Memory, err = remember(options.Repo, issues); err != nil {
		return err
	}
	zone := options.Settings.Digest.Location()
	week := digest.WeekThrough(cmp.Or(f.lastDay, file.Issues[len(file.Issues)-1].CreatedAt.In(zone)), zone)
	source := digest.Source{Issues: issues, MayBeAnswered: func(_ context.Context, issue triage.Issue) (bool, error) {
		return file.CommentsUnknown[issue.Number], nil
	}}
	d, err := analysis.Digest(cmd.Context(), options, source, week)
	if err != nil {
		return err
	}
	if n := len(file.CommentsUnknown); n > 0 {
		cmd.PrintErrf("tftriage: warning: the file lacks the comments of %s, so none of those is called unanswered\n", comment.Count(n, "issue"))
	}
	return printDigest(cmd, d, options)
}

func (f digestFlags) fromDatabase(cmd *cobra.Command) error {
	if f.repo == "" {
		return errors.New("give a file of issues, or --repo to read the App's database")
	}
	ctx := cmd.Context()
	server, err := operator.Load(os.Environ())
	if err != nil {
		return err
	}
	db, err := store.Attach(ctx, databaseOf(server))
	if err != nil {
		return err
	}
	defer db.Close()
	repo, err := findRepository(ctx, db, f.repo)
	if err != nil {
		return err
	}
	options, err := f.options(cmd, "")
	if err != nil {
		return err
	}
	if !f.settings.given() {
		if options.Settings, err = app.StoredSettings(ctx, db, repo); err != nil {
			return err
		}
	}
	issues := ingest.Mirrored(ctx, db, repo)
	if options.Memory, err = remember(options.Repo, issues); err != nil {
		return err
	}
	zone := options.Settings.Digest.Location()
	week := digest.WeekEnding(time.Now().In(zone))
	if !f.lastDay.IsZero() {
		week = digest.WeekThrough(f.lastDay, zone)
	}
	d, err := analysis.Digest(ctx, options, digest.Source{Issues: issues}, week)
	if mode := options.Settings.Mode; err == nil && mode != config.Shadow && mode != config.Off && !server.ReadOnly {
		_, err = app.RecordActivity(ctx, db, repo, &d)
	}
	if err != nil {
		return err
	}
	return printDigest(cmd, d, options)
}

func remember(repo string, issues iter.Seq2[triage.Issue, error]) (*analysis.Memory, error) {
	memory, err := analysis.NewMemory(repo)
	if err != nil {
		return nil, err
	}
	for issue, err := range issues {
		if err != nil {
			return nil, err
		}
		memory.Put(issue)
	}
	return memory, nil
}

func printDigest(cmd *cobra.Command, d digest.Digest, options analysis.Options) error {
	if len(d.Opened) == 0 {
		cmd.PrintErrln("No issue was opened in that week, so the App would post no digest.")
		return nil
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), d.Markdown(comment.Links{WebURL: options.WebURL, Repo: options.Repo}))
	return err
}
