package app

import (
	"context"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// knowledge holds this replica's memory of each imported repository, and loads it
// in the background. No issue waits for that: one that comes too early is triaged
// without the earlier issues, and again once they are known.
type knowledge struct {
	app *App
	poller

	mu      sync.Mutex
	indexes map[int64]*copyIndex
}

func newKnowledge(a *App) *knowledge {
	return &knowledge{app: a, poller: newPoller(), indexes: map[int64]*copyIndex{}}
}

func (k *knowledge) unit() unit {
	return unit{run: func(ctx context.Context) { k.poll(ctx, k.app.log, "loading the copy of issues", k.round) }}
}

// known is what the analysis of one issue needs.
type known struct {
	// issue has its verdicts, and none of our own comments and labels.
	issue triage.Issue
	// labels are the repository's.
	labels []string
	recollection
}

// recollection is what this replica has of a repository's earlier issues.
type recollection struct {
	// memory is nil during the import, and while loading. Half a memory would lack
	// the marks and verdicts that keep a match from being wrong.
	memory *analysis.Memory
	// loading lasts from a start, or the end of the import, until the memory is whole.
	loading bool
	// current reports that the memory has every change to the copy.
	current bool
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
	recalled, err := k.recall(ctx, t.repo)
	if result.recollection = recalled; err != nil || recalled.current {
		return result, err
	}
	return result, db.NoteEarlyTriage(ctx, t.key())
}

// recall never waits for more than one step of loading.
func (k *knowledge) recall(ctx context.Context, repo store.Repository) (recollection, error) {
	state, err := k.app.store.Copy(ctx, repo.ID)
	if err != nil || !state.Imported {
		return recollection{}, err
	}
	index, err := k.indexOf(repo)
	if err != nil {
		return recollection{}, err
	}
	if err := index.catchUpIfNear(ctx, k.app.store, state.Revision); err != nil {
		return recollection{}, err
	}
	if !index.loaded.Load() {
		return recollection{loading: true}, nil
	}
	return recollection{memory: index.memory, current: index.has(state.Revision)}, nil
}

// snoozeEditUntilLoaded holds back the job of an issue that has our comment, before
// it spends requests on an edit that has to wait anyway.
func (k *knowledge) snoozeEditUntilLoaded(ctx context.Context, repo store.Repository, number int) error {
	posted, err := k.app.store.Post(ctx, store.IssueKey{RepoID: repo.ID, Number: number}, triageComment)
	if err != nil || posted.CommentID == 0 {
		return err
	}
	if recalled, err := k.recall(ctx, repo); err != nil || !recalled.loading {
		return err
	}
	return river.JobSnooze(time.Second)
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
