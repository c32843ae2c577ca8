package gh

import (
	"context"
	"net/http"

	"github.com/google/go-github/v60/github"
)

// Reasons for closing an issue, as in Issue.StateReason.
const (
	Completed  = "completed"
	NotPlanned = "not_planned"
	// Duplicate is the reason that CloseAsDuplicate gives.
	Duplicate = "duplicate"
)

// Close closes an issue as Completed or NotPlanned. GitHub leaves the reason of a closed issue as it is.
func (c *Client) Close(ctx context.Context, repo Repo, number int, reason string) error {
	return c.write(ctx, request{
		method: http.MethodPatch, repo: repo, path: repo.path("/issues/%d", number),
		body: github.IssueRequest{State: new("closed"), StateReason: &reason},
	}, nil)
}
