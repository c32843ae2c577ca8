package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

func (r *issueRun) finishCommands(ctx context.Context) error {
	for _, cmd := range r.commands {
		if cmd.Intent.Policy < store.Restore {
			continue
		}
		// The comment is restored by now. A retry must not go over a person's next change.
		cmd.Intent.Policy = store.Create
		if err := r.app.store.InTx(ctx, func(tx *store.Tx) error { return tx.SaveIntent(ctx, cmd) }); err != nil {
			return err
		}
	}
	for _, cmd := range r.commands {
		if err := r.carryOut(ctx, cmd); err != nil {
			return err
		}
		if err := r.app.store.FinishCommand(ctx, cmd); err != nil {
			return err
		}
	}
	return nil
}

const refusedChange = "GitHub refused to let the bot close or label this issue, so that is left to you."

// fallShort has a command answered with a reply, in place of the reaction that means success.
func fallShort(intent *store.Intent, why string) {
	if intent.Applied = false; !slices.Contains(intent.Reply, why) {
		intent.Reply = append(intent.Reply, why)
	}
}

func changesIssue(intent *store.Intent) bool {
	return len(intent.Labels) > 0 || intent.CloseAsDuplicateOf != 0
}

// dropUndone takes out of an intent what a person has undone since it was made. The
// timeline tells that even when we never heard that our write took effect.
func (r *issueRun) dropUndone(ctx context.Context, intent *store.Intent) error {
	if !changesIssue(intent) {
		return nil
	}
	events, err := r.client.Events(ctx, r.remote, r.number)
	for _, event := range events {
		switch {
		case event.ID <= intent.LastEvent, r.self.Is(event.Actor):
		case event.Kind == gh.Reopened:
			intent.CloseAsDuplicateOf = 0
		case event.Kind == gh.Unlabeled:
			intent.Labels = slices.DeleteFunc(intent.Labels, func(label string) bool { return strings.EqualFold(label, event.Label) })
		}
	}
	return err
}

func (r *issueRun) carryOut(ctx context.Context, cmd store.Command) error {
	intent := cmd.Intent
	evidence := fmt.Sprintf("comment %d by %s", cmd.CommentID, intent.By)
	before := r.refusals
	if err := r.changeIssue(ctx, intent, evidence); err != nil {
		return err
	}
	if r.refusals > before {
		fallShort(intent, refusedChange)
	}
	if len(intent.Reply) > 0 {
		reply := change{kind: "reply", evidence: evidence, content: strings.Join(intent.Reply, "\n\n")}
		if err := r.postOnce(ctx, fmt.Sprint("reply-", cmd.CommentID), reply); err != nil {
			return err
		}
	}
	if !intent.Applied {
		return nil
	}
	// The reaction comes last, since it says that all is done.
	_, err := r.write(ctx, change{kind: "react", evidence: evidence, content: "+1"}, func(ctx context.Context) error {
		return r.client.React(ctx, r.remote, cmd.CommentID, "+1")
	})
	return err
}

func (r *issueRun) changeIssue(ctx context.Context, intent *store.Intent, evidence string) error {
	if err := r.dropUndone(ctx, intent); err != nil {
		return err
	}
	if intent.RemoveLabels {
		if err := r.removeOurLabels(ctx, evidence, func(string) bool { return true }); err != nil {
			return err
		}
	}
	if err := r.applyLabels(ctx, intent.Labels, evidence); err != nil {
		return err
	}
	if err := r.disownWaiting(ctx, intent.Labels); err != nil || intent.CloseAsDuplicateOf == 0 || r.issue.Closed {
		return err
	}
	_, err := r.write(ctx, change{kind: "close", evidence: evidence}, func(ctx context.Context) error {
		return r.client.CloseAsDuplicate(ctx, r.remote, r.number, intent.CloseAsDuplicateOf)
	})
	return err
}
