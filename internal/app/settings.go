package app

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/webhook"
)

// settingsLifetime bounds the harm of a missed push event. It also covers a .github
// repository on which the App is not installed, which sends none.
const settingsLifetime = time.Minute

// settingsCache gives each repository's settings, and reads them again after a push.
type settingsCache struct {
	app     *App
	loading keyedMutex

	mu     sync.Mutex
	byRepo map[int64]cachedSettings
}

type cachedSettings struct {
	config.Settings
	revision int64
	readAt   time.Time
}

func newSettingsCache(a *App) *settingsCache {
	return &settingsCache{app: a, byRepo: map[int64]cachedSettings{}}
}

func (c *settingsCache) unit() unit {
	return unit{event: func(ctx context.Context, tx *store.Tx, repo store.Repository, event webhook.Event) error {
		pushed := event.Name == "push" && event.Ref == "refs/heads/"+repo.DefaultBranch
		switch {
		case strings.EqualFold(repo.Name, gh.OwnerDefaults) && (pushed || event.Name == "repository"):
			return tx.ExpireOwnerSettings(ctx, repo.Owner)
		case pushed:
			return tx.ExpireSettings(ctx, repo.ID)
		}
		return nil
	}}
}

// of returns a repository's settings. A broken file is no error: it gives the last
// good settings, or shadow mode.
func (c *settingsCache) of(ctx context.Context, repo store.Repository) (config.Settings, error) {
	return c.readSince(ctx, repo, time.Now().Add(-settingsLifetime))
}

// readSince is of, for settings that were read from GitHub no earlier than a time.
func (c *settingsCache) readSince(ctx context.Context, repo store.Repository, since time.Time) (config.Settings, error) {
	unlock, err := c.loading.lock(ctx, repo.ID)
	if err != nil {
		return config.Settings{}, err
	}
	defer unlock()
	c.mu.Lock()
	cached := c.byRepo[repo.ID]
	c.mu.Unlock()
	if cached.revision >= repo.SettingsRevision && cached.readAt.After(since) && cached.readAt.After(repo.InstalledAt) {
		return cached.Settings, nil
	}

	readAt := time.Now()
	settings, err := c.load(ctx, repo)
	if err != nil {
		return config.Settings{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byRepo[repo.ID] = cachedSettings{Settings: settings, revision: repo.SettingsRevision, readAt: readAt}
	return settings, nil
}

func (c *settingsCache) load(ctx context.Context, repo store.Repository) (config.Settings, error) {
	client, remote := c.app.client(repo)
	found, err := client.SettingsFile(ctx, remote)
	switch {
	case errors.Is(err, gh.ErrNotFound):
		return config.DefaultSettings(), c.app.store.DropGoodSettings(ctx, repo.ID)
	case errors.Is(err, gh.ErrInvalid), errors.Is(err, gh.ErrMisnamed), errors.Is(err, gh.ErrForbidden) && !gh.Classify(err).Retry:
		return c.lastGood(ctx, repo, err)
	case err != nil:
		return config.Settings{}, err
	}
	file := store.SettingsFile{Content: string(found.Content), Secret: found.PrivateDefaults}
	settings, err := settingsFrom(file, repo)
	if err != nil {
		return c.lastGood(ctx, repo, err)
	}
	if err := config.CheckSettings(found.Content); err != nil {
		c.app.record(ctx, store.Action{
			RepoID: repo.ID, Kind: "settings", Outcome: store.Skipped,
			Evidence: "ignoring part of " + config.SettingsPath + ": " + err.Error(),
		})
	}
	return settings, c.app.store.SaveGoodSettings(ctx, repo.ID, file)
}

func (c *settingsCache) lastGood(ctx context.Context, repo store.Repository, problem error) (config.Settings, error) {
	file, err := c.app.store.GoodSettings(ctx, repo.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return config.Settings{}, err
	}
	settings, invalid := settingsFrom(file, repo)
	consequence := "keeping the last good settings"
	if err != nil || invalid != nil {
		settings, consequence = config.DefaultSettings(), "staying in shadow mode"
		settings.Mode = config.Shadow
	}
	c.app.record(ctx, store.Action{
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

// StoredSettings returns the last valid settings that the App read for a repository.
func StoredSettings(ctx context.Context, db *store.Store, repo store.Repository) (config.Settings, error) {
	file, err := db.GoodSettings(ctx, repo.ID)
	if errors.Is(err, store.ErrNotFound) {
		return config.DefaultSettings(), nil
	}
	if err != nil {
		return config.Settings{}, err
	}
	return settingsFrom(file, repo)
}
