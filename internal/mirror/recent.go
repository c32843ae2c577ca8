package mirror

import (
	"context"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// ReadRecent stores the latest changes since a time, in a few requests, for a caller that
// cannot wait for CatchUp. With a zero time it stores the newest issues.
func (m Mirror) ReadRecent(ctx context.Context, since time.Time) error {
	page, err := m.reader().Recent(ctx, since)
	if err == nil {
		err = m.noteMarked(ctx, page.Marked)
	}
	if err != nil {
		return err
	}
	m.logUnreadMarks(ctx, page.MarksErr)
	return m.DB.InTx(ctx, func(tx *store.Tx) error { return m.saveBatch(ctx, tx, page.Batch) })
}

func (m Mirror) noteMarked(ctx context.Context, comments []gh.Comment) error {
	if m.OnMarked == nil {
		return nil
	}
	for _, comment := range comments {
		if err := m.OnMarked(ctx, comment); err != nil {
			return err
		}
	}
	return nil
}
