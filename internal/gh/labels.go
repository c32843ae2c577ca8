package gh

import (
	"context"
	"net/http"
	"net/url"

	"github.com/google/go-github/v60/github"
)

// Labels lists the names of a repository's labels.
func (c *Client) Labels(ctx context.Context, repo Repo) ([]string, error) {
	return all(ctx, c, repo, repo.path("/labels?per_page=100"), (*github.Label).GetName)
}

// AddLabels adds to an issue's labels. GitHub creates a label that does not
// exist, so check the names against Labels first.
func (c *Client) AddLabels(ctx context.Context, repo Repo, number int, names []string) error {
	if len(names) == 0 {
		return nil
	}
	return c.write(ctx, request{
		method: http.MethodPost, repo: repo, path: repo.path("/issues/%d/labels", number),
		body: struct {
			Labels []string `json:"labels"`
		}{names},
	}, nil)
}

// RemoveLabel takes a label off an issue, and succeeds too if it is not there.
func (c *Client) RemoveLabel(ctx context.Context, repo Repo, number int, name string) error {
	if name == "" || name == "." || name == ".." {
		// In a URL path, these names would address all of the labels, or the issue itself.
		return &Error{op: "remove label " + name, cause: ErrInvalid}
	}
	return absent(c.write(ctx, request{
		method: http.MethodDelete, repo: repo,
		path: repo.path("/issues/%d/labels/%s", number, url.PathEscape(name)),
	}, nil))
}
