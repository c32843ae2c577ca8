package ghtest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
)

// call is a request being answered. Handlers run under the Server's lock, and
// leave their result to be encoded outside it.
type call struct {
	*http.Request
	body []byte
	// base is the API URL by which the request came.
	base string
	// installation is nil unless the request has an installation token.
	installation *installation
	// person is empty unless the request has a token from TokenOf.
	person string
	repo   *Repo

	recorder *httptest.ResponseRecorder
	result   any
}

type callKey struct{}

// DisableIDRoutes makes /repositories/{id} answer 404, as a server without that
// undocumented route would. Links and redirects then use the repository's name.
func (s *Server) DisableIDRoutes() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noIDRoutes = true
}

func (s *Server) dispatch(c *call) {
	if s.noIDRoutes && strings.HasPrefix(c.URL.Path, "/repositories/") {
		c.notFound()
		return
	}
	s.routes.ServeHTTP(c.recorder, c.WithContext(context.WithValue(c.Context(), callKey{}, c)))
}

func (s *Server) handle(pattern string, handler func(*call)) {
	s.routes.HandleFunc(pattern, func(_ http.ResponseWriter, r *http.Request) {
		c := r.Context().Value(callKey{}).(*call)
		c.Request = r
		handler(c)
	})
}

// handleRepo serves a pattern such as "GET /issues" under a repository's name
// and under its id, where GitHub's links and redirects point.
func (s *Server) handleRepo(pattern string, handler func(*call)) {
	method, path, _ := strings.Cut(pattern, " ")
	serve := func(c *call) {
		if s.authenticate(c) && s.findRepo(c) && c.permitted(permissionFor(path)) {
			handler(c)
		}
	}
	s.handle(method+" /repos/{owner}/{repo}"+path, serve)
	s.handle(method+" /repositories/{repository}"+path, serve)
}

func (s *Server) findRepo(c *call) bool {
	id := c.number("repository")
	c.repo = cmp.Or(s.repos[id], s.names[strings.ToLower(c.repoName())])
	switch {
	case c.repo == nil || !s.mayRead(c, c.repo):
		return c.notFound()
	case id == 0 && !strings.EqualFold(c.repoName(), c.repo.name):
		c.redirect(c.canonicalURL(), c.URL.RawQuery)
		return false
	}
	return true
}

// permissionFor names the permission that a path below a repository needs.
func permissionFor(path string) string {
	section, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return cmp.Or(map[string]string{"issues": "issues", "contents": "contents", "pulls": "pull_requests"}[section], "metadata")
}

// permitted holds an installation to the permissions that its account accepted.
func (c *call) permitted(permission string) bool {
	level := ""
	if c.reaches(c.repo) {
		level = c.installation.accepted.permissions[permission]
	}
	switch reads := c.Method == http.MethodGet; {
	case reads && (level != "" || !c.repo.private || c.installation == nil):
		return true
	case level != "write" && !c.personMayWrite():
		return c.fail(http.StatusForbidden, "Resource not accessible by integration")
	case c.repo.archived:
		return c.fail(http.StatusForbidden, "Repository was archived so is read-only.")
	}
	return true
}

func (c *call) repoName() string { return c.PathValue("owner") + "/" + c.PathValue("repo") }

// canonicalPath is how links and redirects address the repository.
func (r *Repo) canonicalPath() string {
	if r.s.noIDRoutes {
		return "/repos/" + r.name
	}
	return fmt.Sprintf("/repositories/%d", r.ID)
}

// canonicalURL is the request's URL without its query, under the repository's canonicalPath.
func (c *call) canonicalURL() string {
	path := c.URL.EscapedPath()
	if c.repo != nil && strings.HasPrefix(path, "/repos/") {
		rest := strings.Split(path, "/")[4:]
		path = strings.Join(append([]string{c.repo.canonicalPath()}, rest...), "/")
	}
	return c.base + path
}

// redirect keeps a write's method, as GitHub does.
func (c *call) redirect(location, query string) {
	if query != "" {
		location += "?" + query
	}
	c.recorder.Header().Set("Location", location)
	status := http.StatusTemporaryRedirect
	if c.Method == http.MethodGet {
		status = http.StatusMovedPermanently
	}
	c.fail(status, "Moved Permanently")
}

func (c *call) number(name string) int64 {
	n, _ := strconv.ParseInt(c.PathValue(name), 10, 64)
	return n
}

func (c *call) decode(v any) bool {
	return json.Unmarshal(c.body, v) == nil || c.fail(http.StatusBadRequest, "Problems parsing JSON")
}

func (c *call) reply(status int, result any) {
	c.recorder.Header().Set("X-GitHub-Media-Type", "github.v3; format=json")
	c.recorder.Code, c.result = status, result
}

// fail returns false, for the checks that end with it.
func (c *call) fail(status int, message string) bool {
	c.reply(status, object{"message": message, "documentation_url": "https://docs.github.com/rest"})
	return false
}

func (c *call) notFound() bool { return c.fail(http.StatusNotFound, "Not Found") }

func (c *call) invalid() bool { return c.fail(http.StatusUnprocessableEntity, "Validation Failed") }
