package issuesync

import (
	"context"
	"slices"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/workflow"
)

// The GitHub Action's store may be lost at any time, so it keeps each issue's state in the
// header of one of its comments (package workflow). The App adopts what it finds there.

// SaveState is the action log's name for a write that only stores the state.
const SaveState = "save-state"

// The comment that holds the state on an issue where the Action has no other.
const (
	stateComment = "state"
	stateText    = "_Noted. This comment stores the `/triage` decisions on this issue._"
)

func (r *Repo) isAction() bool { return r.Self.Slug == gh.Workflows.Slug }

// opened reports whether we opened an issue, which is then the digest's.
func (r *Repo) opened(issue gh.Issue) bool {
	return workflow.Opened(issue) || !r.isAction() && r.Self.Is(issue.Author)
}

// ownText returns a comment of ours without its header. The Action's comments are also the App's.
func (t *Thread) ownText(c gh.Comment) (text string, ours bool) {
	if read, ok := workflow.Read(c, t.key.RepoID); ok {
		return read.Text, true
	}
	return c.Body, !t.repo.isAction() && t.repo.Self.Is(c.Author)
}

// AppsName returns the name in the marker of a comment that a tftriage App wrote, or "". Only
// the Action asks. It cannot tell such an App from a bot that repeats a user's text, so this
// is only a reason for silence.
func (t *Thread) AppsName(c gh.Comment) string {
	if !t.repo.isAction() || !c.Author.Bot || gh.Workflows.Is(c.Author) {
		return ""
	}
	name, _ := reconcile.ReadMarker(c.Body)
	return name
}

// AppWrote reports whether the thread has an App's comment of a name.
func (t *Thread) AppWrote(name string) bool {
	return slices.ContainsFunc(t.Comments, func(c gh.Comment) bool { return t.AppsName(c) == name })
}

// heldState returns the first comment that has a state, and that state, or nil.
func (t *Thread) heldState() (gh.Comment, *workflow.State) {
	for _, c := range t.Comments {
		if read, _ := workflow.Read(c, t.key.RepoID); read.State != nil {
			return c, read.State
		}
	}
	return gh.Comment{}, nil
}

// HoldsState reports whether a comment has the issue's state.
func (t *Thread) HoldsState() bool {
	_, state := t.heldState()
	return state != nil
}

// header returns the first line for one of our comments, which is zero if it is new.
func (t *Thread) header(c gh.Comment) string {
	holder, held := t.heldState()
	holds := held != nil && holder.ID == c.ID
	switch {
	case !t.repo.isAction() && !gh.Workflows.Is(c.Author):
		return ""
	case t.state != nil && (holds || held == nil):
		return workflow.Header(t.state)
	case holds:
		return workflow.Header(held)
	}
	return workflow.Header(nil)
}

// LoadState replaces what the Action's store and the lease hold of the issue with what the
// thread says. It comes once, before the first Sync.
func (t *Thread) LoadState(ctx context.Context, lease *store.Lease) error {
	state := workflow.Empty(t.key)
	if _, held := t.heldState(); held != nil {
		state = *held
	}
	lease.Muted = state.Muted
	return t.db.InTx(ctx, func(tx *store.Tx) error {
		// Backwards, so that the first of two comments with one name counts.
		for _, c := range slices.Backward(t.Comments) {
			if name := t.NameOf(c); name != "" {
				if err := tx.SavePost(ctx, store.Post{IssueKey: t.key, Name: name, TriedAt: c.CreatedAt, CommentID: c.ID}); err != nil {
					return err
				}
			}
		}
		return state.Save(ctx, tx)
	})
}

// RestoreState takes the verdicts and the mute from earlier commands, and neither carries
// them out nor answers them.
func (t *Thread) RestoreState(ctx context.Context, lease *store.Lease, commentIDs []int64) error {
	if len(commentIDs) == 0 {
		return nil
	}
	p := pass{Thread: t, lease: lease}
	if err := p.load(ctx); err != nil {
		return err
	}
	for _, id := range commentIDs {
		decision, err := p.decide(ctx, store.Command{CommentID: id})
		if err != nil {
			return err
		}
		if decision != nil {
			p.in.State, p.in.Verdicts = decision.State, decision.Verdicts
		}
	}
	lease.State = p.in.State
	override := store.Override{IssueKey: t.key, Verdicts: p.in.Verdicts.Verdicts, WorkaroundHash: p.in.Verdicts.WorkaroundHash}
	return t.db.InTx(ctx, func(tx *store.Tx) error { return tx.SaveOverride(ctx, override) })
}

// muted goes by the Action's header, unless a command that the store knows of has decided something.
func (t *Thread) muted(stored reconcile.State) bool {
	if _, held := t.heldState(); held != nil && len(stored.DecidedBy) == 0 {
		return held.Muted
	}
	return stored.Muted
}

// adoptState gives the App the Action's state, where it has none of its own.
func (p *pass) adoptState(ctx context.Context) error {
	_, held := p.heldState()
	if held == nil || p.repo.isAction() {
		return nil
	}
	p.lease.Muted = p.muted(p.lease.State)
	return p.db.InTx(ctx, func(tx *store.Tx) error { return held.Adopt(ctx, tx) })
}

// prepareState sets the state that the Action's next comment will hold. That includes the
// labels which are about to be added, to spare an edit right after the comment is posted.
func (p *pass) prepareState(ctx context.Context, planned []reconcile.Action) error {
	if !p.repo.isAction() {
		return nil
	}
	state, err := workflow.Load(ctx, p.db, p.key)
	for _, action := range planned {
		if state.Labels = append(state.Labels, action.Labels...); action.Kind == reconcile.DisownLabel {
			state.Labels = slices.DeleteFunc(state.Labels, func(label string) bool { return label == action.Content })
		}
	}
	state.Muted, state.Labels = p.lease.Muted, slices.Compact(slices.Sorted(slices.Values(state.Labels)))
	p.state = &state
	return err
}

// saveState writes the Action's state to GitHub. It comes before the commands' answers,
// since no later run looks at an answered command.
func (p *pass) saveState(ctx context.Context, commands []reconcile.Command) error {
	if err := p.prepareState(ctx, nil); err != nil || p.state == nil || p.shadow() {
		return err
	}
	empty := workflow.Empty(p.key)
	holder, held := p.heldState()
	if held == nil {
		held = &empty
		if i := slices.IndexFunc(p.Comments, func(c gh.Comment) bool { return p.NameOf(c) != "" }); i >= 0 {
			holder = p.Comments[i]
		}
	}
	c := Change{Kind: SaveState, Evidence: "the verdicts, the mute or the labels have changed"}
	switch {
	case p.state.Equal(*held):
		return nil
	case holder.ID != 0:
		text, _ := p.ownText(holder)
		return p.rewrite(ctx, holder, text, c)
	case p.state.SameDecisions(empty), !slices.ContainsFunc(commands, needsStateComment):
		// Nobody is notified for labels alone, and a note that a person deleted does not come back unasked.
		return nil
	}
	c.Content = stateText
	note, err := p.find(ctx, stateComment)
	if err != nil {
		return err
	}
	return p.create(ctx, note, c, nil)
}

// needsStateComment is false for a command with a reply, which can hold the state.
func needsStateComment(cmd reconcile.Command) bool {
	return cmd.Intent.Applied && len(cmd.Intent.Reply) == 0
}

// madeEvent reports whether an event is our doing. Every workflow shares the Action's login,
// so that login counts only for adding a label that the Action has recorded.
func (t *Thread) madeEvent(e gh.Event, applied []string) bool {
	if gh.Workflows.Is(e.Actor) {
		return e.Kind == gh.Labeled && slices.Contains(applied, e.Label)
	}
	return t.repo.Self.Is(e.Actor)
}
