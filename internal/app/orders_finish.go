package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

func (r *issueRun) finishOrders(ctx context.Context) error {
	for _, order := range r.orders {
		if order.Plan.Reach < store.Restore {
			continue
		}
		// The comment is restored by now. A retry must not go over a person's next change.
		order.Plan.Reach = store.Create
		if err := r.app.store.InTx(ctx, func(tx *store.Tx) error { return tx.SavePlan(ctx, order) }); err != nil {
			return err
		}
	}
	for _, order := range r.orders {
		if err := r.carryOut(ctx, order); err != nil {
			return err
		}
		if err := r.app.store.FinishOrder(ctx, order); err != nil {
			return err
		}
	}
	return nil
}

const refusedChange = "GitHub refused to let the bot close or label this issue, so that is left to you."

// fallShort has an order answered with a reply, in place of the reaction that means success.
func fallShort(plan *store.Plan, why string) {
	if plan.Obeyed = false; !slices.Contains(plan.Reply, why) {
		plan.Reply = append(plan.Reply, why)
	}
}

func changesIssue(plan *store.Plan) bool { return len(plan.Labels) > 0 || plan.CloseAsDuplicateOf != 0 }

// dropUndone takes out of a plan what a person has undone since it was made. The
// timeline tells that even when we never heard that our write took effect.
func (r *issueRun) dropUndone(ctx context.Context, plan *store.Plan) error {
	if !changesIssue(plan) {
		return nil
	}
	events, err := r.client.Events(ctx, r.remote, r.number)
	for _, event := range events {
		switch {
		case event.ID <= plan.LastEvent, r.self.Is(event.Actor):
		case event.Kind == gh.Reopened:
			plan.CloseAsDuplicateOf = 0
		case event.Kind == gh.Unlabeled:
			plan.Labels = slices.DeleteFunc(plan.Labels, func(label string) bool { return strings.EqualFold(label, event.Label) })
		}
	}
	return err
}

func (r *issueRun) carryOut(ctx context.Context, order store.Order) error {
	plan := order.Plan
	evidence := fmt.Sprintf("comment %d by %s", order.CommentID, plan.By)
	before := r.refusals
	if err := r.changeIssue(ctx, plan, evidence); err != nil {
		return err
	}
	if r.refusals > before {
		fallShort(plan, refusedChange)
	}
	if len(plan.Reply) > 0 {
		reply := change{kind: "reply", evidence: evidence, content: strings.Join(plan.Reply, "\n\n")}
		if err := r.postOnce(ctx, fmt.Sprint("reply-", order.CommentID), reply); err != nil {
			return err
		}
	}
	if !plan.Obeyed {
		return nil
	}
	// The reaction comes last, since it says that all is done.
	_, err := r.write(ctx, change{kind: "react", evidence: evidence, content: "+1"}, func(ctx context.Context) error {
		return r.client.React(ctx, r.remote, order.CommentID, "+1")
	})
	return err
}

func (r *issueRun) changeIssue(ctx context.Context, plan *store.Plan, evidence string) error {
	if err := r.dropUndone(ctx, plan); err != nil {
		return err
	}
	if plan.RemoveLabels {
		if err := r.removeOurLabels(ctx, evidence, func(string) bool { return true }); err != nil {
			return err
		}
	}
	if err := r.applyLabels(ctx, plan.Labels, evidence); err != nil || plan.CloseAsDuplicateOf == 0 || r.issue.Closed {
		return err
	}
	_, err := r.write(ctx, change{kind: "close", evidence: evidence}, func(ctx context.Context) error {
		return r.client.CloseAsDuplicate(ctx, r.remote, r.number, plan.CloseAsDuplicateOf)
	})
	return err
}
