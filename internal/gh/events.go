package gh

import (
	"cmp"
	"context"
	"time"

	"github.com/google/go-github/v60/github"
)

// EventKind is GitHub's name for what happened to an issue.
type EventKind string

// The kinds of event that we read. REST says that an issue was marked as a
// duplicate, but nowhere of which: only a "Duplicate of #N" comment tells.
const (
	Labeled           EventKind = "labeled"
	Unlabeled         EventKind = "unlabeled"
	Closed            EventKind = "closed"
	Reopened          EventKind = "reopened"
	Transferred       EventKind = "transferred"
	MarkedDuplicate   EventKind = "marked_as_duplicate"
	UnmarkedDuplicate EventKind = "unmarked_as_duplicate"
	// CommentDeleted is sent, though GitHub does not document it. It names no comment.
	CommentDeleted EventKind = "comment_deleted"
)

// Event is something that happened to an issue.
type Event struct {
	ID     int64
	Issue  int
	OnPull bool
	Kind   EventKind
	Actor  User
	// Label is set for Labeled and Unlabeled.
	Label string
	At    time.Time
}

func eventOf(wire *github.IssueEvent) Event {
	return Event{
		ID: wire.GetID(), Issue: wire.GetIssue().GetNumber(), OnPull: wire.GetIssue().GetPullRequestLinks() != nil,
		Kind: EventKind(wire.GetEvent()), Actor: userOf(wire.Actor), Label: wire.GetLabel().GetName(), At: wire.GetCreatedAt().Time,
	}
}

// Events lists one issue's events, oldest first.
func (c *Client) Events(ctx context.Context, repo Repo, number int) ([]Event, error) {
	return all(ctx, c, repo, repo.path("/issues/%d/events?per_page=100", number), func(wire *github.IssueEvent) Event {
		event := eventOf(wire)
		event.Issue = number
		return event
	})
}

// RecentEvents reads a page of a whole repository's events, newest first. With
// next, from the page before, it continues. GitHub ends a long list early, or
// with ErrInvalid.
func (c *Client) RecentEvents(ctx context.Context, repo Repo, next string) (Page[Event], error) {
	return page(ctx, c, repo, cmp.Or(next, repo.path("/issues/events?per_page=100")), eventOf)
}
