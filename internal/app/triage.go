package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// nothingToAdd replaces a comment that has nothing left to say. Deleting it, and posting
// again after the next edit, would notify everyone a second time.
const nothingToAdd = "_The earlier triage no longer applies to this issue._"

var errDailyLimit = errors.New("the repository's comment.daily_limit is reached")

// triage brings the triage comment and the labels to what the analysis wants.
func (r *issueRun) triage(ctx context.Context) error {
	if r.self.Is(r.issue.Author) {
		return nil // The digest's issue.
	}
	current, err := r.find(ctx, triageComment)
	if err != nil {
		return err
	}
	if r.answered(current) {
		if err := r.unmarkWaiting(ctx, "the reporter answered"); err != nil {
			return err
		}
	}
	unasked, asked := r.unaskedPolicy(), r.askedPolicy()
	policy := max(unasked, asked)
	if current.deleted() && policy < store.Restore {
		r.skip(ctx, "comment", "a person deleted the comment")
		unasked, policy = store.Leave, store.Leave
	}
	wantsComment := policy >= store.Create || policy == store.Update && current.comment != nil
	if !wantsComment && !slices.ContainsFunc(r.commands, func(o store.Command) bool { return o.Intent.AcceptSuggested }) {
		return nil
	}

	report, err := r.report(ctx, current, asked >= store.Create)
	if err != nil {
		return err
	}
	refusals := r.refusals
	switch {
	case !wantsComment:
	case current.comment != nil:
		err = r.editComment(ctx, current, report, policy)
	case report.Comment == "":
		r.skip(ctx, "comment", "nothing to add")
	case slices.ContainsFunc(r.commands, func(o store.Command) bool { return o.Intent.Policy >= store.Create && !o.Intent.ByReporter }):
		err = r.create(ctx, current, r.commentChange("comment", report), nil)
	default:
		err = r.createWithinLimit(ctx, current, report)
	}
	if errors.Is(err, errDailyLimit) {
		// Nor will it be posted tomorrow, when it would be late.
		r.lease.Eligibility = store.PassedOver
		r.skip(ctx, "comment", err.Error())
		for _, cmd := range r.commands {
			cmd.Intent.Applied = cmd.Intent.Applied && !cmd.Intent.ByReporter
		}
		return nil
	}
	if err != nil {
		return err
	}
	mayLabel := unasked == store.Create || asked >= store.Create
	if wantsComment {
		if err := r.followRequest(ctx, current, report, mayLabel && r.refusals == refusals); err != nil {
			return err
		}
	}
	return r.applySuggestedLabels(ctx, report, mayLabel)
}

func (r *issueRun) createWithinLimit(ctx context.Context, current post, report triage.Report) error {
	limit := r.settings.Comment.DailyLimit
	if limit == 0 {
		return r.create(ctx, current, r.commentChange("comment", report), nil)
	}
	underLimit := func(tx *store.Tx) error {
		posted, err := tx.CountOtherPosts(ctx, r.key(), triageComment, time.Now().Add(-24*time.Hour))
		if err == nil && posted >= limit {
			return errDailyLimit
		}
		return err
	}
	// The guard decides. Asking first keeps a flood from using up turns to write.
	if err := r.app.store.InTx(ctx, underLimit); err != nil {
		return err
	}
	return r.create(ctx, current, r.commentChange("comment", report), underLimit)
}

func (r *issueRun) editComment(ctx context.Context, current post, report triage.Report, policy store.CommentPolicy) error {
	report.Comment = cmp.Or(report.Comment, nothingToAdd)
	edit := r.commentChange("edit-comment", report)
	body := withMarker(triageComment, edit.content+edit.hidden)
	if r.onlyRewords(current, body) || textHash(body) == textHash(current.comment.Body) {
		return nil
	}
	if current.edited() && policy < store.Restore {
		r.skip(ctx, "edit-comment", "a person edited the comment")
		return nil
	}
	done, err := r.write(ctx, edit, func(ctx context.Context) error {
		_, err := r.client.EditComment(ctx, r.remote, current.CommentID, body)
		return err
	})
	if done {
		current.comment.Body = body
	}
	return err
}

func (r *issueRun) commentChange(kind string, report triage.Report) change {
	return change{kind: kind, evidence: findings(report), content: report.Comment, hidden: layoutNote(r.settings.Comment.When)}
}

// findings sums up a report for the action log.
func findings(report triage.Report) string {
	found := []string{string(report.Kind)}
	for _, class := range report.Classes {
		found = append(found, "class "+class.ID)
	}
	for _, finding := range report.Findings {
		found = append(found, "finding "+finding.Rule)
	}
	for _, match := range report.Duplicates {
		found = append(found, fmt.Sprintf("duplicate #%d (%s)", match.Number, match.Reason))
	}
	for _, pull := range report.Pulls {
		if pull.Relation != triage.Background {
			found = append(found, fmt.Sprintf("%s %s (%s)", pull.Relation, comment.Links{}.Pull(pull), pull.Reason))
		}
	}
	return strings.Join(found, "; ")
}
