package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// An order, which is a comment with commands, runs once because it runs in two steps.
// Judging it stores its verdicts and a plan in one transaction. Finishing it makes the
// plan's writes (orders_finish.go), each of which is safe to repeat.

func (r *issueRun) judgeOrders(ctx context.Context) error {
	for i := range r.orders {
		if order := &r.orders[i]; order.Plan == nil {
			if err := r.judge(ctx, order); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *issueRun) judge(ctx context.Context, order *store.Order) error {
	comment, err := r.commentByID(ctx, order.CommentID)
	if isGone(err) {
		order.Plan = &store.Plan{}
		return nil
	}
	if err != nil {
		return err
	}
	h := hearing{issueRun: r, commentID: comment.ID, plan: store.Plan{By: comment.Author.Login}, newLease: *r.lease}
	if h.ruling, err = r.app.store.Ruling(ctx, r.key()); err != nil {
		return err
	}
	if err := h.hear(ctx, comment); err != nil {
		return err
	}
	if changesIssue(&h.plan) {
		events, err := r.client.Events(ctx, r.remote, r.number)
		if err != nil {
			return err
		}
		for _, event := range events {
			// The command may be heard late, after downtime or a restore.
			if !event.At.After(comment.CreatedAt) {
				h.plan.LastEvent = max(h.plan.LastEvent, event.ID)
			}
		}
	}
	if h.plan.Reach >= store.Create && !r.app.withholds(r.target) {
		h.newLease.Standing = store.Invited
	}
	order.Plan = &h.plan
	if err := r.app.store.InTx(ctx, func(tx *store.Tx) error { return h.save(ctx, tx, *order) }); err != nil {
		return err
	}
	*r.lease = h.newLease
	return nil
}

// hearing gathers the effects of one comment's commands, none of which is stored yet.
type hearing struct {
	*issueRun
	commentID int64
	plan      store.Plan
	ruling    store.Ruling
	ruled     bool
	newLease  store.Lease
	actions   []store.Action
	// given holds the class, the fix and the workaround that this comment itself gave.
	given triage.Verdicts
	// effects run in the transaction that stores the rest.
	effects []func(tx *store.Tx) error
}

func (h *hearing) hear(ctx context.Context, comment gh.Comment) error {
	if comment.Author.Bot {
		return nil
	}
	role, err := h.client.Role(ctx, h.remote, comment.Author.Login)
	if err != nil {
		return err
	}
	if !role.Triage {
		h.hearOutsider(comment)
		return nil
	}
	names := command.Repository{URL: h.app.webURL(h.repo)}
	if names.Labels, err = h.client.Labels(ctx, h.remote); err != nil {
		return err
	}
	if names.Classes, err = analysis.ClassIDs(h.settings); err != nil {
		return err
	}
	for _, cmd := range command.Parse(comment.Body, names) {
		summary, err := h.obey(ctx, cmd)
		if refused, ok := errors.AsType[refusal](err); ok {
			h.reply(refused.Reply())
			h.note(store.Skipped, fmt.Sprintf("%s (%s): %s", h.plan.By, role.Name, refused.Problem))
			continue
		}
		if err != nil && !gh.Classify(err).Retry && !errors.Is(err, gh.ErrUninstalled) {
			// Left open, the order would hold up every later one on the issue.
			h.reply("GitHub refused a request that `/triage " + summary + "` needs, so it was not carried out.")
			h.note(store.Failed, fmt.Sprintf("%s (%s): %s: %v", h.plan.By, role.Name, summary, err))
			continue
		}
		if err != nil {
			return err
		}
		h.plan.Obeyed = true
		h.note(store.Done, fmt.Sprintf("%s (%s): %s", h.plan.By, role.Name, summary))
	}
	return nil
}

// hearOutsider lets the reporter run triage again, and nobody cause any other write.
func (h *hearing) hearOutsider(comment gh.Comment) {
	reruns := slices.ContainsFunc(command.Parse(comment.Body, command.Repository{}), func(cmd command.Command) bool {
		_, ok := cmd.(command.Rerun)
		return ok
	})
	if !reruns || comment.Author != h.issue.Author {
		h.note(store.Skipped, h.plan.By+" lacks the triage role")
		return
	}
	if h.lease.Muted || h.ignored() {
		h.note(store.Skipped, h.plan.By+" (reporter): the issue is muted or ignored")
		return
	}
	h.plan.Obeyed, h.plan.ByReporter, h.plan.Reach = true, true, store.Create
	h.note(store.Done, h.plan.By+" (reporter): /triage")
}

func (h *hearing) reply(paragraph string) {
	if !slices.Contains(h.plan.Reply, paragraph) {
		h.plan.Reply = append(h.plan.Reply, paragraph)
	}
}

func (h *hearing) note(outcome store.Outcome, evidence string) {
	h.actions = append(h.actions, store.Action{Kind: "command", Outcome: outcome, Evidence: evidence})
}

func (h *hearing) save(ctx context.Context, tx *store.Tx, order store.Order) error {
	if err := tx.LockRepository(ctx, h.repo.ID); err != nil {
		return err
	}
	if err := tx.SaveLease(ctx, h.newLease); err != nil {
		return err
	}
	if h.ruled {
		if err := tx.SaveRuling(ctx, h.ruling); err != nil {
			return err
		}
	}
	for _, effect := range h.effects {
		if err := effect(tx); err != nil {
			return err
		}
	}
	for _, action := range h.actions {
		action.RepoID, action.Number = h.repo.ID, h.number
		if err := tx.LogAction(ctx, stamped(ctx, action)); err != nil {
			return err
		}
	}
	return tx.SavePlan(ctx, order)
}
