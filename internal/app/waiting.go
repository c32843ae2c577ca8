package app

import (
	"context"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/gh"
)

// This file keeps labels.waiting on an issue from our request until the reporter's answer.

// markWaiting applies the label for a comment that asks for something. It does so once:
// not after an answer, and not if anyone has put the label on or taken it off before.
func (r *issueRun) markWaiting(ctx context.Context, asking post) error {
	label := r.settings.Labels.Waiting
	if label == "" || hasLabel(r.issue.Labels, label) || r.issue.Closed || r.answered(asking) {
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
