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

// issueIndexes holds this replica's memory of each imported repository, and loads it
// in the background. No issue waits for that: one that comes too early is triaged
// without the earlier issues, and again once they are known.
type issueIndexes struct {
	app *App
	poller

	mu      sync.Mutex
	indexes map[int64]*issueIndex
}

func newIssueIndexes(a *App) *issueIndexes {
	return &issueIndexes{app: a, poller: newPoller(), indexes: map[int64]*issueIndex{}}
}

func (k *issueIndexes) unit() unit {
	return unit{run: func(ctx context.Context) { k.poll(ctx, k.app.log, "loading the copy of issues", k.round) }}
}

// known is what the analysis of one issue needs.
type known struct {
	// issue has its verdicts, and none of our own comments and labels.
	issue triage.Issue
	// labels are the repository's.
	labels []string
	indexState
}

// indexState is what this replica has of a repository's earlier issues.
type indexState struct {
	// memory is nil during the import, and while loading. Half a memory would lack
	// the marks and verdicts that keep a match from being wrong.
	memory *analysis.Memory
	// loading lasts from a start, or the end of the import, until the memory is whole.
	loading bool
	// current reports that the memory has every change to the mirror.
	current bool
}

// about tells what is known of a thread, which must have been through saveMirror.
func (k *issueIndexes) about(ctx context.Context, t *thread) (known, error) {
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
	indexed, err := k.stateOf(ctx, t.repo)
	if result.indexState = indexed; err != nil || indexed.current {
		return result, err
	}
	return result, db.NoteEarlyTriage(ctx, t.key())
}

// stateOf never waits for more than one step of loading.
func (k *issueIndexes) stateOf(ctx context.Context, repo store.Repository) (indexState, error) {
	state, err := k.app.store.Mirror(ctx, repo.ID)
	if err != nil || !state.Imported {
		return indexState{}, err
	}
	index, err := k.indexOf(repo)
	if err != nil {
		return indexState{}, err
	}
	if err := index.catchUpIfNear(ctx, k.app.store, state.Revision); err != nil {
		return indexState{}, err
	}
	if !index.loaded.Load() {
		return indexState{loading: true}, nil
	}
	return indexState{memory: index.memory, current: index.has(state.Revision)}, nil
}

// snoozeEditUntilLoaded holds back the job of an issue that has our comment, before
// it spends requests on an edit that has to wait anyway.
func (k *issueIndexes) snoozeEditUntilLoaded(ctx context.Context, repo store.Repository, number int) error {
	posted, err := k.app.store.Post(ctx, store.IssueKey{RepoID: repo.ID, Number: number}, triageComment)
	if err != nil || posted.CommentID == 0 {
		return err
	}
	if indexed, err := k.stateOf(ctx, repo); err != nil || !indexed.loading {
		return err
	}
	return river.JobSnooze(time.Second)
}

func (k *issueIndexes) indexOf(repo store.Repository) (*issueIndex, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if index := k.indexes[repo.ID]; index != nil && index.isOf(repo) {
		return index, nil
	}
	index, err := newIssueIndex(repo, k.app.log)
	if err == nil {
		k.indexes[repo.ID] = index
	}
	return index, err
}
