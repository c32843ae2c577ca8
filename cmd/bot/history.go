package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/terminal"
	"github.com/tftriage/tftriage/triage"
)

func init() { subcommands = append(subcommands, newHistoryCommand) }

func newHistoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history RESOURCE[.ATTRIBUTE]",
		Short: "List the pull requests that changed a resource or attribute, newest first",
		Example: "  tftriage history acme_dns_record.ttl_policy --git-dir terraform-provider-acme\n" +
			"  tftriage history data.acme_zone --format json",
		Args: cobra.ExactArgs(1),
	}
	gitDir := cmd.Flags().String("git-dir", ".", "a clone of the provider, in `DIR`")
	settingsFile := cmd.Flags().String("config", "", "a settings `FILE`, as in "+config.SettingsPath)
	format := addFormatFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name, err := history.ParseName(args[0])
		if err != nil {
			return err
		}
		settings := config.DefaultSettings()
		if *settingsFile != "" {
			if settings, err = readSettingsFile(*settingsFile, cmd.InOrStdin()); err != nil {
				return err
			}
		}
		provider, err := openHistory(cmd, *gitDir, settings.History.ResourceFiles)
		if err != nil {
			return err
		}
		entries, err := provider.Story(cmd.Context(), name, time.Now())
		if err != nil {
			return err
		}
		if format.value == "json" {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
				Pulls []history.Entry `json:"pulls"`
			}{entries})
		}
		return writeStory(cmd.OutOrStdout(), entries)
	}
	return cmd
}

func writeStory(w io.Writer, entries []history.Entry) error {
	var text strings.Builder
	for _, e := range entries {
		change := fmt.Sprintf("#%d", e.Number)
		if e.Number == 0 {
			change = e.Commit[:7]
		}
		fmt.Fprintf(&text, "%-10s  %s  %-7s  %s\n%33s%s\n",
			cmp.Or(e.Release, "unreleased"), e.Merged.Format(time.DateOnly), change, e.Reason, "", terminal.Safe(e.Title))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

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
