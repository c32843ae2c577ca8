package app

import (
	"context"

	"github.com/tftriage/tftriage/classifiers/llm"
	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage/evidence"
)

// model gives second opinions, with a cache and a budget that replicas share.
type model struct {
	// client is nil unless the operator named a model.
	client *llm.Client
	store  *store.Store
}

func newModel(cfg config.Server, db *store.Store) model {
	if cfg.LLMModel == "" {
		return model{}
	}
	return model{store: db, client: llm.NewClient(llm.Config{
		Model: cfg.LLMModel, URL: cfg.LLMURL, APIKey: cfg.LLMAPIKey,
		Timeout: cfg.LLMTimeout, DailyTokens: cfg.LLMDailyTokens, Budget: db,
	})}
}

// attach adds the model to an analyzer's options, if both the operator and the
// repository allow it.
func (m model) attach(options *analysis.Options, repo store.Repository) error {
	if m.client == nil || !options.Settings.Model.Enabled {
		return nil
	}
	classes, err := analysis.Classes(options.Settings)
	if err != nil {
		return err
	}
	options.Model = llm.Opinion{
		Client: m.client, Cache: m.store.ModelAnswers(repo.ID), Classes: classes, Issues: copiedIssues{m.store, repo},
	}
	return nil
}

// copiedIssues reads a repository's earlier issues from the App's copy.
type copiedIssues struct {
	store *store.Store
	repo  store.Repository
}

func (c copiedIssues) Facts(ctx context.Context, number int) (evidence.Facts, error) {
	threads, err := c.store.Threads(ctx, c.repo.ID, number)
	if err != nil {
		return evidence.Facts{}, err
	}
	if len(threads) == 0 {
		return evidence.Facts{}, store.ErrNotFound
	}
	issue := threads[0].Issue
	return evidence.Extract(evidence.Source{Repo: c.repo.FullName(), Title: issue.Title, Body: issue.Body}), nil
}
