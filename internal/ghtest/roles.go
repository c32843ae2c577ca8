package ghtest

import (
	"cmp"
	"net/http"
	"slices"
)

// coarsePermission maps a role to GitHub's older "permission" field, which merges some.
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

// roleOf returns a person's role, and the one of GitHub's that it is or is built on.
func (r *Repo) roleOf(login string) (role, base string) {
	stranger := "read"
	if r.private {
		stranger = "none"
	}
	role = cmp.Or(r.roles[login], stranger)
	return role, cmp.Or(r.baseRoles[role], role)
}

func (r *Repo) permissionsOf(login string) object {
	role, base := r.roleOf(login)
	rank := slices.Index([]string{"triage", "write", "maintain", "admin"}, base)
	return object{"pull": role != "none", "triage": rank >= 0, "push": rank >= 1, "maintain": rank >= 2, "admin": rank >= 3}
}

func getRole(c *call) {
	login := c.PathValue("login")
	role, base := c.repo.roleOf(login)
	user := c.repo.s.userObject(login)
	user["role_name"], user["permissions"] = role, c.repo.permissionsOf(login)
	c.reply(http.StatusOK, object{"permission": cmp.Or(coarsePermission[base], "read"), "role_name": role, "user": user})
}
