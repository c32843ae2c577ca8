package ghtest

import (
	"cmp"
	"crypto/rand"
	"maps"
)

// WorkflowLogin is the author of all that is written with a workflow's token.
const WorkflowLogin = "github-actions[bot]"

// WorkflowToken returns a job's GITHUB_TOKEN, which reaches this repository alone. The
// permissions are as a workflow file lists them, such as "pull-requests": "read".
func (r *Repo) WorkflowToken(permissions map[string]string) string {
	defer r.lock()()
	granted := map[string]string{"metadata": "read", "pull_requests": permissions["pull-requests"]}
	maps.Copy(granted, permissions)
	token := "ghs_" + rand.Text()
	// The owner names the quota, which all of a repository's jobs share.
	r.s.tokens[token] = &installation{owner: r.name, workflowOf: r, accepted: registration{permissions: granted}}
	return token
}

// reaches reports whether the request's token is one for a repository.
func (c *call) reaches(repo *Repo) bool {
	return c.installation != nil && (c.installation == repo.installation || c.installation.workflowOf == repo)
}

// actor is the login under which the request writes.
func (c *call) actor() string {
	if c.installation != nil && c.installation.workflowOf != nil {
		return WorkflowLogin
	}
	return cmp.Or(c.person, BotLogin)
}
