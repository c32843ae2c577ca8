package issuesync

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
)

const (
	digestIssueTitle = "Triage digest"
	digestIssueBody  = "The weekly triage digest is added here as a comment. Subscribe to this issue to get it.\n\n" +
		"`/triage digest` asks for one now. `digest` in `.github/triage.yml` sets the day and hour, or turns it off."
)

// DigestThread returns the issue that holds the digests, and opens it if there is none.
// It returns nil if that is withheld or refused.
func (r *Repo) DigestThread(ctx context.Context) (*Thread, error) {
	state, err := r.Mirror.DB.DigestState(ctx, r.Mirror.Repo.ID)
	if err != nil {
		return nil, err
	}
	if state.Issue != 0 {
		switch t, err := r.Read(ctx, state.Issue); {
		case gh.IsGone(err):
		case err != nil:
			return nil, err
		case takesDigests(t.Issue):
			return t, nil
		}
	}
	number, err := r.findOrOpenDigestIssue(ctx, state)
	if number == 0 {
		return nil, err
	}
	if err := r.updateDigestState(ctx, func(s *store.DigestState) error {
		s.Issue = number
		return nil
	}); err != nil {
		return nil, err
	}
	return r.Read(ctx, number)
}

// takesDigests is false for an issue that was closed and then locked, as stale bots
// do. One that is only closed still gets digests, and one that is only locked was
// locked on purpose, so neither is replaced.
func takesDigests(issue gh.Issue) bool { return !issue.Closed || !issue.Locked }

// lockedDigestIssue returns the number of the digests' issue if it is locked on purpose, or 0.
func (r *Repo) lockedDigestIssue(ctx context.Context) (int, error) {
	state, err := r.Mirror.DB.DigestState(ctx, r.Mirror.Repo.ID)
	if err != nil || state.Issue == 0 {
		return 0, err
	}
	issue, err := r.Mirror.Client.Issue(ctx, r.remote(), state.Issue)
	if issue.Locked && takesDigests(issue) {
		return state.Issue, nil
	}
	if gh.IsGone(err) {
		return 0, nil
	}
	return 0, err
}

// findOrOpenDigestIssue opens an issue at most once, as create does a comment.
func (r *Repo) findOrOpenDigestIssue(ctx context.Context, state store.DigestState) (int, error) {
	// The last request, perhaps another replica's, must have had time to show before we look.
	tooSoon := time.Until(state.IssueTriedAt.Add(r.Timeout + r.RetryDelay))
	if number, err := r.findDigestIssue(ctx); number != 0 || err != nil {
		return number, err
	}
	if tooSoon > 0 {
		return 0, &RetryError{After: tooSoon}
	}
	c := Change{Kind: "open-issue", Evidence: "no issue holds the digests yet", Content: digestIssueBody}
	c.before = func(ctx context.Context) error {
		return r.updateDigestState(ctx, func(s *store.DigestState) error {
			if !s.IssueTriedAt.Equal(state.IssueTriedAt) {
				return &RetryError{After: r.RetryDelay}
			}
			s.IssueTriedAt = time.Now()
			return nil
		})
	}
	body := digestIssueBody
	if r.isAction() { // Other workflows open issues under the same login.
		body = workflow.Header(nil) + reconcile.WithMarker("digests", body)
	}
	var opened gh.Issue
	_, err := r.Gate.Write(ctx, r.target(0), c, func(ctx context.Context) (err error) {
		opened, err = r.Mirror.Client.CreateIssue(ctx, r.remote(), digestIssueTitle, body)
		return err
	})
	if err != nil || opened.Number == 0 || !r.isAction() {
		return opened.Number, err
	}
	return r.keepOldestDigestIssue(ctx, opened.Number)
}

// keepOldestDigestIssue closes the issue that was just opened if another run has opened one
// too. The Action's runs share no store in which to agree beforehand.
func (r *Repo) keepOldestDigestIssue(ctx context.Context, opened int) (int, error) {
	oldest, err := r.findDigestIssue(ctx)
	if err != nil || oldest == 0 || oldest >= opened {
		return opened, err
	}
	c := Change{Kind: string(reconcile.Close), Evidence: "another run opened the digest's issue first"}
	_, err = r.Gate.Write(ctx, r.target(opened), c, func(ctx context.Context) error {
		return r.Mirror.Client.Close(ctx, r.remote(), opened, gh.NotPlanned)
	})
	return oldest, err
}

// findDigestIssue looks among the bot's own issues, since it opens no other kind.
func (r *Repo) findDigestIssue(ctx context.Context) (number int, _ error) {
	issues, err := r.Mirror.Client.IssuesBy(ctx, r.remote(), r.Self.Login())
	for _, issue := range issues {
		if r.opened(issue) && takesDigests(issue) && (number == 0 || issue.Number < number) {
			number = issue.Number
		}
	}
	return number, err
}

func (r *Repo) updateDigestState(ctx context.Context, change func(*store.DigestState) error) error {
	return r.Mirror.DB.InTx(ctx, func(tx *store.Tx) error { return tx.UpdateDigestState(ctx, r.Mirror.Repo.ID, change) })
}
