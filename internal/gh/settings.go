package gh

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/tftriage/tftriage/config"
)

// OwnerDefaults is the name of the repository that holds an account's fallback settings.
const OwnerDefaults = ".github"

var misnamedSettings = strings.TrimSuffix(config.SettingsPath, ".yml") + ".yaml"

// ErrMisnamed is a settings file under the name that people often give it by mistake.
// Passing over it would make the bot louder than its author may have asked for.
var ErrMisnamed = errors.New("missing, and " + misnamedSettings + " is not read: rename it")

// SettingsFile is the file that applies to a repository.
type SettingsFile struct {
	Content []byte
	// Source is the OWNER/NAME of the repository that holds it. It is set with an error too.
	Source string
	// PrivateDefaults reports that it is the owner's, from a repository that is not public.
	PrivateDefaults bool
}

// SettingsFile reads a repository's own settings, or else its owner's. It fails as
// File does, or with ErrMisnamed.
func (c *Client) SettingsFile(ctx context.Context, repo Repo) (SettingsFile, error) {
	file, err := c.settingsIn(ctx, repo)
	if !errors.Is(err, ErrNotFound) {
		return file, err
	}
	owner, _, _ := strings.Cut(repo.FullName, "/")
	defaults := Repo{FullName: owner + "/" + OwnerDefaults}
	if file, err = c.settingsIn(ctx, defaults); err != nil {
		return file, err
	}
	source, err := c.Repository(ctx, defaults)
	file.PrivateDefaults = source.Private || err != nil
	return file, absent(err)
}

func (c *Client) settingsIn(ctx context.Context, repo Repo) (SettingsFile, error) {
	content, err := c.File(ctx, repo, config.SettingsPath)
	if errors.Is(err, ErrNotFound) {
		_, err = c.File(ctx, repo, misnamedSettings)
		err = cmp.Or(err, ErrMisnamed)
	}
	return SettingsFile{Content: content, Source: repo.FullName}, err
}
