package apply

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
)

// state is what GitHub shows of a row's issue now.
type state struct {
	issue gh.Issue
	// ours is the row's comment, if it was posted. others are the rest of the thread.
	ours   *gh.Comment
	others []gh.Comment
	// keepID is the ID of the issue that a duplicate is closed in favour of.
	keepID int64
	// obstacle says why the approval no longer holds, or is empty.
	obstacle string
}

func (r *run) inspect(ctx context.Context, row approval.Row) (s state, err error) {
	if s.issue, err = r.client.Issue(ctx, r.repo.Repo(), row.Number); gh.IsGone(err) {
		return state{obstacle: "it was deleted or transferred"}, nil
	} else if err != nil {
		return s, err
	}
	comments, err := r.client.Comments(ctx, r.repo.Repo(), row.Number)
	if err != nil {
		return s, err
	}
	for _, comment := range comments {
		// Anyone can type a marker, so the author counts too.
		if comment.Author.Login == r.login && strings.Contains(comment.Body, marker(row)) {
			s.ours = &comment
		} else {
			s.others = append(s.others, comment)
		}
	}
	if s.obstacle = r.change(row, s); s.obstacle == "" && s.issue.StateReason == "reopened" {
		s.obstacle, err = r.reopening(ctx, s)
	}
	if err == nil && s.obstacle == "" && row.Finding == backlog.Duplicate {
		s.keepID, s.obstacle, err = r.inspectKept(ctx, row)
	}
	return s, err
}

// change says how an issue differs from the one that was reviewed. Labels, reactions and
// bots' comments do not count.
func (r *run) change(row approval.Row, s state) string {
	issue, _ := new(ingest.Reader).Convert(s.issue, s.others)
	now := backlog.RevisionOf(issue)
	switch {
	case s.issue.PullRequest:
		return "it is a pull request"
	case s.issue.Closed:
		return "it is closed already"
	case s.issue.Locked:
		return "it is locked"
	case now.Text != row.Revision.Text:
		return "its title or text is not the one that was reviewed"
	case now.LastPost.After(row.Revision.LastPost):
		return "it has a comment that was not reviewed"
	case slices.ContainsFunc(s.others, func(c gh.Comment) bool { return !c.Author.Bot && c.UpdatedAt.After(r.file.JudgedAt) }):
		return "a comment was edited since the review"
	case s.ours == nil && r.log.has(r.subject(row), commented):
		return "the comment was posted before, and is no longer there"
	}
	return ""
}

// reopening objects if someone reopened the issue after the review, or after the row's comment.
func (r *run) reopening(ctx context.Context, s state) (obstacle string, err error) {
	since := r.file.JudgedAt
	if s.ours != nil && s.ours.CreatedAt.Before(since) {
		since = s.ours.CreatedAt
	}
	events, err := r.client.Events(ctx, r.repo.Repo(), s.issue.Number)
	if slices.ContainsFunc(events, func(e gh.Event) bool { return e.Kind == gh.Reopened && !e.At.Before(since) }) {
		obstacle = "someone reopened it"
	}
	return obstacle, err
}

// inspectKept makes sure that closing a duplicate does not lose the bug.
func (r *run) inspectKept(ctx context.Context, row approval.Row) (id int64, obstacle string, err error) {
	kept, err := r.client.Issue(ctx, r.repo.Repo(), row.Keep)
	approved := slices.ContainsFunc(r.file.Rows, func(other approval.Row) bool { return other.Number == row.Keep })
	switch {
	case gh.IsGone(err):
		obstacle = "was deleted or transferred"
	case kept.Closed && kept.StateReason == gh.Duplicate:
		obstacle = "is closed as a duplicate itself"
	case kept.Closed && row.KeepOpen && !approved:
		obstacle = "was closed since the review"
	default:
		return kept.ID, "", err
	}
	return 0, fmt.Sprintf("#%d, the issue to keep, %s", row.Keep, obstacle), nil
}
