package ghtest

import (
	"cmp"
	"net/http"
	"slices"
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

// SetCustomRole gives a person a custom role that is built on one of GitHub's.
func (r *Repo) SetCustomRole(login, name, base string) {
	defer r.lock()()
	r.roles[login], r.baseRoles[name] = name, base
}

func getRole(c *call) {
	login, stranger := c.PathValue("login"), "read"
	if c.repo.private {
		stranger = "none"
	}
	role := cmp.Or(c.repo.roles[login], stranger)
	user := c.repo.s.userObject(login)
	base := cmp.Or(c.repo.baseRoles[role], role)
	rank := slices.Index([]string{"triage", "write", "maintain", "admin"}, base)
	user["role_name"] = role
	user["permissions"] = object{"pull": role != "none", "triage": rank >= 0, "push": rank >= 1, "maintain": rank >= 2, "admin": rank >= 3}
	c.reply(http.StatusOK, object{"permission": cmp.Or(coarsePermission[base], "read"), "role_name": role, "user": user})
}
