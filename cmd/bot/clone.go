package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/terminal"
	"github.com/tftriage/tftriage/triage"
)

// openTracer opens what --git-dir and --module-dir name, for the issues of repo.
// The issues are a module's if its clone is given, its settings name upstreams,
// or its name is not a provider's while the clone's is.
func openTracer(cmd *cobra.Command, gitDir, moduleDir, repo string, settings config.Settings) (triage.History, error) {
	if gitDir == "" {
		if moduleDir != "" {
			return nil, errors.New("--module-dir needs --git-dir, with a clone of the module's provider")
		}
		return nil, nil
	}
	provider, err := openHistory(cmd, gitDir, settings.History.ResourceFiles)
	if err != nil {
		return nil, err
	}
	tracer := history.Tracer{Provider: provider}
	isProvider := func(name string) bool { return strings.Contains(strings.ToLower(name), "-provider-") }
	if moduleDir != "" || len(settings.Upstreams) > 0 || repo != "" && !isProvider(repo) && isProvider(provider.FullName()) {
		if tracer.Upstream = provider.FullName(); len(settings.Upstreams) == 1 {
			tracer.Upstream = settings.Upstreams[0]
		}
		if tracer.Upstream == "" {
			return nil, fmt.Errorf("the go.mod in %s does not name its repository; name it under `upstreams` in a --config file", gitDir)
		}
	}
	if moduleDir != "" {
		if tracer.Module, err = history.OpenModule(cmd.Context(), moduleDir); err != nil {
			return nil, err
		}
	}
	return tracer, nil
}

// openHistory indexes a provider's clone, and keeps the index in the user's cache directory.
func openHistory(cmd *cobra.Command, gitDir string, resourceFiles []string) (*history.Repository, error) {
	stderr := cmd.ErrOrStderr()
	options := history.Options{
		Progress: indexProgress(stderr),
		Warn:     func(err error) { fmt.Fprintln(stderr, "tftriage: warning:", err) },
	}
	if cache, err := os.UserCacheDir(); err == nil {
		options.CacheDir = filepath.Join(cache, "tftriage")
	} else {
		options.Warn(fmt.Errorf("the git index will be built again next time: %w", err))
	}
	provider, err := history.Open(cmd.Context(), gitDir, options)
	if err != nil {
		return nil, err
	}
	if provider.ReleaseCount() == 0 {
		options.Warn(fmt.Errorf("%s has no tags such as v1.2.3, so every change looks unreleased; run `git fetch --tags` in it", gitDir))
	}
	return provider.WithResourceFiles(resourceFiles), nil
}

// indexProgress says what the wait is for, and draws a bar on a terminal.
func indexProgress(stderr io.Writer) func(done, total int) {
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			fmt.Fprintf(stderr, "Indexing commits: %d\n", total)
			bar = terminal.NewProgress(stderr, "Indexing", total)
		}
		_ = bar.Set(done)
	}
}
