package gh

import (
	"context"
	"net/url"
)

// Role is what a person may do in a repository. The zero value is nothing.
type Role struct {
	// Name is "admin", "maintain", "write", "triage", "read", or a custom role's.
	Name string
	// Triage reports the triage role or above, or a custom role built on one.
	Triage bool
}

// Role looks up a person's role.
func (c *Client) Role(ctx context.Context, repo Repo, login string) (Role, error) {
	var wire struct {
		// Permission calls triage "read" and maintain "write".
		Permission string `json:"permission"`
		Name       string `json:"role_name"`
		User       struct {
			Permissions struct {
				Triage bool `json:"triage"`
			} `json:"permissions"`
		} `json:"user"`
	}
	if err := c.get(ctx, repo, repo.path("/collaborators/%s/permission", url.PathEscape(login)), &wire); err != nil {
		return Role{}, absent(err)
	}
	writes := wire.Permission == "write" || wire.Permission == "admin"
	return Role{Name: wire.Name, Triage: writes || wire.Name == "triage" || wire.User.Permissions.Triage}, nil
}
