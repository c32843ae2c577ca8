package action

import (
	"context"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/issuesync"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

// commandLifetime is how long an unanswered command can still get its answer.
const commandLifetime = 7 * 24 * time.Hour

// isLate is false only for the comment that has just started this run. Shadow mode leaves no
// trace on GitHub, so any other could be a rehearsal as well as a cancelled run's.
func (r *run) isLate(commentID int64) bool {
	return commentID != r.event.newComment() || r.env.Attempt > 1
}

// seedCommands stores the thread's unanswered commands. Runs answer commands in order, so
// those are the ones after the last that has our reply or our thumbs up.
func (r *run) seedCommands(ctx context.Context, t *issuesync.Thread, lease *store.Lease) error {
	commands := slices.DeleteFunc(slices.Clone(t.Comments), func(c gh.Comment) bool { return c.Author.Bot || !command.Present(c.Body) })
	open := len(commands)
	for ; open > 0; open-- {
		answered, err := r.answered(ctx, t, commands[open-1])
		if err != nil {
			return err
		}
		if answered {
			break
		}
	}
	if err := r.restoreVerdicts(ctx, t, lease, commands[:open]); err != nil {
		return err
	}
	// The event's comment is added by its ID, since the list of comments can lag.
	own := r.event.newComment()
	if own != 0 && command.Present(r.event.Comment.Body) && (open == 0 || own > commands[open-1].ID) {
		if err := r.db.AddCommand(ctx, lease.IssueKey, own, command.Fingerprint(r.event.Comment.Body)); err != nil {
			return err
		}
	}
	var expired []int64
	for _, c := range commands[open:] {
		switch {
		case c.ID == own, r.event.precedes(c): // Its own run is still to come, and can do more.
		case time.Since(c.CreatedAt) > commandLifetime:
			expired = append(expired, c.ID)
		default:
			// Without a fingerprint, an edited comment runs nothing, and its author is told so.
			if err := r.db.AddCommand(ctx, lease.IssueKey, c.ID, ""); err != nil {
				return err
			}
		}
	}
	// An expired command still gives its verdicts, but no longer invites a comment.
	eligibility := lease.Eligibility
	err := t.RestoreState(ctx, lease, expired)
	lease.Eligibility = eligibility
	return err
}

func (r *run) answered(ctx context.Context, t *issuesync.Thread, cmd gh.Comment) (bool, error) {
	reply := reconcile.ReplyName(cmd.ID)
	if t.AppWrote(reply) || slices.ContainsFunc(t.Comments, func(c gh.Comment) bool { return t.NameOf(c) == reply }) {
		return true, nil
	}
	return r.accepted(ctx, t, cmd)
}

// accepted reports whether a command has our thumbs up, or that of an App that we replace.
func (r *run) accepted(ctx context.Context, t *issuesync.Thread, cmd gh.Comment) (bool, error) {
	if cmd.Reactions.ThumbsUp == 0 {
		return false, nil
	}
	logins, err := r.repo.Mirror.Client.ThumbsUp(ctx, r.remote.Repo(), cmd.ID)
	return slices.ContainsFunc(logins, func(login string) bool {
		return login == gh.Workflows.Login() || login != "" && login == r.cache.App ||
			slices.ContainsFunc(t.Comments, func(c gh.Comment) bool { return c.Author.Login == login && t.AppsName(c) != "" })
	}), err
}

// restoreVerdicts reads the accepted commands again if no comment holds the issue's state,
// since a person may have deleted the one that did.
func (r *run) restoreVerdicts(ctx context.Context, t *issuesync.Thread, lease *store.Lease, answered []gh.Comment) error {
	if t.HoldsState() {
		return nil
	}
	var ids []int64
	for _, c := range answered {
		accepted, err := r.accepted(ctx, t, c)
		if err != nil {
			return err
		}
		if accepted {
			ids = append(ids, c.ID)
		}
	}
	return t.RestoreState(ctx, lease, ids)
}
