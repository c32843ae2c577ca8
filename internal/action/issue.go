package action

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

// syncIssue does all that is due on the event's issue, whatever the event was: GitHub
// cancels a waiting run when the next one comes.
func (r *run) syncIssue(ctx context.Context) error {
	if err := r.retry(ctx, r.readRecent); err != nil || r.yieldsToApp() {
		return err
	}
	var thread *issuesync.Thread
	var lease *store.Lease
	digests := &digestQueue{}
	r.repo.Queue = digests
	err := r.retry(ctx, func(ctx context.Context) (err error) {
		if thread, err = r.repo.Read(ctx, r.event.Issue.Number); errors.Is(err, gh.ErrNotFound) && r.event.opens() {
			return issuesync.NotThereYet(err)
		}
		if err == nil && lease == nil {
			lease, err = r.seedIssue(ctx, thread)
		}
		if err != nil {
			return err
		}
		result, err := thread.Sync(ctx, lease)
		r.result.report = result.Report
		return err
	})
	if thread == nil && gh.IsGone(err) {
		r.result.note("The issue was deleted or transferred.")
		return nil
	}
	if err != nil {
		return err
	}
	return errors.Join(r.postAskedDigests(ctx, thread, digests.comments), r.retry(ctx, r.postAlerts), r.retry(ctx, r.removeRepeats))
}

// seedIssue rebuilds from GitHub what the App would have in its database.
func (r *run) seedIssue(ctx context.Context, t *issuesync.Thread) (*store.Lease, error) {
	key := store.IssueKey{RepoID: r.remote.ID, Number: t.Issue.Number}
	if err := r.db.InTx(ctx, func(tx *store.Tx) error { return tx.TouchIssue(ctx, key, false) }); err != nil {
		return nil, err
	}
	lease, err := r.db.TakeLease(ctx, key, 1, time.Now(), time.Now().Add(time.Hour))
	if err != nil {
		return nil, err
	}
	lease.SeenOpening = r.event.opens() || r.openedWhileRunning(ctx, t.Issue)
	if r.event.isReportersEdit() {
		// GitHub's times are whole seconds, and an edit may share one with our comment.
		lease.EditedAt = r.event.Issue.UpdatedAt.Add(time.Second / 2)
	}
	if err := t.LoadState(ctx, &lease); err != nil {
		return nil, err
	}
	if err := r.noteDeletion(ctx, t, key); err != nil {
		return nil, err
	}
	if err := r.seedCommands(ctx, t, &lease); err != nil {
		return nil, err
	}
	return &lease, r.readCited(ctx, t, key)
}

// newIssueAge bounds openedWhileRunning, since git cannot tell how long a workflow was disabled.
const newIssueAge = 30 * 24 * time.Hour

// openedWhileRunning reports whether the issue's "opened" event started this workflow, with
// the settings that it has now. That run may have been cancelled, or have had nothing to say.
func (r *run) openedWhileRunning(ctx context.Context, issue gh.Issue) bool {
	if r.event.movesIn() || time.Since(issue.CreatedAt) > newIssueAge {
		return false
	}
	changed, known := r.reconfiguredSince(ctx, issue.CreatedAt)
	return known && !changed
}

// unknownComment stands for the ID of a deleted comment. No comment has it.
const unknownComment = -1

// noteDeletion keeps a triage comment that a person deleted from coming back. GitHub does
// not say whose comment was deleted, so any deletion on an issue without ours counts.
func (r *run) noteDeletion(ctx context.Context, t *issuesync.Thread, key store.IssueKey) error {
	if post, err := r.db.Post(ctx, key, reconcile.TriageComment); err != nil || post.CommentID != 0 {
		return err
	}
	events, err := r.repo.Mirror.Client.Events(ctx, r.remote.Repo(), t.Issue.Number)
	if !slices.ContainsFunc(events, func(e gh.Event) bool { return e.Kind == gh.CommentDeleted && !e.Actor.Bot }) {
		return err
	}
	return r.db.SavePost(ctx, store.Post{IssueKey: key, Name: reconcile.TriageComment, CommentID: unknownComment})
}

const maxCited = 8

var citation = regexp.MustCompile(`(?:#|/issues/)(\d{1,9})\b`)

// readCited adds to an incomplete mirror the issues that our comment cites. Without them,
// a run with no cache would edit a duplicate out of the comment.
func (r *run) readCited(ctx context.Context, t *issuesync.Thread, key store.IssueKey) error {
	i := slices.IndexFunc(t.Comments, func(c gh.Comment) bool { return t.NameOf(c) == reconcile.TriageComment })
	if state, err := r.db.Mirror(ctx, key.RepoID); err != nil || state.Imported || i < 0 {
		return err
	}
	read := map[int]bool{}
	for _, match := range citation.FindAllStringSubmatch(t.Comments[i].Body, -1) {
		number, _ := strconv.Atoi(match[1])
		if read[number] || len(read) == maxCited {
			continue
		}
		read[number] = true
		if err := r.repo.Refresh(ctx, number); err != nil {
			return err
		}
	}
	return nil
}

// postingKinds are the writes that can add a comment.
var postingKinds = []string{string(reconcile.PostComment), string(reconcile.Reply), issuesync.SaveState, "digest", "alert"}

// removeRepeats looks again wherever a comment was posted, since a run outside our concurrency
// group may have posted it too. Both then keep the older one.
func (r *run) removeRepeats(ctx context.Context) error {
	done, err := r.db.Actions(ctx, store.ActionFilter{Outcome: store.Done})
	if err != nil {
		return err
	}
	posted := map[int]bool{}
	for _, action := range done {
		if posted[action.Number] || !slices.Contains(postingKinds, action.Kind) {
			continue
		}
		posted[action.Number] = true
		t, err := r.repo.Read(ctx, action.Number)
		if err == nil {
			err = t.RemoveRepeats(ctx)
		}
		if err != nil && !gh.IsGone(err) {
			return err
		}
	}
	return nil
}
