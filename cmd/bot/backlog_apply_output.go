package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/backlog/apply"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/terminal"
)

// applyOutput prints a line for each row, and on a terminal a bar below them. Progress
// that cannot be shown is no reason to stop, so errors are dropped.
type applyOutput struct {
	stdout, stderr io.Writer
	bar            *progressbar.ProgressBar
	rows           int
	write, started bool
	counts         map[apply.Status]int
}

func newApplyOutput(cmd *cobra.Command, rows int, write bool) *applyOutput {
	return &applyOutput{
		stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr(), bar: terminal.NewProgress(cmd.ErrOrStderr(), "Issues", max(rows, 1)),
		rows: rows, write: write, counts: map[apply.Status]int{},
	}
}

func (o *applyOutput) say(to io.Writer, format string, args ...any) {
	_ = o.bar.Clear()
	fmt.Fprintf(to, format+"\n", args...)
}

func (o *applyOutput) Started(repo, login string) {
	o.started = true
	o.say(o.stdout, "%s of %s, as %s\n", comment.Count(o.rows, "approved issue"), repo, login)
}

func (o *applyOutput) Waiting(wait time.Duration, cause error) {
	o.say(o.stderr, "%v; waiting %v", cause, wait.Round(time.Second))
}

func (o *applyOutput) Finished(outcome apply.Outcome) {
	o.counts[outcome.Status]++
	o.say(o.stdout, "#%d %s", outcome.Row.Number, describeOutcome(outcome))
	_ = o.bar.Add(1)
}

func describeOutcome(outcome apply.Outcome) string {
	row, title := outcome.Row, terminal.Safe(outcome.Title)
	left := ""
	if outcome.Commented {
		left = " (the comment is already posted)"
	}
	switch outcome.Status {
	case apply.Closed:
		return fmt.Sprintf("closed as %s: %s", row.Closure(), title)
	case apply.ClosedEarlier:
		return "was closed by an earlier run, and is left alone even if reopened since"
	case apply.Skipped:
		return "skipped: " + outcome.Why + left
	case apply.Failed:
		return "failed: " + outcome.Why + left
	}
	plan := fmt.Sprintf("would be closed as %s%s: %s\n", row.Closure(), left, title)
	for line := range strings.SplitSeq(strings.TrimSpace(row.Comment), "\n") {
		plan += strings.TrimRight("    > "+terminal.Safe(line), " ") + "\n"
	}
	return plan
}

func (o *applyOutput) summarise(pace apply.Pace, logPath string) {
	left := o.rows
	for _, count := range o.counts {
		left -= count
	}
	totals := fmt.Sprintf("%d to close", o.counts[apply.Planned])
	if o.write {
		totals = fmt.Sprintf("%d closed", o.counts[apply.Closed])
	}
	for _, part := range []struct {
		count int
		what  string
	}{{o.counts[apply.ClosedEarlier], "closed earlier"}, {o.counts[apply.Skipped], "skipped"}, {o.counts[apply.Failed], "failed"}, {left, "left"}} {
		if part.count > 0 {
			totals += fmt.Sprintf(", %d %s", part.count, part.what)
		}
	}
	switch planned := o.counts[apply.Planned]; {
	case o.write:
		o.say(o.stdout, "\n%s. The log is %s.", totals, logPath)
	case planned == 0 || left > 0:
		o.say(o.stdout, "\n%s. Nothing was written.", totals)
	default:
		minutes := max(int(math.Ceil(pace.Estimate(planned).Minutes())), 1)
		o.say(o.stdout, "\n%s. Nothing was written: add --write to do this, in about %s.", totals, comment.Count(minutes, "minute"))
	}
}
