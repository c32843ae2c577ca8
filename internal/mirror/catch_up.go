package mirror

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/store"
)

// CatchUp reads GitHub's lists from the stored bookmark, and reports whether it reached
// their end. It calls more before each page and each role look-up, and stops when that
// returns false. Each page is stored with its bookmark, so a later call goes on from
// there. The first pass is the import.
func (m Mirror) CatchUp(ctx context.Context, more func() bool) (done bool, err error) {
	for !done && err == nil && more() {
		done, err = m.step(ctx)
	}
	return done, err
}

// step reads one page, or looks up one role.
func (m Mirror) step(ctx context.Context) (last bool, err error) {
	state, from, err := m.bookmark(ctx)
	if err != nil {
		return false, err
	}
	if from.List == "" {
		if _, err := m.readLabels(ctx); err != nil {
			return false, err
		}
	}
	// Roles come after the comments, which show whose role matters, and before the last
	// page, so that an import ends with the most active people checked.
	if from.List == ingest.Events && from.Next == "" {
		if checked, err := m.checkNextRole(ctx); checked || err != nil {
			return false, err
		}
	}
	page, err := m.reader().Read(ctx, from)
	if err == nil {
		err = m.noteMarked(ctx, page.Marked)
	}
	if err != nil {
		return false, err
	}
	return m.savePage(ctx, state, from, page)
}

// SkipEvents ends a pass that stands at the list of events, for a caller whom CatchUp
// keeps failing with cause. It returns cause if the pass stands elsewhere, or if
// waiting or a permission would help.
func (m Mirror) SkipEvents(ctx context.Context, cause error) (done bool, err error) {
	state, from, err := m.bookmark(ctx)
	if failure := gh.Classify(cause); err != nil || from.List != ingest.Events || !failure.Retry || failure.RateLimited {
		return false, cause
	}
	return m.savePage(ctx, state, from, ingest.SkipEvents(from))
}

func (m Mirror) bookmark(ctx context.Context) (state store.Mirror, at ingest.Bookmark, err error) {
	if state, err = m.DB.Mirror(ctx, m.Repo.ID); err == nil {
		err = json.Unmarshal([]byte(cmp.Or(state.Bookmark, "{}")), &at)
	}
	return state, at, err
}

// savePage stores a page together with the bookmark that follows it.
func (m Mirror) savePage(ctx context.Context, state store.Mirror, from ingest.Bookmark, page ingest.Page) (last bool, err error) {
	bookmark, err := json.Marshal(page.Bookmark)
	if err != nil {
		return false, err
	}
	next := store.Mirror{RepoID: m.Repo.ID, Bookmark: string(bookmark), Imported: state.Imported || page.Last()}
	err = m.DB.InTx(ctx, func(tx *store.Tx) error {
		// Drop the page if the stored bookmark has changed meanwhile: another job read
		// the same page, or the App was reinstalled.
		moved, err := tx.MoveBookmark(ctx, next, state.Bookmark)
		if err != nil || !moved {
			return err
		}
		last = page.Last()
		if err := m.saveBatch(ctx, tx, page.Batch); err != nil || page.AllSeenSince.IsZero() {
			return err
		}
		return tx.DeleteUnseen(ctx, m.Repo.ID, page.AllSeenSince)
	})
	if err != nil {
		return false, err
	}
	m.logUnreadMarks(ctx, page.MarksErr)
	if page.Skipped {
		m.Log.WarnContext(ctx, "import left some out, which GitHub would not list", "list", from.List)
	}
	if last && !state.Imported {
		m.Log.InfoContext(ctx, "import finished")
	}
	return last, nil
}

func (m Mirror) saveBatch(ctx context.Context, tx *store.Tx, batch store.Batch) error {
	if err := tx.SaveBatch(ctx, m.Repo.ID, batch); err != nil {
		return err
	}
	_, err := m.queueRoles(ctx, tx, batch.Issues, batch.Comments)
	return err
}
