package ingest

import (
	"context"
	"iter"
	"slices"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// Mirrored yields a repository's mirrored issues, newest first. It reads a few at a
// time, so that it neither holds them all nor keeps deliveries waiting.
func Mirrored(ctx context.Context, db *store.Store, repo store.Repository) iter.Seq2[triage.Issue, error] {
	return func(yield func(triage.Issue, error) bool) {
		numbers, err := db.NewestIssues(ctx, repo.ID)
		if err != nil {
			yield(triage.Issue{}, err)
			return
		}
		for batch := range slices.Chunk(numbers, 100) {
			threads, err := db.Threads(ctx, repo.ID, batch...)
			if err != nil {
				yield(triage.Issue{}, err)
				return
			}
			slices.SortFunc(threads, func(a, b store.Thread) int { return b.Issue.CreatedAt.Compare(a.Issue.CreatedAt) })
			for _, thread := range threads {
				if !yield(Assemble(repo.FullName(), thread), nil) {
					return
				}
			}
		}
	}
}
