package ghtest

import (
	"cmp"
	"net/http"
)

// coarsePermission is how GitHub's "permission" field blurs the roles.
var coarsePermission = map[string]string{"admin": "admin", "maintain": "write", "write": "write", "none": "none"}

// SetRole gives a person a role: "admin", "maintain", "write", "triage", "read",
// or any other name for a custom role built on read. Strangers have read on a
// public repository.
func (r *Repo) SetRole(login, role string) {
	defer r.lock()()
	r.roles[login] = role
}

func getRole(c *call) {
	login, stranger := c.PathValue("login"), "read"
	if c.repo.private {
		stranger = "none"
	}
	role := cmp.Or(c.repo.roles[login], stranger)
	user := c.repo.s.userObject(login)
	user["role_name"] = role
	c.reply(http.StatusOK, object{"permission": cmp.Or(coarsePermission[role], "read"), "role_name": role, "user": user})
}
