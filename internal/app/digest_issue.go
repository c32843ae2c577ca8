package app

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	digestIssueTitle = "Triage digest"
	digestIssueBody  = "The weekly triage digest is added here as a comment. Subscribe to this issue to get it.\n\n" +
		"`/triage digest` asks for one now. `digest` in `.github/triage.yml` sets the day and hour, or turns it off."
)

// digestThread returns the standing issue, which it opens if there is none. It
// returns nil if GitHub refuses that.
func (a *App) digestThread(ctx context.Context, to target) (*thread, error) {
	state, err := a.store.DigestState(ctx, to.repo.ID)
	if err != nil {
		return nil, err
	}
	if to.number = state.Issue; to.number != 0 {
		if t, err := a.readThread(ctx, to); !isGone(err) && (err != nil || takesDigests(t.issue)) {
			return t, err
		}
	}
	if to.number, err = a.findOrOpenDigestIssue(ctx, to, state); to.number == 0 {
		return nil, err
	}
	if err := a.updateDigestState(ctx, to.repo.ID, func(s *store.DigestState) error {
		s.Issue = to.number
		return nil
	}); err != nil {
		return nil, err
	}
	return a.readThread(ctx, to)
}

// takesDigests is false for an issue that was closed and then locked, as stale bots
// do. One that is only closed still gets digests, and one that is only locked was
// locked on purpose, so neither is replaced.
func takesDigests(issue gh.Issue) bool { return !issue.Closed || !issue.Locked }

// findOrOpenDigestIssue opens an issue at most once, as create does a comment.
func (a *App) findOrOpenDigestIssue(ctx context.Context, to target, state store.DigestState) (int, error) {
	// The last request, perhaps another replica's, must have had time to show before we look.
	tooSoon := time.Until(state.IssueTriedAt.Add(a.config.GitHubTimeout + a.config.RetryDelay))
	if number, err := a.findDigestIssue(ctx, to.repo); number != 0 || err != nil {
		return number, err
	}
	if tooSoon > 0 {
		return 0, river.JobSnooze(tooSoon)
	}
	c := change{kind: "open-issue", evidence: "the digest has no standing issue", content: digestIssueBody}
	c.intent = func(ctx context.Context) error {
		return a.updateDigestState(ctx, to.repo.ID, func(s *store.DigestState) error {
			if !s.IssueTriedAt.Equal(state.IssueTriedAt) {
				return river.JobSnooze(a.config.RetryDelay)
			}
			s.IssueTriedAt = time.Now()
			return nil
		})
	}
	var opened gh.Issue
	to.number = 0
	_, err := a.write(ctx, to, c, func(ctx context.Context) (err error) {
		client, remote := a.client(to.repo)
		opened, err = client.CreateIssue(ctx, remote, digestIssueTitle, digestIssueBody)
		return err
	})
	return opened.Number, err
}

// findDigestIssue looks among the App's own issues, since it opens no other kind.
func (a *App) findDigestIssue(ctx context.Context, repo store.Repository) (number int, _ error) {
	self, err := a.github.Identity(ctx)
	if err != nil {
		return 0, err
	}
	client, remote := a.client(repo)
	issues, err := client.IssuesBy(ctx, remote, self.Login())
	for _, issue := range issues {
		if self.Is(issue.Author) && takesDigests(issue) && (number == 0 || issue.Number < number) {
			number = issue.Number
		}
	}
	return number, err
}

func (a *App) updateDigestState(ctx context.Context, repoID int64, change func(*store.DigestState) error) error {
	return a.store.InTx(ctx, func(tx *store.Tx) error { return tx.UpdateDigestState(ctx, repoID, change) })
}
