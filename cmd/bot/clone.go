package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/terminal"
)

// openClones opens what --git-dir and --module-dir name, for the issues of repo.
// The issues are a module's if its clone is given, its settings name upstreams,
// or its name is not a provider's while the clone's is.
func openClones(cmd *cobra.Command, gitDir, moduleDir, repo string, settings config.Settings) (clones analysis.Clones, err error) {
	if moduleDir != "" {
		if clones.Own.Repo, err = openHistory(cmd, moduleDir, nil); err != nil {
			return clones, err
		}
	}
	if gitDir == "" {
		return clones, nil
	}
	provider, err := openHistory(cmd, gitDir, settings.History.ResourceFiles)
	if err != nil {
		return clones, err
	}
	isProvider := func(name string) bool { return strings.Contains(strings.ToLower(name), "-provider-") }
	name := provider.FullName()
	if moduleDir == "" && len(settings.Upstreams) == 0 && (repo == "" || isProvider(repo) || !isProvider(name)) {
		clones.Own.Repo = provider
		return clones, nil
	}
	if len(settings.Upstreams) == 1 {
		name = settings.Upstreams[0]
	}
	if name == "" {
		return clones, fmt.Errorf("the go.mod in %s does not name its repository; name it under `upstreams` in a --config file", gitDir)
	}
	clones.Upstreams = []analysis.Clone{{Repo: provider, FullName: name}}
	return clones, nil
}

// openHistory indexes a clone, and keeps the index in the user's cache directory.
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
