package mirror

import (
	"context"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/store"
)

// stepSize is how many changes are loaded at once, and so the most that a job
// loads before it triages.
const stepSize = 100

// index is a repository's mirror in memory, up to a revision.
type index struct {
	repo   store.Repository
	issues *analysis.IssueIndex
	db     *store.Store
	log    *slog.Logger

	stepping sync.Mutex
	revision atomic.Int64
	// loaded is set once the index has caught up for the first time.
	loaded atomic.Bool
}

func newIndex(db *store.Store, repo store.Repository, log *slog.Logger) (*index, error) {
	issues, err := analysis.NewIssueIndex(repo.FullName())
	return &index{repo: repo, issues: issues, db: db, log: log}, err
}

// isOf reports whether the index still fits a repository. It does not after a rename,
// since the name tells which provider is the repository's own, or after a new
// installation, whose revisions start again.
func (x *index) isOf(repo store.Repository) bool {
	return x.repo.FullName() == repo.FullName() && x.repo.InstalledAt.Equal(repo.InstalledAt)
}

func (x *index) has(revision int64) bool {
	return x.loaded.Load() && x.revision.Load() >= revision
}

// catchUpIfNear reaches a revision if that takes one step.
func (x *index) catchUpIfNear(ctx context.Context, revision int64) error {
	if x.has(revision) {
		return nil
	}
	changes, err := x.db.Changes(ctx, x.repo.ID, x.revision.Load(), stepSize)
	if err != nil || len(changes) == stepSize {
		return err
	}
	return x.step(ctx, revision)
}

// step loads the next changes on the way to a revision that the store has had.
func (x *index) step(ctx context.Context, goal int64) error {
	x.stepping.Lock()
	defer x.stepping.Unlock()
	if x.has(goal) {
		return nil
	}
	changes, err := x.db.Changes(ctx, x.repo.ID, x.revision.Load(), stepSize)
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		if err := x.apply(ctx, changes); err != nil {
			return err
		}
		x.revision.Store(changes[len(changes)-1].Revision)
	}
	if len(changes) < stepSize {
		x.revision.Store(max(x.revision.Load(), goal))
		if !x.loaded.Swap(true) {
			x.log.Info("earlier issues loaded", "repository", x.repo.FullName())
		}
	}
	return nil
}

func (x *index) apply(ctx context.Context, changes []store.Change) error {
	numbers := make([]int, len(changes))
	for i, change := range changes {
		numbers[i] = change.Number
	}
	threads, err := x.db.Threads(ctx, x.repo.ID, numbers...)
	if err != nil {
		return err
	}
	for _, number := range numbers {
		if i := slices.IndexFunc(threads, func(t store.Thread) bool { return t.Issue.Number == number }); i >= 0 {
			x.put(threads[i])
		} else {
			x.issues.Remove(number)
		}
	}
	return nil
}

// put leaves out an issue whose text makes a parser panic. It is read at every
// start, outside any job, and would otherwise keep the App from ever running.
func (x *index) put(thread store.Thread) {
	defer func() {
		if recover() != nil {
			x.log.Error("an issue could not be indexed", "repository", x.repo.FullName(), "issue", thread.Issue.Number, "stack", string(debug.Stack()))
		}
	}()
	x.issues.Put(ingest.Assemble(x.repo.FullName(), thread))
}
