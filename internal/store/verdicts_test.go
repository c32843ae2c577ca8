package store_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
	"github.com/tftriage/tftriage/triage"
)

func TestVerdictsAreKeptByRepository(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		storetest.AddRepository(t, s, 1, "widgets")
		storetest.AddRepository(t, s, 2, "gadgets")
		full := triage.Verdicts{
			Class: "crash", DuplicateOf: 3, NotDuplicateOf: []int{1, 2}, FixedBy: 9, Withdrawn: true,
			Workaround: &triage.ThreadWorkaround{Issue: 3, CommentID: 1 << 40, Date: noon, Reason: "endorsed by a maintainer"},
		}
		for _, override := range []store.Override{
			{IssueKey: store.IssueKey{RepoID: 1, Number: 7}},
			{IssueKey: store.IssueKey{RepoID: 1, Number: 7}, Verdicts: full},
			{IssueKey: store.IssueKey{RepoID: 1, Number: 8}},
			{IssueKey: store.IssueKey{RepoID: 2, Number: 6}, Verdicts: full},
		} {
			check(t, s.InTx(ctx, func(tx *store.Tx) error { return tx.SaveOverride(ctx, override) }))
		}
		got, err := s.Verdicts(ctx, 1, 6, 7)
		check(t, err)
		if diff := cmp.Diff(map[int]triage.Verdicts{7: full}, got); diff != "" {
			t.Error(diff)
		}
		if all, err := s.Verdicts(ctx, 1); len(all) != 2 || err != nil {
			t.Errorf("all verdicts: %v, %v", all, err)
		}
	})
}

func TestAFinishedCommandStaysFinished(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, key := t.Context(), store.IssueKey{RepoID: storetest.AddRepository(t, s, 1, "widgets").ID, Number: 7}
		first := store.Command{CommentID: 10}
		second := store.Command{CommentID: 11, Fingerprint: "abc", Intent: &reconcile.Intent{By: "maintainer", Labels: []string{"bug"}}}
		check(t, s.AddCommand(ctx, key, first.CommentID, ""))
		check(t, s.AddCommand(ctx, key, second.CommentID, second.Fingerprint))
		check(t, s.InTx(ctx, func(tx *store.Tx) error {
			return tx.SaveIntent(ctx, key, reconcile.Command{CommentID: second.CommentID, Intent: *second.Intent})
		}))
		check(t, s.FinishCommand(ctx, key, first.CommentID))
		check(t, s.AddCommand(ctx, key, first.CommentID, ""))
		got, err := s.OpenCommands(ctx, key)
		check(t, err)
		if diff := cmp.Diff([]store.Command{second}, got); diff != "" {
			t.Error(diff)
		}
	})
}
