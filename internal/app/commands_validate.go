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

// A comment with commands runs once because it runs in two steps.
// Validating it stores its verdicts and an intent in one transaction. Finishing it makes the
// intent's writes (commands_finish.go), each of which is safe to repeat.

func (r *issueRun) validateCommands(ctx context.Context) error {
	for i := range r.commands {
		if cmd := &r.commands[i]; cmd.Intent == nil {
			if err := r.validate(ctx, cmd); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *issueRun) validate(ctx context.Context, cmd *store.Command) error {
	comment, err := r.commentByID(ctx, cmd.CommentID)
	if isGone(err) {
		cmd.Intent = &store.Intent{}
		return nil
	}
	if err != nil {
		return err
	}
	b := batch{issueRun: r, commentID: comment.ID, intent: store.Intent{By: comment.Author.Login}, newLease: *r.lease}
	if b.override, err = r.app.store.Override(ctx, r.key()); err != nil {
		return err
	}
	if err := b.applyAll(ctx, comment); err != nil {
		return err
	}
	if changesIssue(&b.intent) {
		events, err := r.client.Events(ctx, r.remote, r.number)
		if err != nil {
			return err
		}
		for _, event := range events {
			// The command may be heard late, after downtime or a restore.
			if !event.At.After(comment.CreatedAt) {
				b.intent.LastEvent = max(b.intent.LastEvent, event.ID)
			}
		}
	}
	if b.intent.Policy >= store.Create && !r.app.withholds(r.target) {
		b.newLease.Eligibility = store.Invited
	}
	cmd.Intent = &b.intent
	if err := r.app.store.InTx(ctx, func(tx *store.Tx) error { return b.save(ctx, tx, *cmd) }); err != nil {
		return err
	}
	*r.lease = b.newLease
	return nil
}

// batch gathers the effects of one comment's commands, none of which is stored yet.
type batch struct {
	*issueRun
	commentID  int64
	intent     store.Intent
	override   store.Override
	overridden bool
	newLease   store.Lease
	actions    []store.Action
	// given holds the class, the fix and the workaround that this comment itself gave.
	given triage.Verdicts
	// effects run in the transaction that stores the rest.
	effects []func(tx *store.Tx) error
}

func (b *batch) applyAll(ctx context.Context, comment gh.Comment) error {
	if comment.Author.Bot {
		return nil
	}
	role, err := b.client.Role(ctx, b.remote, comment.Author.Login)
	if err != nil {
		return err
	}
	if !role.Triage {
		b.applyOutsider(comment)
		return nil
	}
	names := command.Repository{URL: b.app.webURL(b.repo)}
	if names.Labels, err = b.client.Labels(ctx, b.remote); err != nil {
		return err
	}
	if names.Classes, err = analysis.ClassIDs(b.settings); err != nil {
		return err
	}
	for _, cmd := range command.Parse(comment.Body, names) {
		summary, err := b.apply(ctx, cmd)
		if refused, ok := errors.AsType[refusal](err); ok {
			b.reply(refused.Reply())
			b.note(store.Skipped, fmt.Sprintf("%s (%s): %s", b.intent.By, role.Name, refused.Problem))
			continue
		}
		if err != nil && !gh.Classify(err).Retry && !errors.Is(err, gh.ErrUninstalled) {
			// Left open, the command would hold up every later one on the issue.
			b.reply("GitHub refused a request that `/triage " + summary + "` needs, so it was not carried out.")
			b.note(store.Failed, fmt.Sprintf("%s (%s): %s: %v", b.intent.By, role.Name, summary, err))
			continue
		}
		if err != nil {
			return err
		}
		b.intent.Applied = true
		b.note(store.Done, fmt.Sprintf("%s (%s): %s", b.intent.By, role.Name, summary))
	}
	return nil
}

// applyOutsider lets the reporter run triage again, and nobody cause any other write.
func (b *batch) applyOutsider(comment gh.Comment) {
	reruns := slices.ContainsFunc(command.Parse(comment.Body, command.Repository{}), func(cmd command.Command) bool {
		_, ok := cmd.(command.Rerun)
		return ok
	})
	if !reruns || comment.Author != b.issue.Author {
		b.note(store.Skipped, b.intent.By+" lacks the triage role")
		return
	}
	if b.lease.Muted || b.ignored() {
		b.note(store.Skipped, b.intent.By+" (reporter): the issue is muted or ignored")
		return
	}
	b.intent.Applied, b.intent.ByReporter, b.intent.Policy = true, true, store.Create
	b.note(store.Done, b.intent.By+" (reporter): /triage")
}

func (b *batch) reply(paragraph string) {
	if !slices.Contains(b.intent.Reply, paragraph) {
		b.intent.Reply = append(b.intent.Reply, paragraph)
	}
}

func (b *batch) note(outcome store.Outcome, evidence string) {
	b.actions = append(b.actions, store.Action{Kind: "command", Outcome: outcome, Evidence: evidence})
}

func (b *batch) save(ctx context.Context, tx *store.Tx, cmd store.Command) error {
	if err := tx.LockRepository(ctx, b.repo.ID); err != nil {
		return err
	}
	if err := tx.SaveLease(ctx, b.newLease); err != nil {
		return err
	}
	if b.overridden {
		if err := tx.SaveOverride(ctx, b.override); err != nil {
			return err
		}
	}
	for _, effect := range b.effects {
		if err := effect(tx); err != nil {
			return err
		}
	}
	for _, action := range b.actions {
		action.RepoID, action.Number = b.repo.ID, b.number
		if err := tx.LogAction(ctx, stamped(ctx, action)); err != nil {
			return err
		}
	}
	return tx.SaveIntent(ctx, cmd)
}
