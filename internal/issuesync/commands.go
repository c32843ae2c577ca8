package issuesync

import (
	"context"
	"errors"
	"slices"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

// A comment's commands run once because they run in two steps. Validating stores their
// verdicts and an intent in one transaction. The intent's writes are safe to repeat.

// validateCommands gives each open command an intent, and adds it to the planner's input.
func (p *pass) validateCommands(ctx context.Context) error {
	open, err := p.db.OpenCommands(ctx, p.key)
	if err != nil {
		return err
	}
	for _, cmd := range open {
		if cmd.Intent == nil {
			if cmd.Intent, err = p.validate(ctx, cmd); err != nil {
				return err
			}
		}
		p.in.Commands = append(p.in.Commands, reconcile.Command{CommentID: cmd.CommentID, Intent: *cmd.Intent})
	}
	return nil
}

func (p *pass) validate(ctx context.Context, cmd store.Command) (*reconcile.Intent, error) {
	decision, err := p.decide(ctx, cmd)
	if decision == nil {
		return &reconcile.Intent{}, err
	}
	if err := p.db.InTx(ctx, func(tx *store.Tx) error { return p.save(ctx, tx, cmd.CommentID, *decision) }); err != nil {
		return nil, err
	}
	p.lease.State, p.in.State, p.in.Verdicts = decision.State, decision.State, decision.Verdicts
	return &decision.Intent, nil
}

// decide stores nothing. It returns nil for a comment that is gone, or a bot's.
func (p *pass) decide(ctx context.Context, cmd store.Command) (*reconcile.Decision, error) {
	comment, err := p.commentByID(ctx, cmd.CommentID)
	if gh.IsGone(err) || comment.Author.Bot {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	role, err := p.role(ctx, comment.Author.Login)
	if err != nil {
		return nil, err
	}
	batch := reconcile.Batch{Comment: p.comment(comment), Fingerprint: cmd.Fingerprint, Role: role.Name, MayCommand: role.Triage}
	batch.Late = p.repo.IsLate != nil && p.repo.IsLate(cmd.CommentID)
	if role.Triage {
		if batch.Requests, err = p.requests(ctx, comment.Body); err != nil {
			return nil, err
		}
	}
	decision := p.in.Validate(batch)
	if decision.Intent.ChangesIssue() {
		events, err := p.events(ctx)
		if err != nil {
			return nil, err
		}
		decision.Intent.LastEvent = reconcile.LastEvent(events, comment.CreatedAt)
	}
	return &decision, nil
}

// requests parses a maintainer's comment, and looks up what each command names.
func (p *pass) requests(ctx context.Context, body string) (requests []reconcile.Request, err error) {
	names := command.Repository{URL: p.repo.WebURL + "/" + p.remote.FullName}
	if names.Labels, err = p.repoLabels(ctx); err != nil {
		return nil, err
	}
	if names.Classes, err = analysis.ClassIDs(p.repo.Settings); err != nil {
		return nil, err
	}
	for _, cmd := range command.Parse(body, names) {
		request := reconcile.Request{Command: cmd}
		switch err := p.lookUp(ctx, &request); {
		case err == nil:
		case gh.IsGone(err):
			request.Missing = true
		case gh.Classify(err).Retry, errors.Is(err, gh.ErrUninstalled):
			return nil, err
		default:
			request.Failure = err.Error()
		}
		requests = append(requests, request)
	}
	return requests, nil
}

func (p *pass) lookUp(ctx context.Context, r *reconcile.Request) (err error) {
	switch cmd := r.Command.(type) {
	case command.Dup:
		if err = p.lookUpIssue(ctx, r, cmd.Of); err == nil {
			r.Cycle, err = p.leadsHere(ctx, p.db.Queries, cmd.Of)
		}
	case command.NotDup:
		err = p.lookUpIssue(ctx, r, cmd.Of)
	case command.FixedBy:
		var pull gh.Pull
		pull, err = p.client.Pull(ctx, p.remote, cmd.Pull)
		r.Closed, r.Merged = pull.Closed, !pull.MergedAt.IsZero()
	case command.Workaround:
		var endorsed gh.Comment
		endorsed, err = p.commentByID(ctx, cmd.CommentID)
		r.Endorsed = p.comment(endorsed)
	case command.History:
		name := p.historySubject(cmd)
		if r.Missing = name == ""; !r.Missing {
			r.History, err = p.repo.history(ctx, name)
		}
	case command.Digest:
		r.LockedIssue, err = p.repo.lockedDigestIssue(ctx)
	}
	return err
}

func (p *pass) lookUpIssue(ctx context.Context, r *reconcile.Request, number int) error {
	other, err := p.client.Issue(ctx, p.remote, number)
	r.IssueID, r.Missing = other.ID, other.PullRequest
	return err
}

// leadsHere follows verdicts and duplicate marks from another issue, and reports
// whether they reach this one.
func (p *pass) leadsHere(ctx context.Context, db store.Queries, number int) (bool, error) {
	for seen := map[int]bool{0: true}; number != p.key.Number && !seen[number]; {
		seen[number] = true
		threads, err := db.Threads(ctx, p.key.RepoID, number)
		if err != nil || len(threads) == 0 {
			return false, err
		}
		issue := ingest.Assemble(p.remote.FullName, threads[0])
		number = issue.Verdicts.DuplicateOf
		if mark := issue.DuplicateMark; number == 0 && mark != nil && !slices.Contains(issue.Verdicts.NotDuplicateOf, mark.Of) {
			number = mark.Of
		}
	}
	return number == p.key.Number, nil
}

func (p *pass) save(ctx context.Context, tx *store.Tx, commentID int64, d reconcile.Decision) error {
	if err := tx.LockRepository(ctx, p.key.RepoID); err != nil {
		return err
	}
	lease := *p.lease
	lease.State = d.State
	if err := tx.SaveLease(ctx, lease); err != nil {
		return err
	}
	if d.VerdictsGiven {
		if err := p.saveVerdicts(ctx, tx, d.Verdicts); err != nil {
			return err
		}
	}
	if d.Digest && p.repo.Queue != nil {
		if err := p.repo.Queue.Digest(ctx, tx, commentID); err != nil {
			return err
		}
	}
	for _, note := range d.Notes {
		if err := tx.LogAction(ctx, p.repo.Gate.stamp(ctx, store.Action{
			RepoID: p.key.RepoID, Number: p.key.Number,
			Kind: note.Kind, Outcome: store.Outcome(note.Outcome), Evidence: note.Evidence, Content: note.Content,
		})); err != nil {
			return err
		}
	}
	return tx.SaveIntent(ctx, p.key, reconcile.Command{CommentID: commentID, Intent: d.Intent})
}

func (p *pass) saveVerdicts(ctx context.Context, tx *store.Tx, v reconcile.Verdicts) error {
	if v.DuplicateOf != p.in.Verdicts.DuplicateOf {
		// A command on another issue may have completed a cycle since the look-up.
		cycle, err := p.leadsHere(ctx, tx.Queries, v.DuplicateOf)
		if err != nil {
			return err
		}
		if cycle {
			return &RetryError{}
		}
	}
	return tx.SaveOverride(ctx, store.Override{IssueKey: p.key, Verdicts: v.Verdicts, WorkaroundHash: v.WorkaroundHash})
}
