package app

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/store"
)

// round gives each repository one turn, so that a large one holds up no other.
func (k *issueIndexes) round(ctx context.Context) error {
	db := k.app.store
	served, reposErr := k.app.servedRepositories(ctx)
	mirrors, mirrorsErr := db.ImportedMirrors(ctx)
	waiting, waitingErr := db.ReposWithEarlyTriages(ctx)
	if err := errors.Join(reposErr, mirrorsErr, waitingErr); err != nil {
		return err
	}
	k.mu.Lock()
	maps.DeleteFunc(k.indexes, func(id int64, _ *issueIndex) bool { return served[id].ID == 0 })
	k.mu.Unlock()

	var failures error
	for _, state := range mirrors {
		if repo, ok := served[state.RepoID]; ok {
			failures = errors.Join(failures, k.turn(ctx, repo, state.Revision, slices.Contains(waiting, repo.ID)))
		}
	}
	return failures
}

func (k *issueIndexes) turn(ctx context.Context, repo store.Repository, revision int64, issuesWait bool) error {
	index, err := k.indexOf(repo)
	if err != nil {
		return err
	}
	for started := time.Now(); !index.has(revision); {
		if time.Since(started) > pollInterval/4 {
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
	ctx = withOrigin(ctx, origin{Trigger: "earlier issues loaded"})
	return k.app.store.InTx(ctx, func(tx *store.Tx) error {
		numbers, err := tx.TakeEarlyTriages(ctx, repo.ID, triageBatch)
		if err != nil {
			return err
		}
		if len(numbers) == triageBatch {
			k.wake()
		}
		return k.app.requestTriages(ctx, tx, repo.ID, numbers)
	})
}
