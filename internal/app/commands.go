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

// obey adds one command of a maintainer's to the hearing, and names it for the log.
func (h *hearing) obey(ctx context.Context, cmd command.Command) (summary string, err error) {
	switch cmd := cmd.(type) {
	case command.Rerun:
		h.ruling.Withdrawn = false
		h.rule(store.Restore)
		return "/triage", nil
	case command.Accept:
		h.plan.Labels = append(h.plan.Labels, cmd.Labels...)
		h.plan.AcceptSuggested = h.plan.AcceptSuggested || len(cmd.Labels) == 0
		return strings.TrimSpace("accept " + strings.Join(cmd.Labels, ", ")), nil
	case command.Class:
		h.ruling.Class, h.given.Class = cmd.ID, cmd.ID
		h.rule(store.Create)
		return "class " + cmd.ID, nil
	case command.Dup:
		if summary = fmt.Sprintf("dup #%d", cmd.Of); cmd.Close {
			summary += " close"
		}
		return summary, h.markDuplicate(ctx, cmd)
	case command.NotDup:
		return fmt.Sprintf("not-dup #%d", cmd.Of), h.markDistinct(ctx, cmd)
	case command.FixedBy:
		return fmt.Sprintf("fixed-by #%d", cmd.Pull), h.markFixed(ctx, cmd)
	case command.Workaround:
		return fmt.Sprintf("workaround in comment %d", cmd.CommentID), h.endorse(ctx, cmd)
	case command.History:
		return "history", h.tellHistory(ctx, cmd)
	case command.Wrong:
		return "wrong", h.withdraw(ctx)
	case command.Mute:
		h.newLease.Muted = true
		return "mute", nil
	case command.Unmute:
		h.newLease.Muted = false
		return "unmute", nil
	case command.Digest:
		return "digest", h.askForDigest(ctx)
	case command.Help:
		h.reply(command.HelpText())
		return "help", nil
	case command.Mistake:
		return "", refusal{cmd}
	}
	return "", fmt.Errorf("no handler for the command %T", cmd)
}

func (h *hearing) askForDigest(ctx context.Context) error {
	state, err := h.app.store.DigestState(ctx, h.repo.ID)
	if err != nil {
		return err
	}
	if state.Issue != 0 {
		standing, err := h.client.Issue(ctx, h.remote, state.Issue)
		if err != nil && !isGone(err) {
			return err
		}
		if standing.Locked && takesDigests(standing) {
			return refuse("/triage digest", fmt.Sprintf("Digests go to issue %d, which is locked. Unlock or close it first.", state.Issue))
		}
	}
	h.effects = append(h.effects, func(tx *store.Tx) error { return h.app.requestDigest(ctx, tx, h.repo, h.commentID) })
	return nil
}

// rule notes that the verdicts changed, and how far the comment should follow.
func (h *hearing) rule(reach store.Reach) {
	h.ruled, h.plan.Reach = true, max(h.plan.Reach, reach)
}

// otherIssue returns the ID of the issue that a command names.
func (h *hearing) otherIssue(ctx context.Context, number int, form string) (int64, error) {
	if number == h.number {
		return 0, refuse(form, "That is this issue's own number.")
	}
	other, err := h.client.Issue(ctx, h.remote, number)
	if isGone(err) || other.PullRequest {
		return 0, refuse(form, fmt.Sprintf("This repository has no issue %d.", number))
	}
	return other.ID, err
}

func (h *hearing) markDuplicate(ctx context.Context, cmd command.Dup) error {
	const form = "/triage dup #N [close]"
	id, err := h.otherIssue(ctx, cmd.Of, form)
	if err != nil {
		return err
	}
	cycle, err := h.leadsHere(ctx, h.app.store.Queries, cmd.Of)
	if err != nil {
		return err
	}
	if cycle {
		return refuse(fmt.Sprintf("/triage not-dup #%d", h.number),
			fmt.Sprintf("That would make a cycle: issue %d already leads back to this one. Undo that on the issue that points here, not on this one.", cmd.Of))
	}
	h.effects = append(h.effects, func(tx *store.Tx) error {
		// Another issue's command may close the circle before this one is stored.
		cycle, err := h.leadsHere(ctx, tx.Queries, cmd.Of)
		if cycle {
			return river.JobSnooze(0)
		}
		return err
	})
	h.ruling.DuplicateOf = cmd.Of
	h.ruling.NotDuplicateOf = slices.DeleteFunc(h.ruling.NotDuplicateOf, func(n int) bool { return n == cmd.Of })
	if cmd.Close {
		h.plan.CloseAsDuplicateOf = id
	}
	h.rule(store.Create)
	return nil
}

// leadsHere follows verdicts and duplicate marks from another issue, and reports
// whether they reach this one.
func (h *hearing) leadsHere(ctx context.Context, db store.Queries, number int) (bool, error) {
	for seen := map[int]bool{0: true}; number != h.number && !seen[number]; {
		seen[number] = true
		threads, err := db.Threads(ctx, h.repo.ID, number)
		if err != nil || len(threads) == 0 {
			return false, err
		}
		issue := ingest.Assemble(h.repo.FullName(), threads[0])
		number = issue.Verdicts.DuplicateOf
		if mark := issue.DuplicateMark; number == 0 && mark != nil && !slices.Contains(issue.Verdicts.NotDuplicateOf, mark.Of) {
			number = mark.Of
		}
	}
	return number == h.number, nil
}

func (h *hearing) markDistinct(ctx context.Context, cmd command.NotDup) error {
	if cmd.Of == h.ruling.DuplicateOf {
		h.ruling.DuplicateOf, h.plan.CloseAsDuplicateOf = 0, 0
	} else if _, err := h.otherIssue(ctx, cmd.Of, "/triage not-dup #N"); err != nil {
		return err
	}
	if !slices.Contains(h.ruling.NotDuplicateOf, cmd.Of) {
		h.ruling.NotDuplicateOf = append(h.ruling.NotDuplicateOf, cmd.Of)
	}
	h.rule(store.Update)
	return nil
}

func (h *hearing) markFixed(ctx context.Context, cmd command.FixedBy) error {
	const form = "/triage fixed-by #PR"
	pull, err := h.client.Pull(ctx, h.remote, cmd.Pull)
	switch {
	case isGone(err):
		return refuse(form, fmt.Sprintf("This repository has no pull request %d.", cmd.Pull))
	case err != nil:
		return err
	case pull.Closed && pull.MergedAt.IsZero():
		return refuse(form, fmt.Sprintf("Pull request %d was closed without being merged.", cmd.Pull))
	}
	h.ruling.FixedBy, h.given.FixedBy = cmd.Pull, cmd.Pull
	h.rule(store.Create)
	return nil
}

func (h *hearing) endorse(ctx context.Context, cmd command.Workaround) error {
	const form = "/triage workaround COMMENT_URL"
	comment, err := h.commentByID(ctx, cmd.CommentID)
	switch {
	case isGone(err), err == nil && comment.Issue != cmd.Issue:
		return refuse(form, "That comment is not in this repository.")
	case err != nil:
		return err
	case h.self.Is(comment.Author):
		return refuse(form, "That comment is the bot's own.")
	}
	h.ruling.Workaround = &triage.ThreadWorkaround{Issue: cmd.Issue, CommentID: comment.ID, Date: comment.CreatedAt}
	h.ruling.WorkaroundHash, h.given.Workaround = textHash(comment.Body), h.ruling.Workaround
	h.rule(store.Create)
	return nil
}

// withdraw also logs the text that was wrong, which the edit is about to replace.
func (h *hearing) withdraw(ctx context.Context) error {
	current, err := h.find(ctx, triageComment)
	if err != nil {
		return err
	}
	applied, err := h.app.store.AppliedLabels(ctx, h.repo.ID, h.number)
	if err != nil {
		return err
	}
	if current.CommentID == 0 && len(applied) == 0 && !h.app.withholds(h.target) {
		return refuse("/triage mute", "The bot has said nothing here, so there is nothing to withdraw. It can be kept quiet.")
	}
	if !h.ruling.Withdrawn {
		miss := store.Action{Kind: "miss", Outcome: store.Done, Evidence: "called wrong by " + h.plan.By}
		if current.comment != nil {
			miss.Content = current.comment.Body
		}
		h.actions = append(h.actions, miss)
	}
	// This is the way to take back a mistyped verdict, before it spreads to later reports.
	h.ruling.Class, h.ruling.FixedBy = h.given.Class, h.given.FixedBy
	if h.ruling.Workaround = h.given.Workaround; h.given.Workaround == nil {
		h.ruling.WorkaroundHash = ""
	}
	h.ruling.Withdrawn, h.plan.RemoveLabels = true, true
	h.rule(store.Update)
	if current.comment != nil {
		h.rule(store.Restore) // The claims must go even if a person has edited around them.
	}
	return nil
}
