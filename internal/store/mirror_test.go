package store_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
	"github.com/tftriage/tftriage/triage"
)

// mirrorTest works on the mirror of repository 1, beside that of another.
type mirrorTest struct {
	*testing.T
	s *store.Store
}

func eachMirror(t *testing.T, test func(c mirrorTest)) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		storetest.AddRepository(t, s, 1, "one")
		storetest.AddRepository(t, s, 2, "two")
		c := mirrorTest{t, s}
		c.do(func(tx *store.Tx) error {
			return tx.SaveThread(t.Context(), 2, issueWith(1, "Elsewhere", 9), minute(0))
		})
		test(c)
	})
}

func minute(n int) time.Time { return time.Date(2024, 5, 1, 0, n, 0, 0, time.UTC) }

func issueWith(number int, title string, commentIDs ...int64) triage.Issue {
	issue := triage.Issue{Number: number, Title: title}
	for _, id := range commentIDs {
		issue.Comments = append(issue.Comments, triage.Comment{ID: id})
	}
	return issue
}

func (c mirrorTest) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c mirrorTest) do(work func(*store.Tx) error) {
	c.Helper()
	c.ok(c.s.InTx(c.Context(), work))
}

func (c mirrorTest) savePage(seenAt time.Time, issues ...triage.Issue) {
	batch := store.Batch{SeenAt: seenAt, Issues: issues, Comments: map[int][]triage.Comment{}}
	for _, issue := range issues {
		batch.Comments[issue.Number] = issue.Comments
	}
	c.do(func(tx *store.Tx) error { return tx.SaveBatch(c.Context(), 1, batch) })
}

func (c mirrorTest) expect(want ...triage.Issue) {
	c.Helper()
	threads, err := c.s.Threads(c.Context(), 1)
	c.ok(err)
	var got []triage.Issue
	for _, thread := range threads {
		got = append(got, thread.Issue)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.Error(diff)
	}
}

func TestMirrorKeepsAWholeThread(t *testing.T) {
	eachMirror(t, func(c mirrorTest) {
		ctx, key := c.Context(), store.IssueKey{RepoID: 1, Number: 1}
		issue := triage.Issue{
			Number: 1, Title: "It's $1", Body: "a\x00b", CreatedAt: minute(1), Labels: []string{"bug", `"x"`}, Type: "Bug",
			Author:   triage.User{Login: "ada", Maintainer: true},
			Closure:  &triage.Closure{At: minute(3), Reason: "not_planned", ByBot: true},
			Comments: []triage.Comment{{ID: 1 << 40, Author: triage.User{Login: "b", Bot: true}, Body: "c", CreatedAt: minute(2), Upvotes: 2, Downvotes: 1}},
		}
		event := store.Event{ID: 5, Kind: store.MarkedDuplicate, Actor: "ada", At: minute(2)}
		c.savePage(minute(4), issue)
		c.do(func(tx *store.Tx) error {
			return errors.Join(
				tx.SaveBatch(ctx, 1, store.Batch{Events: map[int][]store.Event{1: {event, event}}}),
				tx.SaveOverride(ctx, store.Override{IssueKey: key, Verdicts: triage.Verdicts{FixedBy: 7}}),
				tx.AddAppliedLabel(ctx, key, "bug"))
		})

		issue.Body, issue.Verdicts.FixedBy = "a\ufffdb", 7
		got, err := c.s.Threads(ctx, 1, 1, 2)
		c.ok(err)
		if diff := cmp.Diff([]store.Thread{{Issue: issue, Events: []store.Event{event, {Kind: store.LabeledByUs, Label: "bug"}}}}, got); diff != "" {
			c.Error(diff)
		}
	})
}

func TestSlowPageBringsNothingBack(t *testing.T) {
	eachMirror(t, func(c mirrorTest) {
		old := []triage.Issue{issueWith(1, "Secret", 10, 11), issueWith(2, "Deleted", 20)}
		c.savePage(minute(1), old...)
		c.do(func(tx *store.Tx) error {
			return errors.Join(
				tx.SaveThread(c.Context(), 1, issueWith(1, "Edited", 11), minute(3)),
				tx.SaveThread(c.Context(), 1, old[0], minute(2)),
				tx.DeleteThread(c.Context(), store.IssueKey{RepoID: 1, Number: 2}, minute(3)))
		})
		c.savePage(minute(2), old...)
		c.expect(issueWith(1, "Edited", 11))

		c.savePage(minute(4), issueWith(1, "Edited again", 12))
		c.expect(issueWith(1, "Edited again", 11, 12))
	})
}

func TestChangesFollowRevisions(t *testing.T) {
	eachMirror(t, func(c mirrorTest) {
		ctx := c.Context()
		c.savePage(minute(1), issueWith(1, "Kept", 10, 11), issueWith(2, "Unseen"), issueWith(3, "Ruled"), issueWith(4, "Same"))
		c.savePage(minute(2), issueWith(1, "Kept", 10), issueWith(3, "Ruled"), issueWith(4, "Same"))
		before, err := c.s.Mirror(ctx, 1)
		c.ok(err)
		c.do(func(tx *store.Tx) error {
			return errors.Join(tx.DeleteUnseen(ctx, 1, minute(2)), tx.SaveOverride(ctx, store.Override{IssueKey: store.IssueKey{RepoID: 1, Number: 3}}))
		})
		c.expect(issueWith(1, "Kept", 10), issueWith(3, "Ruled"), issueWith(4, "Same"))

		got, err := c.s.Changes(ctx, 1, before.Revision, 10)
		c.ok(err)
		want := []store.Change{
			{Number: 2, Revision: before.Revision + 1}, {Number: 1, Revision: before.Revision + 2}, {Number: 3, Revision: before.Revision + 3},
		}
		if !slices.Equal(got, want) {
			c.Errorf("got %v, want %v", got, want)
		}

		c.ok(c.s.DeleteRepository(ctx, 1))
		c.expect()
		if other, err := c.s.Threads(ctx, 2); err != nil || len(other) != 1 || len(other[0].Issue.Comments) != 1 {
			c.Errorf("the other repository has %+v, %v", other, err)
		}
	})
}

func TestBookmarkMovesOnce(t *testing.T) {
	eachMirror(t, func(c mirrorTest) {
		to := store.Mirror{RepoID: 1, Bookmark: "next", Imported: true}
		for _, want := range []bool{true, false} {
			c.do(func(tx *store.Tx) error {
				moved, err := tx.MoveBookmark(c.Context(), to, "")
				if moved != want {
					c.Errorf("moved is %v", moved)
				}
				return err
			})
		}
		if got, err := c.s.ImportedMirrors(c.Context()); err != nil || !slices.Equal(got, []store.Mirror{to}) {
			c.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestLabelsReadBeforeAChangeAreStale(t *testing.T) {
	eachMirror(t, func(c mirrorTest) {
		ctx := c.Context()
		c.ok(c.s.ExpireLabels(ctx, 1, minute(2)))
		c.ok(c.s.SaveLabels(ctx, 1, []string{"old"}, minute(1)))
		if got, err := c.s.Labels(ctx, 1); !errors.Is(err, store.ErrNotFound) {
			c.Errorf("got %q, %v", got, err)
		}
		c.ok(c.s.SaveLabels(ctx, 1, []string{"new"}, minute(4)))
		c.ok(c.s.SaveLabels(ctx, 1, []string{"slow"}, minute(3)))
		if got, err := c.s.Labels(ctx, 1); err != nil || !slices.Equal(got, []string{"new"}) {
			c.Errorf("got %q, %v", got, err)
		}
	})
}

func TestCatchUpsAndEarlyTriagesComeDue(t *testing.T) {
	eachMirror(t, func(c mirrorTest) {
		ctx := c.Context()
		c.ok(c.s.ScheduleCatchUp(ctx, 2, minute(5)))
		if got, err := c.s.DueCatchUps(ctx, minute(4)); err != nil || !slices.Equal(got, []int64{1}) {
			c.Errorf("due: %v, %v", got, err)
		}
		for _, number := range []int{8, 7, 8} {
			c.ok(c.s.NoteEarlyTriage(ctx, store.IssueKey{RepoID: 1, Number: number}))
		}
		if got, err := c.s.ReposWithEarlyTriages(ctx); err != nil || !slices.Equal(got, []int64{1}) {
			c.Errorf("waiting: %v, %v", got, err)
		}
		for _, want := range [][]int{{7}, {8}, nil} {
			c.do(func(tx *store.Tx) error {
				got, err := tx.TakeEarlyTriages(ctx, 1, 1)
				if !slices.Equal(got, want) {
					c.Errorf("took %v, want %v", got, want)
				}
				return err
			})
		}
	})
}

func TestASlowReadingDoesNotMakeAnIssueUnseen(t *testing.T) {
	eachMirror(t, func(c mirrorTest) {
		issue := issueWith(1, "Title", 10)
		c.savePage(minute(3), issue)
		c.do(func(tx *store.Tx) error { return tx.SaveThread(c.Context(), 1, issue, minute(1)) })
		c.do(func(tx *store.Tx) error { return tx.DeleteUnseen(c.Context(), 1, minute(2)) })
		c.expect(issue)
	})
}
