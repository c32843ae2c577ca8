package gh

import (
	"context"

	"github.com/google/go-github/v60/github"
)

// TokenOwner returns the person whose token the client has. It fails with
// ErrForbidden for an App's token or a workflow's.
func (c *Client) TokenOwner(ctx context.Context) (User, error) {
	var wire github.User
	err := c.get(ctx, Repo{}, "user", &wire)
	return userOf(&wire), err
}

// MayTriage reports whether the token's owner has the triage role or above. Role
// cannot tell them, since GitHub shows a person the roles only from write access up.
func (c *Client) MayTriage(ctx context.Context, repo Repo) (bool, error) {
	var wire struct {
		Permissions struct{ Triage, Push bool }
	}
	err := c.get(ctx, repo, repo.path(""), &wire)
	return wire.Permissions.Triage || wire.Permissions.Push, err
}
