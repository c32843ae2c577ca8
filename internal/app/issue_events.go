package app

import (
	"context"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/webhook"
)

// issueQueue has workers of its own, so that no import or clone delays a comment.
const issueQueue = "issues"

func (a *App) issueUnit() unit {
	return unit{
		queues: map[string]river.QueueConfig{issueQueue: {MaxWorkers: 16, FetchPollInterval: issuePoll}},
		workers: func(workers *river.Workers) {
			river.AddWorker(workers, river.WorkFunc(a.workOnIssue))
			river.AddWorker(workers, river.WorkFunc(a.workOnLookAgain))
		},
		event: a.onIssueEvent,
	}
}

func (a *App) onIssueEvent(ctx context.Context, tx *store.Tx, repo store.Repository, event webhook.Event) error {
	key := store.IssueKey{RepoID: repo.ID, Number: event.Issue}
	switch {
	case event.Name == "pull_request" && event.Action == "closed":
		return a.onClosedPull(ctx, tx, repo.ID, event.Pull)
	case event.Issue == 0:
		return nil
	case event.Name == "issue_comment":
		return a.onComment(ctx, tx, key, event)
	case event.MovedIn:
		if err := a.requestTriage(ctx, tx, key); err != nil {
			return err
		}
		return tx.PassOverIssue(ctx, key)
	case event.Action == "edited" && event.Sender == event.Reporter:
		if err := a.requestTriage(ctx, tx, key); err != nil {
			return err
		}
		return tx.NoteReportersEdit(ctx, key, time.Now())
	case slices.Contains([]string{"opened", "edited", "reopened", "unlocked"}, event.Action):
		return a.markDue(ctx, tx, key, event.Action == "opened")
	case event.Action == "typed", event.Action == "untyped":
		// Maintainers set types in bulk, so this updates a comment but never invites one.
		if post, err := tx.Post(ctx, key, reconcile.TriageComment); err != nil || post.Attempts == 0 && post.CommentID == 0 {
			return err
		}
		return a.requestTriage(ctx, tx, key)
	}
	return nil
}

func (a *App) onComment(ctx context.Context, tx *store.Tx, key store.IssueKey, event webhook.Event) error {
	comment := event.Comment
	if !comment.Author.Bot {
		if err := a.recheckLinks(ctx, tx, key, comment.ID); err != nil {
			return err
		}
	}
	switch {
	case comment.Author.Bot:
		return a.onBotComment(ctx, tx, key, event)
	case event.Action == "created" && command.Present(comment.Body):
		// Only a new comment can hold commands, since an edit may not be its author's.
		if err := tx.AddCommand(ctx, key, comment.ID, command.Fingerprint(comment.Body)); err != nil {
			return err
		}
		if comment.Author != event.Reporter { // The reporter's may also hold facts.
			if err := tx.TouchForCommand(ctx, key); err != nil {
				return err
			}
			return a.enqueueIssue(ctx, tx, key)
		}
	case comment.Author != event.Reporter:
		return nil
	}
	return a.requestTriage(ctx, tx, key)
}

// recheckLinks has the issues that link a workaround in a thread check it again. The event's
// comment may be that workaround, or an objection to it.
func (a *App) recheckLinks(ctx context.Context, tx *store.Tx, thread store.IssueKey, commentID int64) error {
	numbers, err := tx.IssuesLinking(ctx, thread, commentID)
	if err != nil {
		return err
	}
	return a.requestTriages(ctx, tx, thread.RepoID, numbers)
}

// onClosedPull has the issues that name a pull request as their fix check that it was merged.
func (a *App) onClosedPull(ctx context.Context, tx *store.Tx, repoID int64, pull int) error {
	overrides, err := tx.OverridesFixedBy(ctx, repoID, pull)
	if err != nil {
		return err
	}
	for _, override := range overrides {
		if err := a.requestTriage(ctx, tx, override.IssueKey); err != nil {
			return err
		}
	}
	return nil
}

// onBotComment stores the ID of our own comment from its event. That shows that a request
// with no answer succeeded, even if a person deletes the comment before we read the thread.
func (a *App) onBotComment(ctx context.Context, tx *store.Tx, key store.IssueKey, event webhook.Event) error {
	name, _ := reconcile.ReadMarker(event.Comment.Body)
	// Another bot may copy our marker, as a second instance of this App does.
	if name == "" || !a.github.IsKnownAs(gh.User(event.Comment.Author)) {
		return nil
	}
	if err := tx.ConfirmPost(ctx, key, name, event.Comment.ID); err != nil {
		return err
	}
	post, err := tx.Post(ctx, key, name)
	if err != nil || event.Action != "created" || post.Attempts == 0 || post.CommentID == event.Comment.ID {
		return err
	}
	return a.requestTriage(ctx, tx, key) // The comment was posted twice, and the job deletes the second.
}

// requestTriage has an issue brought up to date. It invites no comment that the App
// would not have posted anyway, so it is safe for any issue.
func (a *App) requestTriage(ctx context.Context, tx *store.Tx, key store.IssueKey) error {
	return a.markDue(ctx, tx, key, false)
}

// triageBatch is the most issues that one transaction should have triaged again,
// since deliveries wait for the database meanwhile.
const triageBatch = 25

func (a *App) requestTriages(ctx context.Context, tx *store.Tx, repoID int64, numbers []int) error {
	for _, number := range numbers {
		if err := a.requestTriage(ctx, tx, store.IssueKey{RepoID: repoID, Number: number}); err != nil {
			return err
		}
	}
	return nil
}

// A repository's jobs lose priority as its backlog passes these sizes, so that a
// flood in one repository does not delay the others.
const (
	busyBacklog    = 5
	floodedBacklog = 50
)

func (a *App) markDue(ctx context.Context, tx *store.Tx, key store.IssueKey, opening bool) error {
	if err := tx.TouchIssue(ctx, key, opening); err != nil {
		return err
	}
	return a.enqueueIssue(ctx, tx, key)
}

func (a *App) enqueueIssue(ctx context.Context, tx *store.Tx, key store.IssueKey) error {
	backlog, err := tx.Backlog(ctx, key.RepoID, floodedBacklog)
	if err != nil {
		return err
	}
	opts := river.InsertOpts{Queue: issueQueue, Priority: 1}
	if backlog >= floodedBacklog {
		opts.Priority = 3
	} else if backlog >= busyBacklog {
		opts.Priority = 2
	}
	return a.enqueue(ctx, tx, issueArgs(key), opts)
}
