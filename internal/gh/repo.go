package gh

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/tftriage/tftriage/internal/ghdata"
)

// Repo names a repository. With its ID, a call reaches that repository even if
// another has taken its name.
type Repo struct {
	ID int64
	// FullName is OWNER/NAME.
	FullName string
}

// ParseRepo checks a name that a person typed.
func ParseRepo(name string) (Repo, error) {
	if !ghdata.IsFullName(name) {
		return Repo{}, fmt.Errorf("%q is not a repository's OWNER/NAME", name)
	}
	return Repo{FullName: name}, nil
}

// path prefers the ID, so that no write reaches a repository that took the name.
// GitHub's page links and redirects use this form, but its OpenAPI description
// omits it: Client.do falls back to the name on a server that lacks it.
func (r Repo) path(format string, args ...any) string {
	if r.ID != 0 {
		return fmt.Sprintf("repositories/%d", r.ID) + fmt.Sprintf(format, args...)
	}
	owner, name, _ := strings.Cut(r.FullName, "/")
	return "repos/" + url.PathEscape(owner) + "/" + url.PathEscape(name) + fmt.Sprintf(format, args...)
}

// Repository is what GitHub says of a repository now.
type Repository struct {
	ID       int64  `json:"id"`
	FullName string `json:"full_name"`
	// Private is also true of an enterprise's internal repositories.
	Private       bool   `json:"private"`
	Archived      bool   `json:"archived"`
	DefaultBranch string `json:"default_branch"`
	CloneURL      string `json:"clone_url"`
	HTMLURL       string `json:"html_url"`
}

// Repo names the repository for other calls.
func (r Repository) Repo() Repo { return Repo{ID: r.ID, FullName: r.FullName} }

// Repository reads a repository, which may be a public one outside the installation.
func (c *Client) Repository(ctx context.Context, repo Repo) (Repository, error) {
	var found Repository
	if err := c.get(ctx, repo, repo.path(""), &found); err != nil {
		return Repository{}, err
	}
	return found, nil
}
