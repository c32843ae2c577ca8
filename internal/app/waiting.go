package app

import (
	"context"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/triage"
)

// This file keeps labels.waiting on an issue from our request until the reporter's answer.

// followRequest puts the label on or takes it off, once the comment is up to date.
func (r *issueRun) followRequest(ctx context.Context, current post, report triage.Report, mayLabel bool) error {
	switch {
	case r.answered(current):
		return nil
	case !comment.Asks(report.Comment):
		return r.unmarkWaiting(ctx, "the comment no longer asks for anything")
	case !mayLabel, current.edited():
		return nil
	case current.comment != nil && !comment.Asks(current.comment.Body):
		return nil // The comment was left as it was, so the reporter sees no request.
	}
	return r.markWaiting(ctx)
}

// markWaiting applies the label, unless anyone has put it on or taken it off before.
func (r *issueRun) markWaiting(ctx context.Context) error {
	label := r.settings.Labels.Waiting
	if label == "" || hasLabel(r.issue.Labels, label) || r.issue.Closed {
		return nil
	}
	last, err := r.lastLabelEvents(ctx)
	if _, seen := last[strings.ToLower(label)]; err != nil || seen {
		return err
	}
	return r.applyLabels(ctx, []string{label}, "the comment asks for something, and this is labels.waiting")
}

// unmarkWaiting takes the label off, if the App was the last to apply it.
func (r *issueRun) unmarkWaiting(ctx context.Context, evidence string) error {
	label := r.settings.Labels.Waiting
	if label == "" || !hasLabel(r.issue.Labels, label) || r.lease.Muted {
		return nil
	}
	return r.removeOurLabels(ctx, evidence, func(applied string) bool { return strings.EqualFold(applied, label) })
}

// disownWaiting leaves the label to the maintainer who named it in a command.
func (r *issueRun) disownWaiting(ctx context.Context, accepted []string) error {
	for _, label := range accepted {
		if strings.EqualFold(label, r.settings.Labels.Waiting) {
			return r.app.store.DropAppliedLabel(ctx, r.key(), label)
		}
	}
	return nil
}

// answered reports that the reporter has edited the issue or replied since a comment of ours.
func (r *issueRun) answered(p post) bool {
	if p.CommentID == 0 {
		return false
	}
	return r.lease.EditedAt.After(p.TriedAt) || slices.ContainsFunc(r.comments, func(c gh.Comment) bool {
		onlyCommand := command.Present(c.Body) && !strings.Contains(strings.TrimSpace(c.Body), "\n")
		return c.Author == r.issue.Author && c.ID > p.CommentID && !onlyCommand
	})
}
