package issuesync

import (
	"context"
	"errors"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// load fills the planner's input, all but its commands and details.
func (p *pass) load(ctx context.Context) (err error) {
	if err := p.adoptState(ctx); err != nil {
		return err
	}
	p.in = reconcile.Input{
		Issue: p.issue(), State: p.lease.State, Settings: p.repo.Settings, Shadow: p.shadow(), InstalledAt: p.repo.Mirror.Repo.InstalledAt,
	}
	p.in.State.Eligibility = p.in.Eligibility()
	p.lease.State = p.in.State

	if p.in.Comments, err = p.loadComments(ctx); err != nil {
		return err
	}
	if p.posted, err = p.find(ctx, reconcile.TriageComment); err != nil {
		return err
	}
	p.in.Posted = p.posted.state()
	override, err := p.db.Override(ctx, p.key)
	if err != nil {
		return err
	}
	p.in.Verdicts = reconcile.Verdicts{Verdicts: override.Verdicts, WorkaroundHash: override.WorkaroundHash}
	applied, err := p.db.AppliedLabels(ctx, p.key.RepoID, p.key.Number)
	if p.in.OurLabels = applied[p.key.Number]; err != nil || p.in.Settings.Comment.DailyLimit == 0 {
		return err
	}
	return p.db.InTx(ctx, func(tx *store.Tx) (err error) {
		p.in.RecentPosts, err = p.recentPosts(ctx, tx)
		return err
	})
}

// loadComments learns who is a maintainer from the mirror, which goes by roles. GitHub's
// author association misses private members, and includes collaborators who can only read.
func (p *pass) loadComments(ctx context.Context) (comments []reconcile.Comment, _ error) {
	mirrored, err := p.repo.Mirror.Issue(ctx, p.key.Number)
	if err != nil && !errors.Is(err, store.ErrNotFound) { // The mirror leaves out our own issues.
		return nil, err
	}
	byMaintainer := map[int64]bool{}
	for _, c := range mirrored.Comments {
		byMaintainer[c.ID] = c.Author.Maintainer
	}
	for _, c := range p.Comments {
		comment := p.comment(c)
		comment.Author.Maintainer = byMaintainer[c.ID]
		comments = append(comments, comment)
	}
	return comments, nil
}

func (t *Thread) loadDetails(ctx context.Context) (*reconcile.Details, error) {
	events, err := t.events(ctx)
	if err != nil {
		return nil, err
	}
	labels, err := t.repoLabels(ctx)
	return &reconcile.Details{Events: events, Labels: labels}, err
}

func (t *Thread) events(ctx context.Context) (events []reconcile.Event, _ error) {
	applied, err := t.db.AppliedLabels(ctx, t.key.RepoID, t.key.Number)
	if err != nil {
		return nil, err
	}
	all, err := t.client.Events(ctx, t.remote, t.key.Number)
	for _, e := range all {
		if e.Label != "" || e.Kind == gh.Reopened {
			events = append(events, reconcile.Event{ID: e.ID, At: e.At, Label: e.Label, Removed: e.Kind == gh.Unlabeled, BySelf: t.madeEvent(e, applied[t.key.Number])})
		}
	}
	return events, err
}

func (t *Thread) issue() reconcile.Issue {
	return reconcile.Issue{
		Number: t.key.Number, Author: author(t.Issue.Author, t.repo.opened(t.Issue)),
		CreatedAt: t.Issue.CreatedAt, Closed: t.Issue.Closed, Labels: t.Issue.Labels,
	}
}

func author(user gh.User, self bool) reconcile.Author {
	return reconcile.Author{User: triage.User{Login: user.Login, Bot: user.Bot}, Self: self}
}

func (t *Thread) comment(c gh.Comment) reconcile.Comment {
	_, ours := t.ownText(c)
	return reconcile.Comment{ID: c.ID, Issue: c.Issue, Author: author(c.Author, ours), Body: c.Body, CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt}
}
