// Package reposettings reads a repository's settings from GitHub, and keeps the last
// valid ones in the store.
package reposettings

import (
	"context"
	"errors"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
)

// Reader reads settings. All its fields are required.
type Reader struct {
	DB     *store.Store
	Client *gh.Client
	// Record is told what is wrong with a file.
	Record func(context.Context, store.Action)
}

// Read returns a repository's settings. A broken file is no error: it gives the last
// good settings, or shadow mode.
func (r Reader) Read(ctx context.Context, repo store.Repository) (config.Settings, error) {
	found, err := r.Client.SettingsFile(ctx, gh.Repo{ID: repo.ID, FullName: repo.FullName()})
	switch {
	case errors.Is(err, gh.ErrNotFound):
		return config.DefaultSettings(), r.DB.DropGoodSettings(ctx, repo.ID)
	case errors.Is(err, gh.ErrInvalid), errors.Is(err, gh.ErrMisnamed), errors.Is(err, gh.ErrForbidden) && !gh.Classify(err).Retry:
		return r.lastGood(ctx, repo, err)
	case err != nil:
		return config.Settings{}, err
	}
	file := store.SettingsFile{Content: string(found.Content), Secret: found.PrivateDefaults}
	settings, err := settingsFrom(file, repo)
	if err != nil {
		return r.lastGood(ctx, repo, err)
	}
	if err := config.CheckSettings(found.Content); err != nil {
		r.Record(ctx, store.Action{
			RepoID: repo.ID, Kind: "settings", Outcome: store.Skipped,
			Evidence: "ignoring part of " + config.SettingsPath + ": " + err.Error(),
		})
	}
	return settings, r.DB.SaveGoodSettings(ctx, repo.ID, file)
}

func (r Reader) lastGood(ctx context.Context, repo store.Repository, problem error) (config.Settings, error) {
	file, err := r.DB.GoodSettings(ctx, repo.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return config.Settings{}, err
	}
	settings, invalid := settingsFrom(file, repo)
	consequence := "keeping the last good settings"
	if err != nil || invalid != nil {
		settings, consequence = config.DefaultSettings(), "staying in shadow mode"
		settings.Mode = config.Shadow
	}
	r.Record(ctx, store.Action{
		RepoID: repo.ID, Kind: "settings", Outcome: store.Failed,
		Evidence: consequence + ": " + config.SettingsPath + ": " + problem.Error(),
	})
	return settings, nil
}

func settingsFrom(file store.SettingsFile, repo store.Repository) (config.Settings, error) {
	all, err := config.ParseSettings([]byte(file.Content))
	if !file.Secret || repo.Private {
		return all, err
	}
	// A private file supplies no text to a public repository. This lists what may
	// pass, so that a new key is kept back until someone has thought about it.
	return config.Settings{
		Mode: all.Mode, Comment: all.Comment, Ignore: all.Ignore, Digest: all.Digest, Model: all.Model,
		History: all.History, Rules: all.Rules, Labels: config.LabelSettings{Apply: all.Labels.Apply, Waiting: all.Labels.Waiting},
	}, err
}

// Stored returns the last valid settings that the App read for a repository.
func Stored(ctx context.Context, db *store.Store, repo store.Repository) (config.Settings, error) {
	file, err := db.GoodSettings(ctx, repo.ID)
	if errors.Is(err, store.ErrNotFound) {
		return config.DefaultSettings(), nil
	}
	if err != nil {
		return config.Settings{}, err
	}
	return settingsFrom(file, repo)
}
