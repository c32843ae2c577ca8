package action

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// handleIssue does all that is due on the event's issue, whatever the event was: GitHub
// cancels a waiting run when the next one comes.
func (r *run) handleIssue(ctx context.Context) (err error) {
	if err := r.retry(ctx, r.readRecent); err != nil || r.yieldsToApp() {
		return err
	}
	if r.result.report, err = r.syncIssue(ctx, r.event.Issue.Number); err != nil {
		return err
	}
	return errors.Join(r.retry(ctx, r.postAlerts), r.retry(ctx, r.removeRepeats))
}

// syncIssue returns no report if none was needed.
func (r *run) syncIssue(ctx context.Context, number int) (report *triage.Report, _ error) {
	var thread *issuesync.Thread
	var lease *store.Lease
	digests := &digestQueue{}
	r.repo.Queue = digests
	// A command that has its thumbs up is never looked at again, so its digest comes first.
	r.repo.BeforeAnswers = func(ctx context.Context) error { return r.postAskedDigests(ctx, thread, digests.comments) }
	err := r.retry(ctx, func(ctx context.Context) (err error) {
		if thread, err = r.repo.Read(ctx, number); errors.Is(err, gh.ErrNotFound) && r.event.opens() {
			return issuesync.NotThereYet(err)
		}
		if err == nil && lease == nil {
			lease, err = r.seedIssue(ctx, thread)
		}
		if err != nil {
			return err
		}
		result, err := thread.Sync(ctx, lease)
		if report = result.Report; result.WhyNoReport != "" {
			r.result.say("#%d was not triaged: %s.", number, result.WhyNoReport)
		}
		if err != nil || !result.MayWarn {
			return err
		}
		return r.warnOfCredentials(ctx, thread)
	})
	if report != nil {
		for _, err := range report.Faults {
			r.result.warn("Triage went on without a part: " + err.Error())
		}
	}
	if thread == nil && gh.IsGone(err) {
		r.result.note("Issue " + strconv.Itoa(number) + " was deleted or transferred.")
		return nil, nil
	}
	return report, err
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
	lease.SeenOpening = r.event.opens() || r.openedWhileLive(ctx, t.Issue)
	if r.event.isReportersEdit() {
		// GitHub's times are whole seconds, and an edit may share one with our comment.
		lease.EditedAt = r.event.Issue.UpdatedAt.Add(time.Second / 2)
	}
	if err := t.LoadState(ctx, &lease); err != nil {
		return nil, err
	}
	if err := r.explainSilence(ctx, t, &lease); err != nil {
		return nil, err
	}
	if err := r.seedCommands(ctx, t, &lease); err != nil {
		return nil, err
	}
	if err := r.readCited(ctx, t, key); err != nil {
		return nil, err
	}
	return &lease, nil
}

// unknownComment stands for the ID of a deleted comment. No comment has it.
const unknownComment = -1

// explainSilence looks for a reason why an issue has no triage comment, and should get none
// unasked: it came by a transfer, an App has commented, or a person deleted ours or typed above
// its header. GitHub does not say whose comment was deleted, so any deletion counts.
func (r *run) explainSilence(ctx context.Context, t *issuesync.Thread, lease *store.Lease) error {
	if post, err := r.db.Post(ctx, lease.IssueKey, reconcile.TriageComment); err != nil || post.CommentID != 0 {
		return err
	}
	events, err := r.repo.Mirror.Client.Events(ctx, r.remote.Repo(), t.Issue.Number)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(events, func(e gh.Event) bool { return e.Kind == gh.Transferred }) {
		lease.SeenOpening = false
	}
	deleted := slices.ContainsFunc(events, func(e gh.Event) bool { return e.Kind == gh.CommentDeleted && !e.Actor.Bot })
	if !deleted && !t.AppWrote(reconcile.TriageComment) && !slices.ContainsFunc(t.Comments, workflow.MayHaveWritten) {
		return nil
	}
	return r.db.SavePost(ctx, store.Post{IssueKey: lease.IssueKey, Name: reconcile.TriageComment, CommentID: unknownComment})
}

// credentialComment names the comment that holds only the warning of a credential.
const credentialComment = "credential"

// warnOfCredentials breaks the silence after a deletion, which may have been of spam. Only the
// event that adds a credential does so, or a warning that a person deleted would come back.
func (r *run) warnOfCredentials(ctx context.Context, t *issuesync.Thread) error {
	kinds := r.event.addedCredentials()
	if len(kinds) == 0 {
		return nil
	}
	renderer := comment.Renderer{Settings: config.CommentSettings{Hide: []config.Section{config.SectionCommands}}}
	return t.PostOnce(ctx, credentialComment, issuesync.Change{
		Kind: string(reconcile.PostComment), Evidence: "the issue has gained a credential",
		Content: renderer.Render(triage.Report{Facts: evidence.Facts{Credentials: kinds}}),
	})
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
