package ingest

import (
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

func hasOurMarker(author gh.User, body string) bool {
	return author.Bot && strings.Contains(body, ghdata.MarkerPrefix)
}

func (r *Reader) isSelf(user gh.User) bool { return user.Bot && strings.EqualFold(user.Login, r.Self) }

func (r *Reader) keepsIssue(issue gh.Issue) bool {
	return !issue.PullRequest && !r.isSelf(issue.Author) && !hasOurMarker(issue.Author, issue.Body)
}

func (r *Reader) keepsComment(comment gh.Comment) bool {
	return !comment.OnPull && !r.isSelf(comment.Author) && !hasOurMarker(comment.Author, comment.Body)
}

// Convert returns an issue with its comments, less our own. It reports false for
// a pull request or an issue of ours, which do not belong in the mirror.
func (r *Reader) Convert(issue gh.Issue, comments []gh.Comment) (triage.Issue, bool) {
	converted := issueOf(issue)
	for _, comment := range comments {
		if r.keepsComment(comment) {
			converted.Comments = append(converted.Comments, commentOf(comment))
		}
	}
	return converted, r.keepsIssue(issue)
}

func newBatch(seenAt time.Time) store.Batch {
	return store.Batch{SeenAt: seenAt, Comments: map[int][]triage.Comment{}, Events: map[int][]store.Event{}}
}

func userOf(user gh.User, association string) triage.User {
	return triage.User{Login: user.Login, Bot: user.Bot, Maintainer: ghdata.IsMaintainer(association)}
}

func issueOf(issue gh.Issue) triage.Issue {
	converted := triage.Issue{
		Number: issue.Number, Title: issue.Title, Body: issue.Body,
		Author: userOf(issue.Author, issue.Association), CreatedAt: issue.CreatedAt, Labels: issue.Labels, Type: issue.Type,
		Reopened: !issue.Closed && issue.StateReason == ghdata.Reopened,
	}
	if issue.Closed {
		converted.Closure = &triage.Closure{At: issue.ClosedAt, Reason: issue.StateReason, ByBot: issue.ClosedBy.Bot}
	}
	return converted
}

func commentOf(comment gh.Comment) triage.Comment {
	return triage.Comment{
		ID: comment.ID, Author: userOf(comment.Author, comment.Association), Body: comment.Body, CreatedAt: comment.CreatedAt,
		Upvotes: comment.Reactions.Upvotes(), Downvotes: comment.Reactions.Downvotes(),
		Edited: comment.UpdatedAt.After(comment.CreatedAt), Hidden: comment.Hidden,
	}
}

func (r *Reader) eventOf(event gh.Event) (store.Event, bool) {
	kept := store.Event{ID: event.ID, Actor: event.Actor.Login, Label: event.Label, At: event.At}
	switch {
	case event.Kind == gh.Closed && event.Actor.Bot:
		kept.Kind = store.ClosedByBot
	case event.Kind == gh.Labeled && r.isSelf(event.Actor):
		kept.Kind = store.LabeledByUs
	case event.Kind == gh.MarkedDuplicate:
		kept.Kind = store.MarkedDuplicate
	case event.Kind == gh.UnmarkedDuplicate:
		kept.Kind = store.UnmarkedDuplicate
	}
	return kept, kept.Kind != "" && !event.OnPull
}
