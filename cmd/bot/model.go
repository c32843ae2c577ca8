package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/classifiers/llm"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// modelFlag is --llm, without which the command line never asks a model.
type modelFlag struct{ enabled *bool }

func addModelFlag(cmd *cobra.Command) modelFlag {
	return modelFlag{cmd.Flags().Bool("llm", false, "ask the model that TFTRIAGE_LLM_MODEL names what the rules leave open")}
}

// attach gives the options a model that can compare the issues. It returns the
// model's client, or nil without the flag.
func (f modelFlag) attach(options *analysis.Options, issues []triage.Issue) (*llm.Client, error) {
	if !*f.enabled {
		return nil, nil
	}
	server, err := operator.Load(os.Environ())
	if err != nil {
		return nil, err
	}
	if server.LLMModel == "" || server.LLMURL+server.LLMAPIKey == "" {
		return nil, errors.New("--llm needs TFTRIAGE_LLM_MODEL, and TFTRIAGE_LLM_URL or TFTRIAGE_LLM_API_KEY")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("no place to cache the model's answers: %w", err)
	}
	classes, err := analysis.Classes(options.Settings)
	if err != nil {
		return nil, err
	}
	client := llm.NewClient(llm.Config{
		Model: server.LLMModel, URL: server.LLMURL, APIKey: server.LLMAPIKey,
		Timeout: server.LLMTimeout, DailyTokens: server.LLMDailyTokens,
	})
	options.Model = llm.Opinion{
		Client: client, Cache: llm.DirCache(filepath.Join(cache, "tftriage", "model")),
		Classes: classes, Issues: listedIssues{options.Repo, issues},
	}
	return client, nil
}

// listedIssues lets the model read the issues of a file.
type listedIssues struct {
	repo   string
	issues []triage.Issue
}

func (l listedIssues) Facts(_ context.Context, number int) (evidence.Facts, error) {
	i := slices.IndexFunc(l.issues, func(issue triage.Issue) bool { return issue.Number == number })
	if i < 0 {
		return evidence.Facts{}, errors.New("it is not in the file")
	}
	return evidence.Extract(evidence.Source{Repo: l.repo, Title: l.issues[i].Title, Body: l.issues[i].Body}), nil
}
