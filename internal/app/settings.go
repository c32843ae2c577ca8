package app

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reposettings"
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
	client, _ := c.app.client(repo)
	settings, err := reposettings.Reader{DB: c.app.store, Client: client, Record: c.app.record}.Read(ctx, repo)
	if err != nil {
		return config.Settings{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byRepo[repo.ID] = cachedSettings{Settings: settings, revision: repo.SettingsRevision, readAt: readAt}
	return settings, nil
}
