package issuesync

import (
	"context"
	"fmt"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

// carryOut makes a plan's writes, and then answers and finishes each command.
func (p *pass) carryOut(ctx context.Context, plan reconcile.Plan) error {
	if err := p.prepareState(ctx, plan.Changes); err != nil {
		return err
	}
	commentRefused, err := p.try(ctx, plan.Comment)
	if err != nil {
		return err
	}
	if err := p.endRestores(ctx); err != nil {
		return err
	}
	refusedFor := map[int64]bool{}
	for _, action := range plan.Changes {
		if action.NeedsComment && commentRefused {
			continue
		}
		refused, err := p.try(ctx, action)
		if err != nil {
			return err
		}
		refusedFor[action.Command] = refusedFor[action.Command] || refused
	}
	if err := p.saveState(ctx, plan.Commands); err != nil {
		return err
	}
	if before := p.repo.BeforeAnswers; before != nil {
		if err := before(ctx); err != nil {
			return err
		}
	}
	for _, cmd := range plan.Commands {
		for _, action := range cmd.Answer(refusedFor[cmd.CommentID]) {
			if err := p.execute(ctx, action); err != nil {
				return err
			}
		}
		if err := p.db.FinishCommand(ctx, p.key, cmd.CommentID); err != nil {
			return err
		}
	}
	return nil
}

// endRestores stores that the comment has been restored, so that a retry does not
// overwrite a person's next change to it.
func (p *pass) endRestores(ctx context.Context) error {
	for _, cmd := range p.in.Commands {
		if cmd.Intent.Policy < reconcile.Restore {
			continue
		}
		cmd.Intent.Policy = reconcile.Create
		if err := p.db.InTx(ctx, func(tx *store.Tx) error { return tx.SaveIntent(ctx, p.key, cmd) }); err != nil {
			return err
		}
	}
	return nil
}

// try executes an action, and reports whether GitHub refused it for good.
func (p *pass) try(ctx context.Context, action reconcile.Action) (refused bool, err error) {
	before := p.refusals
	err = p.execute(ctx, action)
	return p.refusals > before, err
}

func (p *pass) execute(ctx context.Context, a reconcile.Action) (err error) {
	c := Change{Kind: string(a.Kind), Evidence: a.Evidence, Content: a.Content, Hidden: a.Hidden}
	if a.Skipped {
		p.skip(ctx, c.Kind, c.Evidence)
		return nil
	}
	switch a.Kind {
	case "":
	case reconcile.PostComment:
		err = p.postTriage(ctx, c, a.Limited)
	case reconcile.EditComment:
		err = p.edit(ctx, p.posted, c)
	case reconcile.AddLabels:
		err = p.addLabels(ctx, c, a.Labels)
	case reconcile.RemoveLabel:
		err = p.removeLabel(ctx, c, a.Content)
	case reconcile.DisownLabel:
		err = p.db.DropAppliedLabel(ctx, p.key, a.Content)
	case reconcile.Close:
		_, err = p.write(ctx, c, func(ctx context.Context) error {
			if a.OriginalID == 0 {
				return p.client.Close(ctx, p.remote, p.key.Number, gh.Completed)
			}
			return p.client.CloseAsDuplicate(ctx, p.remote, p.key.Number, a.OriginalID)
		})
	case reconcile.Reply:
		err = p.PostOnce(ctx, reconcile.ReplyName(a.Command), c)
	case reconcile.React:
		_, err = p.write(ctx, c, func(ctx context.Context) error { return p.client.React(ctx, p.remote, a.Command, a.Content) })
	default:
		err = fmt.Errorf("no handler for the action %q", a.Kind)
	}
	return err
}

func (p *pass) addLabels(ctx context.Context, c Change, labels []string) error {
	c.before = func(ctx context.Context) error {
		// Recorded first, or the label model could learn from the bot's own labels.
		for _, label := range labels {
			if err := p.db.AddAppliedLabel(ctx, p.key, label); err != nil {
				return err
			}
		}
		return nil
	}
	_, err := p.write(ctx, c, func(ctx context.Context) error { return p.client.AddLabels(ctx, p.remote, p.key.Number, labels) })
	return err
}

func (p *pass) removeLabel(ctx context.Context, c Change, label string) error {
	done, err := p.write(ctx, c, func(ctx context.Context) error { return p.client.RemoveLabel(ctx, p.remote, p.key.Number, label) })
	if !done {
		return err
	}
	return p.db.DropAppliedLabel(ctx, p.key, label)
}

// rehearsal names the stored post of a triage comment that shadow mode withheld, so that
// it counts towards comment.daily_limit there.
const rehearsal = "rehearsal"

// postTriage counts the day's comments again in the transaction that stores this one. If
// other issues have used up the limit since the plan was made, it asks for a new plan.
func (p *pass) postTriage(ctx context.Context, c Change, limited bool) error {
	guard := func(tx *store.Tx) error {
		if !limited {
			return nil
		}
		count, err := p.recentPosts(ctx, tx)
		if err == nil && count >= p.in.Settings.Comment.DailyLimit {
			return &RetryError{}
		}
		return err
	}
	if p.shadow() && !p.frozen() {
		if err := p.db.InTx(ctx, func(tx *store.Tx) error {
			if err := guard(tx); err != nil {
				return err
			}
			// Only the first rehearsal is stored: live, the later ones would be edits.
			_, err := tx.AttemptPost(ctx, store.Post{IssueKey: p.key, Name: rehearsal}, time.Now())
			return err
		}); err != nil {
			return err
		}
	}
	return p.create(ctx, p.posted, c, guard)
}

// recentPosts counts the comments that stand between this issue and comment.daily_limit.
func (p *pass) recentPosts(ctx context.Context, tx *store.Tx) (int, error) {
	name := reconcile.TriageComment
	if p.shadow() {
		name = rehearsal
		if own, err := tx.Post(ctx, p.key, name); err != nil || own.Attempts > 0 {
			return 0, err
		}
	}
	return tx.CountOtherPosts(ctx, p.key, name, time.Now().Add(-reconcile.LimitWindow))
}
