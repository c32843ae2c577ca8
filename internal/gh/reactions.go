package gh

import (
	"context"
	"net/http"

	"github.com/google/go-github/v60/github"
)

// React adds a reaction such as "+1" or "confused" to a comment. Repeating it changes nothing.
func (c *Client) React(ctx context.Context, repo Repo, commentID int64, content string) error {
	return c.write(ctx, request{
		method: http.MethodPost, repo: repo, path: repo.path("/issues/comments/%d/reactions", commentID),
		body: github.Reaction{Content: &content},
	}, nil)
}
