package apply

import (
	"context"
	"fmt"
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
	if s.obstacle = r.change(row, s); s.obstacle == "" && row.Finding == backlog.Duplicate {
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
	case issue.Reopened: // No issue was reopened when it became a finding.
		return "someone reopened it"
	case now.Text != row.Revision.Text:
		return "its title or text is not the one that was reviewed"
	case now.LastPost.After(row.Revision.LastPost):
		return "it has a comment that was not reviewed"
	case now.Comments != row.Revision.Comments:
		return "a comment was edited or deleted since the review"
	case s.ours == nil && r.log.has(r.subject(row), commented):
		return "the comment was posted before, and is no longer there"
	}
	return ""
}

// inspectKept makes sure that closing a duplicate does not lose the bug.
func (r *run) inspectKept(ctx context.Context, row approval.Row) (id int64, obstacle string, err error) {
	kept, err := r.client.Issue(ctx, r.repo.Repo(), row.Keep)
	switch {
	case gh.IsGone(err):
		obstacle = "was deleted or transferred"
	case kept.Closed:
		obstacle = "was closed since the review"
	default:
		return kept.ID, "", err
	}
	return 0, fmt.Sprintf("#%d, the issue to keep, %s", row.Keep, obstacle), nil
}
