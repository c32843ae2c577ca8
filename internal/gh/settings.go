package gh

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/url"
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

// SettingsFile reads a repository's own settings, or else its owner's. It fails with
// ErrNotFound if neither has any, with ErrInvalid if it is no file of at most 1 MB,
// and with ErrMisnamed.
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
	content, err := c.file(ctx, repo, config.SettingsPath)
	if errors.Is(err, ErrNotFound) {
		_, err = c.file(ctx, repo, misnamedSettings)
		err = cmp.Or(err, ErrMisnamed)
	}
	return SettingsFile{Content: content, Source: repo.FullName}, err
}

// file reads a file from the default branch. It fails with ErrNotFound if there
// is none, and with ErrInvalid for a directory or a file of over 1 MB.
func (c *Client) file(ctx context.Context, repo Repo, path string) ([]byte, error) {
	address := repo.path("/contents/%s", (&url.URL{Path: path}).EscapedPath())
	var raw json.RawMessage // A directory is an array.
	if err := c.get(ctx, repo, address, &raw); err != nil {
		return nil, err
	}
	var file struct{ Type, Encoding, Content string }
	if json.Unmarshal(raw, &file) == nil && file.Type == "file" && file.Encoding == "base64" {
		if content, err := base64.StdEncoding.DecodeString(file.Content); err == nil {
			return content, nil
		}
	}
	return nil, &Error{op: "GET " + address, message: "not a file of at most 1 MB", cause: ErrInvalid}
}
