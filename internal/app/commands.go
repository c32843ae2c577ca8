package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// refusal is a maintainer's mistake, to be answered with the right form.
type refusal struct{ command.Mistake }

func (r refusal) Error() string { return r.Problem }

func refuse(form, problem string) error {
	return refusal{command.Mistake{Problem: problem, Form: form}}
}

// apply adds one command of a maintainer's to the batch, and names it for the log.
func (b *batch) apply(ctx context.Context, cmd command.Command) (summary string, err error) {
	switch cmd := cmd.(type) {
	case command.Rerun:
		b.override.Withdrawn = false
		b.noteOverride(store.Restore)
		return "/triage", nil
	case command.Accept:
		b.intent.Labels = append(b.intent.Labels, cmd.Labels...)
		b.intent.AcceptSuggested = b.intent.AcceptSuggested || len(cmd.Labels) == 0
		return strings.TrimSpace("accept " + strings.Join(cmd.Labels, ", ")), nil
	case command.Class:
		b.override.Class, b.given.Class = cmd.ID, cmd.ID
		b.noteOverride(store.Create)
		return "class " + cmd.ID, nil
	case command.Dup:
		if summary = fmt.Sprintf("dup #%d", cmd.Of); cmd.Close {
			summary += " close"
		}
		return summary, b.markDuplicate(ctx, cmd)
	case command.NotDup:
		return fmt.Sprintf("not-dup #%d", cmd.Of), b.markDistinct(ctx, cmd)
	case command.FixedBy:
		return fmt.Sprintf("fixed-by #%d", cmd.Pull), b.markFixed(ctx, cmd)
	case command.Workaround:
		return fmt.Sprintf("workaround in comment %d", cmd.CommentID), b.endorse(ctx, cmd)
	case command.History:
		return "history", b.tellHistory(ctx, cmd)
	case command.Wrong:
		return "wrong", b.withdraw(ctx)
	case command.Mute:
		b.newLease.Muted = true
		return "mute", nil
	case command.Unmute:
		b.newLease.Muted = false
		return "unmute", nil
	case command.Digest:
		return "digest", b.askForDigest(ctx)
	case command.Help:
		b.reply(command.HelpText())
		return "help", nil
	case command.Mistake:
		return "", refusal{cmd}
	}
	return "", fmt.Errorf("no handler for the command %T", cmd)
}

func (b *batch) askForDigest(ctx context.Context) error {
	state, err := b.app.store.DigestState(ctx, b.repo.ID)
	if err != nil {
		return err
	}
	if state.Issue != 0 {
		standing, err := b.client.Issue(ctx, b.remote, state.Issue)
		if err != nil && !isGone(err) {
			return err
		}
		if standing.Locked && takesDigests(standing) {
			return refuse("/triage digest", fmt.Sprintf("Digests go to issue %d, which is locked. Unlock or close it first.", state.Issue))
		}
	}
	b.effects = append(b.effects, func(tx *store.Tx) error { return b.app.requestDigest(ctx, tx, b.repo, b.commentID) })
	return nil
}

// noteOverride notes that the verdicts changed, and how far the comment should follow.
func (b *batch) noteOverride(policy store.CommentPolicy) {
	b.overridden, b.intent.Policy = true, max(b.intent.Policy, policy)
}

// otherIssue returns the ID of the issue that a command names.
func (b *batch) otherIssue(ctx context.Context, number int, form string) (int64, error) {
	if number == b.number {
		return 0, refuse(form, "That is this issue's own number.")
	}
	other, err := b.client.Issue(ctx, b.remote, number)
	if isGone(err) || other.PullRequest {
		return 0, refuse(form, fmt.Sprintf("This repository has no issue %d.", number))
	}
	return other.ID, err
}

func (b *batch) markDuplicate(ctx context.Context, cmd command.Dup) error {
	const form = "/triage dup #N [close]"
	id, err := b.otherIssue(ctx, cmd.Of, form)
	if err != nil {
		return err
	}
	cycle, err := b.leadsHere(ctx, b.app.store.Queries, cmd.Of)
	if err != nil {
		return err
	}
	if cycle {
		return refuse(fmt.Sprintf("/triage not-dup #%d", b.number),
			fmt.Sprintf("That would make a cycle: issue %d already leads back to this one. Undo that on the issue that points here, not on this one.", cmd.Of))
	}
	b.effects = append(b.effects, func(tx *store.Tx) error {
		// Another issue's command may close the circle before this one is stored.
		cycle, err := b.leadsHere(ctx, tx.Queries, cmd.Of)
		if cycle {
			return river.JobSnooze(0)
		}
		return err
	})
	b.override.DuplicateOf = cmd.Of
	b.override.NotDuplicateOf = slices.DeleteFunc(b.override.NotDuplicateOf, func(n int) bool { return n == cmd.Of })
	if cmd.Close {
		b.intent.CloseAsDuplicateOf = id
	}
	b.noteOverride(store.Create)
	return nil
}

// leadsHere follows verdicts and duplicate marks from another issue, and reports
// whether they reach this one.
func (b *batch) leadsHere(ctx context.Context, db store.Queries, number int) (bool, error) {
	for seen := map[int]bool{0: true}; number != b.number && !seen[number]; {
		seen[number] = true
		threads, err := db.Threads(ctx, b.repo.ID, number)
		if err != nil || len(threads) == 0 {
			return false, err
		}
		issue := ingest.Assemble(b.repo.FullName(), threads[0])
		number = issue.Verdicts.DuplicateOf
		if mark := issue.DuplicateMark; number == 0 && mark != nil && !slices.Contains(issue.Verdicts.NotDuplicateOf, mark.Of) {
			number = mark.Of
		}
	}
	return number == b.number, nil
}

func (b *batch) markDistinct(ctx context.Context, cmd command.NotDup) error {
	if cmd.Of == b.override.DuplicateOf {
		b.override.DuplicateOf, b.intent.CloseAsDuplicateOf = 0, 0
	} else if _, err := b.otherIssue(ctx, cmd.Of, "/triage not-dup #N"); err != nil {
		return err
	}
	if !slices.Contains(b.override.NotDuplicateOf, cmd.Of) {
		b.override.NotDuplicateOf = append(b.override.NotDuplicateOf, cmd.Of)
	}
	b.noteOverride(store.Update)
	return nil
}

func (b *batch) markFixed(ctx context.Context, cmd command.FixedBy) error {
	const form = "/triage fixed-by #PR"
	pull, err := b.client.Pull(ctx, b.remote, cmd.Pull)
	switch {
	case isGone(err):
		return refuse(form, fmt.Sprintf("This repository has no pull request %d.", cmd.Pull))
	case err != nil:
		return err
	case pull.Closed && pull.MergedAt.IsZero():
		return refuse(form, fmt.Sprintf("Pull request %d was closed without being merged.", cmd.Pull))
	}
	b.override.FixedBy, b.given.FixedBy = cmd.Pull, cmd.Pull
	b.noteOverride(store.Create)
	return nil
}

func (b *batch) endorse(ctx context.Context, cmd command.Workaround) error {
	const form = "/triage workaround COMMENT_URL"
	comment, err := b.commentByID(ctx, cmd.CommentID)
	switch {
	case isGone(err), err == nil && comment.Issue != cmd.Issue:
		return refuse(form, "That comment is not in this repository.")
	case err != nil:
		return err
	case b.self.Is(comment.Author):
		return refuse(form, "That comment is the bot's own.")
	}
	b.override.Workaround = &triage.ThreadWorkaround{Issue: cmd.Issue, CommentID: comment.ID, Date: comment.CreatedAt}
	b.override.WorkaroundHash, b.given.Workaround = textHash(comment.Body), b.override.Workaround
	b.noteOverride(store.Create)
	return nil
}

// withdraw also logs the text that was wrong, which the edit is about to replace.
func (b *batch) withdraw(ctx context.Context) error {
	current, err := b.find(ctx, triageComment)
	if err != nil {
		return err
	}
	applied, err := b.app.store.AppliedLabels(ctx, b.repo.ID, b.number)
	if err != nil {
		return err
	}
	if current.CommentID == 0 && len(applied) == 0 && !b.app.withholds(b.target) {
		return refuse("/triage mute", "The bot has said nothing here, so there is nothing to withdraw. It can be kept quiet.")
	}
	if !b.override.Withdrawn {
		miss := store.Action{Kind: "miss", Outcome: store.Done, Evidence: "called wrong by " + b.intent.By}
		if current.comment != nil {
			miss.Content = current.comment.Body
		}
		b.actions = append(b.actions, miss)
	}
	// This is the way to take back a mistyped verdict, before it spreads to later reports.
	b.override.Class, b.override.FixedBy = b.given.Class, b.given.FixedBy
	if b.override.Workaround = b.given.Workaround; b.given.Workaround == nil {
		b.override.WorkaroundHash = ""
	}
	b.override.Withdrawn, b.intent.RemoveLabels = true, true
	b.noteOverride(store.Update)
	if current.comment != nil {
		b.noteOverride(store.Restore) // The claims must go even if a person has edited around them.
	}
	return nil
}
