package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/go-version"
	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/digestpost"
	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/triage"
)

type digestFlags struct {
	*analyzerFlags
	format  *choice
	lastDay time.Time
	release string
}

func newDigestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "digest [FILE]",
		Short: "Sum up a week or a release, from a file of issues or the App's database",
		Example: "  tftriage digest issues.jsonl --week-ending 2026-05-31\n" +
			"  tftriage digest issues.jsonl --git-dir . --release 2.4.0\n" +
			"  tftriage digest --repo acme/terraform-provider-acme",
		Args: cobra.MaximumNArgs(1),
	}
	flags := digestFlags{analyzerFlags: addAnalyzerFlags(cmd), format: addFormatFlag(cmd, "markdown", "json")}
	cmd.Flags().Func("week-ending", "the week's last `DATE` (default: that of the file's newest issue, or now)", func(text string) (err error) {
		if flags.lastDay, err = time.Parse(time.DateOnly, text); err != nil {
			return errors.New("write it as YYYY-MM-DD")
		}
		return nil
	})
	cmd.Flags().Func("release", "show what has been reported on `VERSION` until now, or through --week-ending", func(text string) error {
		release, err := version.NewVersion(strings.ToLower(text))
		if err != nil {
			return errors.New("write it as 2.4.0")
		}
		flags.release = release.String()
		return nil
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return flags.withMirror(cmd, func(m appMirror) error { return flags.fromMirror(cmd, m) })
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
	options, err := f.fileOptions(cmd, file)
	if err != nil {
		return err
	}
	source := digest.Source{Issues: digest.NewestFirst(file.Issues), MayBeAnswered: func(_ context.Context, issue triage.Issue) (bool, error) {
		return file.CommentsUnknown[issue.Number], nil
	}}
	if options.Index, err = analysis.IndexIssues(cmd.Context(), options.Repo, source.Issues); err != nil {
		return err
	}
	if f.release != "" {
		return f.printRelease(cmd, options, source)
	}
	zone := options.Settings.Digest.Location()
	week := digest.WeekThrough(cmp.Or(f.lastDay, file.Issues[len(file.Issues)-1].CreatedAt.In(zone)), zone)
	d, err := analysis.Digest(cmd.Context(), options, source, week)
	if err != nil {
		return err
	}
	if n := len(file.CommentsUnknown); n > 0 {
		cmd.PrintErrf("tftriage: warning: the file lacks the comments of %s, so none of those is called unanswered\n", comment.Count(n, "issue"))
	}
	return f.printWeek(cmd, options, d)
}

func (f digestFlags) fromMirror(cmd *cobra.Command, m appMirror) (err error) {
	options, source := m.options, digest.Source{Issues: m.issues}
	if options.Index, err = analysis.IndexIssues(cmd.Context(), options.Repo, m.issues); err != nil {
		return err
	}
	if f.release != "" {
		return f.printRelease(cmd, options, source)
	}
	d, err := analysis.Digest(cmd.Context(), options, source, f.weekOrLatest(options))
	if err == nil && m.live {
		_, err = digestpost.RecordActivity(cmd.Context(), m.db, m.repo, &d)
	}
	if err != nil {
		return err
	}
	return f.printWeek(cmd, options, d)
}

// weekOrLatest is the week that --week-ending names, or else the last seven days.
func (f digestFlags) weekOrLatest(options analysis.Options) digest.Week {
	zone := options.Settings.Digest.Location()
	if f.lastDay.IsZero() {
		return digest.WeekEnding(time.Now().In(zone))
	}
	return digest.WeekThrough(f.lastDay, zone)
}

func (f digestFlags) printWeek(cmd *cobra.Command, options analysis.Options, d digest.Digest) error {
	if f.format.value == "json" {
		return jsonline.Write(cmd.OutOrStdout(), d.Summary())
	}
	if d.Empty() {
		cmd.PrintErrln("No issue was opened in that week, and no open issue's fix shipped, so the App would post no digest.")
		return nil
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), d.Markdown(options.Links()))
	return err
}

func (f digestFlags) printRelease(cmd *cobra.Command, options analysis.Options, source digest.Source) error {
	source, err := analysis.DigestSource(options, source)
	if err != nil {
		return err
	}
	end := f.weekOrLatest(options).End
	report, err := digest.CompileRelease(cmd.Context(), source, f.release, end)
	if err != nil {
		return err
	}
	if !f.lastDay.IsZero() {
		report.Until = end
	}
	if options.Clones.Own.Repo != nil && report.ReleasedAt.IsZero() {
		cmd.PrintErrf("tftriage: warning: the clone has no release %s; check the version, or fetch its tags\n", f.release)
	}
	if f.format.value == "json" {
		return jsonline.Write(cmd.OutOrStdout(), report)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), report.Markdown(options.Links()))
	return err
}
