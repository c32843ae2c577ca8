package mirror

import (
	"context"
	"encoding/binary"
	"log/slog"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/snapshot"
	"github.com/tftriage/tftriage/internal/store"
)

// SavedIndex is the issue index of a process that ends soon, and hands it on to the next.
type SavedIndex struct{ index *index }

// LoadIndex starts from the Snapshot that this binary took of the same mirror, or from
// nothing if saved is empty.
func LoadIndex(db *store.Store, repo store.Repository, log *slog.Logger, saved []byte) (SavedIndex, error) {
	x, err := newIndex(db, repo, log)
	if err != nil || len(saved) == 0 {
		return SavedIndex{x}, err
	}
	revision, size := binary.Varint(saved)
	if size <= 0 {
		return SavedIndex{}, snapshot.ErrTruncated
	}
	x.revision.Store(revision)
	x.issues, err = analysis.LoadIssueIndex(repo.FullName(), saved[size:])
	return SavedIndex{x}, err
}

// Current returns the index with all that the mirror holds, even if the import has not ended.
func (s SavedIndex) Current(ctx context.Context) (*analysis.IssueIndex, error) {
	state, err := s.index.db.Mirror(ctx, s.index.repo.ID)
	for err == nil && !s.index.has(state.Revision) {
		err = s.index.step(ctx, state.Revision)
	}
	return s.index.issues, err
}

// Snapshot is for LoadIndex.
func (s SavedIndex) Snapshot() []byte {
	return append(binary.AppendVarint(nil, s.index.revision.Load()), s.index.issues.Snapshot()...)
}
