package app

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// knowledgePoll is how soon a replica hears of what the others have copied.
const knowledgePoll = 2 * time.Second

// knowledge holds this replica's memory of each imported repository, and loads it
// in the background. No issue waits for that: one that comes too early is triaged
// without the earlier issues, and again once they are known.
type knowledge struct {
	app   *App
	woken chan struct{}

	mu      sync.Mutex
	indexes map[int64]*copyIndex
}

func newKnowledge(a *App) *knowledge {
	return &knowledge{app: a, woken: make(chan struct{}, 1), indexes: map[int64]*copyIndex{}}
}

func (k *knowledge) unit() unit { return unit{run: k.run} }

// known is what the analysis of one issue needs.
type known struct {
	// issue has its verdicts, and none of our own comments and labels.
	issue triage.Issue
	// labels are the repository's.
	labels []string
	// memory is nil during the import, and while loading. Half a memory would lack
	// the marks and verdicts that keep a match from being wrong.
	memory *analysis.Memory
	// loading lasts for the seconds after a start.
	loading bool
}

// about tells what is known of a thread, which must have been through saveCopy.
func (k *knowledge) about(ctx context.Context, t *thread) (known, error) {
	db := k.app.store
	threads, err := db.Threads(ctx, t.repo.ID, t.number)
	if err != nil {
		return known{}, err
	}
	if len(threads) == 0 {
		return known{}, gh.ErrGone // A later reading found it so.
	}
	result := known{issue: ingest.Assemble(t.repo.FullName(), threads[0])}
	if result.labels, err = k.app.labelsOf(ctx, t.repo); err != nil {
		return known{}, err
	}
	state, err := db.Copy(ctx, t.repo.ID)
	if err != nil {
		return known{}, err
	}
	if state.Imported {
		index, err := k.indexOf(t.repo)
		if err != nil {
			return known{}, err
		}
		if err := index.catchUpIfNear(ctx, db, state.Revision); err != nil {
			return known{}, err
		}
		if result.loading = !index.loaded.Load(); !result.loading {
			result.memory = index.memory
		}
		if index.has(state.Revision) {
			return result, nil
		}
	}
	return result, db.NoteEarlyTriage(ctx, t.key())
}

func (k *knowledge) indexOf(repo store.Repository) (*copyIndex, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if index := k.indexes[repo.ID]; index != nil && index.isOf(repo) {
		return index, nil
	}
	index, err := newCopyIndex(repo, k.app.log)
	if err == nil {
		k.indexes[repo.ID] = index
	}
	return index, err
}

// wake spares this replica the wait for its next poll.
func (k *knowledge) wake() {
	select {
	case k.woken <- struct{}{}:
	default:
	}
}

func (k *knowledge) run(ctx context.Context) {
	for ctx.Err() == nil {
		if err := k.round(ctx); err != nil && ctx.Err() == nil {
			k.app.log.Warn("loading the copy of issues failed", "error", err)
		}
		select {
		case <-k.woken:
		case <-time.After(knowledgePoll):
		case <-ctx.Done():
		}
	}
}

// round gives each repository one turn, so that a large one holds up no other.
func (k *knowledge) round(ctx context.Context) error {
	db := k.app.store
	repos, reposErr := db.Repositories(ctx)
	copies, copiesErr := db.ImportedCopies(ctx)
	waiting, waitingErr := db.ReposWithEarlyTriages(ctx)
	if err := errors.Join(reposErr, copiesErr, waitingErr); err != nil {
		return err
	}
	served := map[int64]store.Repository{}
	for _, repo := range repos {
		if k.app.config.ServesOwner(repo.Owner) {
			served[repo.ID] = repo
		}
	}
	k.mu.Lock()
	maps.DeleteFunc(k.indexes, func(id int64, _ *copyIndex) bool { return served[id].ID == 0 })
	k.mu.Unlock()

	var failures error
	for _, state := range copies {
		if repo, ok := served[state.RepoID]; ok {
			failures = errors.Join(failures, k.turn(ctx, repo, state.Revision, slices.Contains(waiting, repo.ID)))
		}
	}
	return failures
}

func (k *knowledge) turn(ctx context.Context, repo store.Repository, revision int64, issuesWait bool) error {
	index, err := k.indexOf(repo)
	if err != nil {
		return err
	}
	for started := time.Now(); !index.has(revision); {
		if time.Since(started) > knowledgePoll/4 {
			k.wake()
			return nil
		}
		if err := index.step(ctx, k.app.store, revision); err != nil {
			return err
		}
	}
	if !issuesWait {
		return nil
	}
	return k.triageAgain(withOrigin(ctx, origin{Trigger: "earlier issues loaded"}), repo.ID)
}

// triageAgain takes few at a time, since deliveries wait for the database meanwhile.
func (k *knowledge) triageAgain(ctx context.Context, repoID int64) error {
	const limit = 25
	return k.app.store.InTx(ctx, func(tx *store.Tx) error {
		numbers, err := tx.TakeEarlyTriages(ctx, repoID, limit)
		if err != nil {
			return err
		}
		for _, number := range numbers {
			if err := k.app.requestTriage(ctx, tx, store.IssueKey{RepoID: repoID, Number: number}); err != nil {
				return err
			}
		}
		if len(numbers) == limit {
			k.wake()
		}
		return nil
	})
}
