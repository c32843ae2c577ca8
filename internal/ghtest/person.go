package ghtest

import (
	"net/http"
	"strings"
)

// TokenOf returns a person's token. It reads as Token does, comments under their
// name, and makes other changes where SetRole gave them triage or above.
func (s *Server) TokenOf(login string) string { return s.Token + "." + login }

// personOf returns the login in a token from TokenOf, or nothing.
func (s *Server) personOf(token string) string {
	if login, ok := strings.CutPrefix(token, s.Token+"."); ok {
		return login
	}
	return ""
}

func (s *Server) getTokenOwner(c *call) {
	switch {
	case !s.authenticate(c):
	case c.person == "":
		c.fail(http.StatusForbidden, "Resource not accessible by integration")
	default:
		c.reply(http.StatusOK, s.userObject(c.person).
			with(nil, "name company blog location email hireable bio").
			with(0, "public_repos public_gists followers following").
			with(epoch, "created_at updated_at").with("public", "user_view_type"))
	}
}

// personMayWrite lets anyone comment.
func (c *call) personMayWrite() bool {
	return c.person != "" && (strings.HasSuffix(c.URL.Path, "/comments") || c.repo.permissionsOf(c.person)["triage"] == true)
}
