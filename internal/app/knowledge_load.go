package app

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/store"
)

// knowledgePoll is how soon a replica hears of what the others have copied.
const knowledgePoll = 2 * time.Second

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
