package workflow

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// State is all that must outlive a run. It stays in comments for good, so no key may change.
type State struct {
	Repo  int64 `json:"repo"`
	Issue int   `json:"issue"`

	Muted          bool        `json:"muted,omitempty"`
	Withdrawn      bool        `json:"withdrawn,omitempty"`
	Class          string      `json:"class,omitempty"`
	DuplicateOf    int         `json:"duplicate_of,omitempty"`
	NotDuplicateOf []int       `json:"not_duplicate_of,omitempty"`
	FixedBy        int         `json:"fixed_by,omitempty"`
	Workaround     Endorsement `json:"workaround,omitzero"`
	// Labels are those that the Action applied. The login on a label's event cannot tell.
	Labels []string `json:"labels,omitempty"`
}

// Endorsement is a comment that a maintainer named as the workaround.
type Endorsement struct {
	Issue   int   `json:"issue"`
	Comment int64 `json:"comment"`
	// Date is the comment's, in Unix seconds, and Hash that of its text.
	Date int64  `json:"date"`
	Hash string `json:"hash"`
}

// Empty returns the state of an issue on which nothing has happened.
func Empty(key store.IssueKey) State { return State{Repo: key.RepoID, Issue: key.Number} }

// Equal reports whether two states have the same header.
func (s State) Equal(other State) bool { return Header(&s) == Header(&other) }

// SameDecisions is Equal, but for the labels.
func (s State) SameDecisions(other State) bool {
	s.Labels = other.Labels
	return s.Equal(other)
}

// Load returns an issue's state from the store, all but Muted.
func Load(ctx context.Context, db *store.Store, key store.IssueKey) (State, error) {
	o, err := db.Override(ctx, key)
	if err != nil {
		return State{}, err
	}
	s := Empty(key)
	s.Withdrawn, s.Class, s.DuplicateOf, s.NotDuplicateOf, s.FixedBy = o.Withdrawn, o.Class, o.DuplicateOf, o.NotDuplicateOf, o.FixedBy
	if w := o.Workaround; w != nil {
		s.Workaround = Endorsement{Issue: w.Issue, Comment: w.CommentID, Date: w.Date.Unix(), Hash: o.WorkaroundHash}
	}
	applied, err := db.AppliedLabels(ctx, key.RepoID, key.Number)
	s.Labels = applied[key.Number]
	return s, err
}

// Save replaces the issue's verdicts and applied labels in the store.
func (s State) Save(ctx context.Context, tx *store.Tx) error {
	key := store.IssueKey{RepoID: s.Repo, Number: s.Issue}
	o := store.Override{IssueKey: key, WorkaroundHash: s.Workaround.Hash, Verdicts: triage.Verdicts{
		Withdrawn: s.Withdrawn, Class: s.Class, DuplicateOf: s.DuplicateOf, NotDuplicateOf: s.NotDuplicateOf, FixedBy: s.FixedBy,
	}}
	if w := s.Workaround; w.Comment != 0 {
		o.Workaround = &triage.ThreadWorkaround{Issue: w.Issue, CommentID: w.Comment, Date: time.Unix(w.Date, 0)}
	}
	applied, err := tx.AppliedLabels(ctx, s.Repo, s.Issue)
	if err != nil {
		return err
	}
	for _, label := range applied[s.Issue] {
		if err := tx.DropAppliedLabel(ctx, key, label); err != nil {
			return err
		}
	}
	for _, label := range s.Labels {
		if err := tx.AddAppliedLabel(ctx, key, label); err != nil {
			return err
		}
	}
	return tx.SaveOverride(ctx, o)
}

// Adopt is Save for the App, whose own verdicts on an issue are newer than the Action's.
func (s State) Adopt(ctx context.Context, tx *store.Tx) error {
	if err := tx.LockRepository(ctx, s.Repo); err != nil {
		return err
	}
	if known, err := tx.Verdicts(ctx, s.Repo, s.Issue); err != nil || len(known) > 0 {
		return err
	}
	return s.Save(ctx, tx)
}
