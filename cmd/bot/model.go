package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/triage"
)

// modelFlag is --llm, without which the command line never asks a model.
type modelFlag struct{ enabled *bool }

func addModelFlag(cmd *cobra.Command) modelFlag {
	return modelFlag{cmd.Flags().Bool("llm", false, "ask the model that TFTRIAGE_LLM_MODEL names what the rules leave open")}
}

// open returns a model that can compare the issues, or nil without the flag.
func (f modelFlag) open(issues []triage.Issue) (*analysis.Model, error) {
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
	return &analysis.Model{
		Client: analysis.NewModelClient(server, nil),
		Cache:  analysis.DirCache(filepath.Join(cache, "tftriage", "model")),
		Issue: func(_ context.Context, number int) (triage.Issue, error) {
			if i := slices.IndexFunc(issues, func(issue triage.Issue) bool { return issue.Number == number }); i >= 0 {
				return issues[i], nil
			}
			return triage.Issue{}, errors.New("it is not in the file")
		},
	}, nil
}
