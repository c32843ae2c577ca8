package mirror

import (
	"context"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/store"
)

// Indexes holds a server's issue index of each imported repository. Load fills them in
// the background, and Snapshot never waits for that. It is safe for concurrent use.
type Indexes struct {
	db  *store.Store
	log *slog.Logger

	mu     sync.Mutex
	byRepo map[int64]*index
}

// NewIndexes returns Indexes with nothing loaded.
func NewIndexes(db *store.Store, log *slog.Logger) *Indexes {
	return &Indexes{db: db, log: log, byRepo: map[int64]*index{}}
}

// Snapshot is what this process has of a repository's earlier issues.
type Snapshot struct {
	// Index is nil during the import, and while Loading. A partial index would lack
	// the marks and verdicts that keep a match from being wrong.
	Index *analysis.IssueIndex
	// Loading lasts from a start, or the end of the import, until the index is complete.
	Loading bool
	// Current reports that the index has every change to the mirror.
	Current bool
}

// Snapshot loads at most one step of changes.
func (s *Indexes) Snapshot(ctx context.Context, repo store.Repository) (Snapshot, error) {
	state, err := s.db.Mirror(ctx, repo.ID)
	if err != nil || !state.Imported {
		return Snapshot{}, err
	}
	x, err := s.indexOf(repo)
	if err != nil {
		return Snapshot{}, err
	}
	if err := x.catchUpIfNear(ctx, state.Revision); err != nil {
		return Snapshot{}, err
	}
	if !x.loaded.Load() {
		return Snapshot{Loading: true}, nil
	}
	return Snapshot{Index: x.issues, Current: x.has(state.Revision)}, nil
}

// Load works toward a revision of a repository's mirror for about as long as limit,
// and reports whether it got there.
func (s *Indexes) Load(ctx context.Context, repo store.Repository, revision int64, limit time.Duration) (done bool, err error) {
	x, err := s.indexOf(repo)
	if err != nil {
		return false, err
	}
	for started := time.Now(); !x.has(revision); {
		if time.Since(started) > limit {
			return false, nil
		}
		if err := x.step(ctx, revision); err != nil {
			return false, err
		}
	}
	return true, nil
}

// Keep frees the indexes of all other repositories.
func (s *Indexes) Keep(repos map[int64]store.Repository) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.byRepo, func(id int64, _ *index) bool { return repos[id].ID == 0 })
}

func (s *Indexes) indexOf(repo store.Repository) (*index, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if x := s.byRepo[repo.ID]; x != nil && x.isOf(repo) {
		return x, nil
	}
	x, err := newIndex(s.db, repo, s.log)
	if err == nil {
		s.byRepo[repo.ID] = x
	}
	return x, err
}
