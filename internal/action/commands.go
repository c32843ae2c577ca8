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

// commandLifetime is how long a command whose own run never came waits for another.
const commandLifetime = 7 * 24 * time.Hour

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
	for _, c := range commands[open:] {
		if c.ID == own || time.Since(c.CreatedAt) > commandLifetime {
			continue
		}
		// It may date from before the workflow, or from shadow mode.
		if changed, known := r.reconfiguredSince(ctx, c.CreatedAt); changed || !known {
			continue
		}
		// Without a fingerprint, an edited comment runs nothing, and its author is told so.
		if err := r.db.AddCommand(ctx, lease.IssueKey, c.ID, ""); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) answered(ctx context.Context, t *issuesync.Thread, cmd gh.Comment) (bool, error) {
	if slices.ContainsFunc(t.Comments, func(c gh.Comment) bool { return t.NameOf(c) == reconcile.ReplyName(cmd.ID) }) {
		return true, nil
	}
	return r.accepted(ctx, cmd)
}

func (r *run) accepted(ctx context.Context, cmd gh.Comment) (bool, error) {
	if cmd.Reactions.ThumbsUp == 0 {
		return false, nil
	}
	return r.repo.Mirror.Client.GaveThumbsUp(ctx, r.remote.Repo(), cmd.ID, gh.Workflows)
}

// restoreVerdicts reads the accepted commands again if no comment holds the issue's state,
// since a person may have deleted the one that did.
func (r *run) restoreVerdicts(ctx context.Context, t *issuesync.Thread, lease *store.Lease, answered []gh.Comment) error {
	if t.HoldsState() {
		return nil
	}
	var ids []int64
	for _, c := range answered {
		accepted, err := r.accepted(ctx, c)
		if err != nil {
			return err
		}
		if accepted {
			ids = append(ids, c.ID)
		}
	}
	return t.RestoreState(ctx, lease, ids)
}
