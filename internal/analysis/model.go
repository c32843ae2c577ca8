package analysis

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/classifiers/llm"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Model is a language model, joined to one repository. All its fields are required.
type Model struct {
	Client *llm.Client
	Cache  llm.Cache
	// Issue reads one of the repository's earlier issues.
	Issue func(ctx context.Context, number int) (triage.Issue, error)
}

// NewModelClient returns a client for the model that the operator's settings name.
// With a nil budget, tokens are counted in memory.
func NewModelClient(server operator.Settings, budget llm.Budget) *llm.Client {
	return llm.NewClient(llm.Config{
		Model: server.LLMModel, URL: server.LLMURL, APIKey: server.LLMAPIKey,
		MaxTokens: server.LLMMaxTokens, ReasoningEffort: server.LLMReasoningEffort, Ollama: server.LLMOllama,
		Timeout: server.LLMTimeout, DailyTokens: server.LLMDailyTokens, Budget: budget,
	})
}

func (m *Model) opinion(repo string, catalog *classifiers.Catalog) llm.Opinion {
	opinion := llm.Opinion{Client: m.Client, Cache: m.Cache}
	opinion.Earlier = func(ctx context.Context, number int) (evidence.Facts, error) {
		issue, err := m.Issue(ctx, number)
		if err != nil {
			return evidence.Facts{}, err
		}
		return evidence.Extract(evidence.Source{Repo: repo, Title: issue.Title, Body: issue.Body}), nil
	}
	for _, definition := range catalog.Definitions() {
		opinion.Classes = append(opinion.Classes, llm.Class{ID: definition.ID, Summary: cmp.Or(definition.Meaning, definition.Title)})
	}
	return opinion
}

// DirCache is an llm.Cache in the folder that it names, which is made when needed.
type DirCache string

// Answer returns "" for a key that has no file.
func (d DirCache) Answer(_ context.Context, key string) (string, error) {
	answer, err := os.ReadFile(filepath.Join(string(d), key))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(answer), err
}

// SaveAnswer writes a file that only its owner can read.
func (d DirCache) SaveAnswer(_ context.Context, key, answer string) error {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(string(d), key), []byte(answer), 0o600)
}
