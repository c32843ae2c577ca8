package apply

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/masked"
)

// marker ends the comment that a row posts.
func marker(row approval.Row) string {
	return backlog.MarkerPrefix + " " + row.CommentID() + " -->"
}

func (r *run) subject(row approval.Row) subject {
	return subject{URL: fmt.Sprintf("%s/issues/%d", r.repo.HTMLURL, row.Number), ID: row.CommentID()}
}

// carryOut takes one row to its end, through rate limits and passing failures.
func (r *run) carryOut(ctx context.Context, row approval.Row) (Outcome, error) {
	outcome := Outcome{Row: row, Status: ClosedEarlier}
	if r.log.has(r.subject(row), closed) {
		return outcome, nil
	}
	sentBefore := len(r.log.sent)
	err := r.retry(ctx, func() (err error) {
		if outcome, err = r.attempt(ctx, row); r.log.err == nil {
			return err
		}
		return nil // Asking GitHub again does not mend the log.
	})
	if outcome.Status == ClosedEarlier && len(r.log.sent) > sentBefore {
		outcome.Status = Closed // By this run, which only lost the answer.
	}
	return outcome, cmp.Or(r.log.err, err)
}

// attempt does what is left to do on an issue. After a failure the caller starts over, so
// no write is repeated without a look at whether it took effect.
func (r *run) attempt(ctx context.Context, row approval.Row) (Outcome, error) {
	// The long wait comes before the reading, which must be fresh when we write.
	if err := r.awaitAllowance(ctx); err != nil {
		return Outcome{Row: row}, err
	}
	found, err := r.inspect(ctx, row)
	issue, _ := new(ingest.Reader).Convert(found.issue, found.others)
	outcome := Outcome{Row: row, Title: masked.Title(issue), Commented: found.ours != nil, Why: found.obstacle}
	switch {
	case err != nil:
		return outcome, err
	case found.issue.Closed && cmp.Or(found.issue.ClosedBy.Login, r.login) == r.login && r.log.has(r.subject(row), closing):
		// The close went through, but its answer never came.
		outcome.Status = ClosedEarlier
		return outcome, r.log.add(entry{subject: r.subject(row), Event: closed, Reason: found.issue.StateReason})
	case found.obstacle != "":
		outcome.Status = Skipped
		return outcome, nil
	case !r.Write:
		return outcome, nil
	case ctx.Err() != nil:
		return outcome, ctx.Err()
	}

	// An interruption lets this issue finish, or it would stay open with a closing comment.
	ctx = context.WithoutCancel(ctx)
	if !outcome.Commented {
		if err := r.comment(ctx, row); err != nil {
			return outcome, err
		}
	}
	outcome.Status, outcome.Commented = Closed, true
	return outcome, r.close(ctx, row, found.keepID)
}

func (r *run) comment(ctx context.Context, row approval.Row) error {
	if err := r.beginWrite(ctx, entry{subject: r.subject(row), Event: commenting}); err != nil {
		return err
	}
	posted, err := r.client.CreateComment(ctx, r.repo.Repo(), row.Number, strings.TrimSpace(row.Comment)+"\n\n"+marker(row))
	if err != nil {
		return err
	}
	return r.log.add(entry{subject: r.subject(row), Event: commented, Comment: posted.ID})
}

func (r *run) close(ctx context.Context, row approval.Row, keepID int64) error {
	record := entry{subject: r.subject(row), Event: closing, Reason: row.Reason()}
	err := r.beginWrite(ctx, record)
	switch {
	case err != nil:
	case row.Finding == backlog.Duplicate:
		err = r.client.CloseAsDuplicate(ctx, r.repo.Repo(), row.Number, keepID)
	default:
		err = r.client.Close(ctx, r.repo.Repo(), row.Number, record.Reason)
	}
	if err != nil {
		return err
	}
	record.Event = closed
	return r.log.add(record)
}
