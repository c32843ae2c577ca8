package app

import (
	"cmp"
	"context"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// modelFor is nil unless both the operator and the repository allow a second opinion.
// Replicas share its cache and its budget.
func (a *App) modelFor(repo store.Repository, settings config.Settings) *analysis.Model {
	if a.config.LLMModel == "" || !settings.Model.Enabled {
		return nil
	}
	return &analysis.Model{
		Client: a.model, Cache: a.store.ModelAnswers(repo.ID),
		Issue: func(ctx context.Context, number int) (triage.Issue, error) {
			threads, err := a.store.Threads(ctx, repo.ID, number)
			if err != nil || len(threads) == 0 {
				return triage.Issue{}, cmp.Or(err, store.ErrNotFound)
			}
			return threads[0].Issue, nil
		},
	}
}
