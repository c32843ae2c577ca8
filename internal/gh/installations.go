package gh

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"
)

// Installation is the App's installation on one account.
type Installation struct {
	ID      int64   `json:"id"`
	Account Account `json:"account"`
	HTMLURL string  `json:"html_url"`
	// Permissions and Events are those that the account has accepted.
	Permissions map[string]string `json:"permissions"`
	Events      []string          `json:"events"`
	// SuspendedAt is zero unless it is suspended.
	SuspendedAt time.Time `json:"suspended_at"`
}

// Installations lists the App's installations.
func (a *App) Installations(ctx context.Context) ([]Installation, error) {
	return all(ctx, a.client, Repo{}, "app/installations?per_page=100", same[Installation])
}

// InstallationOf finds the installation that has a repository now, which changes
// with a transfer. It fails with ErrNotFound if none has.
func (a *App) InstallationOf(ctx context.Context, repo Repo) (Installation, error) {
	installation, err := a.installationAt(ctx, repo)
	if errors.Is(err, ErrNotFound) && repo.ID != 0 {
		// The server may lack the ID routes. The App itself cannot read a repository,
		// so the installation that has the name checks the ID.
		if installation, err = a.installationAt(ctx, Repo{FullName: repo.FullName}); err == nil {
			_, err = a.Installation(installation.ID).currentName(ctx, repo)
		}
	}
	if errors.Is(err, ErrNotFound) {
		return Installation{}, a.confirmApp(ctx, err)
	}
	return installation, err
}

func (a *App) installationAt(ctx context.Context, repo Repo) (Installation, error) {
	var installation Installation
	_, err := a.client.call(ctx, request{method: http.MethodGet, repo: repo, path: repo.path("/installation")}, &installation)
	return installation, err
}

// Repositories lists the repositories of the client's installation.
func (c *Client) Repositories(ctx context.Context) ([]Repository, error) {
	return collect("installation/repositories?per_page=100", math.MaxInt, func(path string) (Page[Repository], error) {
		var wire struct{ Repositories []Repository }
		header, err := c.do(ctx, request{method: http.MethodGet, path: path}, &wire)
		return Page[Repository]{Items: wire.Repositories, Next: nextOf(header)}, err
	})
}

// GitToken returns a new token, good for an hour, that can only read one
// repository's contents. Git sends it as the password of "x-access-token".
func (a *App) GitToken(ctx context.Context, installation, repoID int64) (string, error) {
	var wire struct{ Token string }
	_, err := a.client.do(ctx, request{
		method: http.MethodPost, path: fmt.Sprintf("app/installations/%d/access_tokens", installation),
		body: struct {
			Repositories []int64           `json:"repository_ids"`
			Permissions  map[string]string `json:"permissions"`
		}{[]int64{repoID}, map[string]string{"contents": "read"}},
	}, &wire)
	return wire.Token, err
}
