package ghtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// CloseAsDuplicate presses GitHub's "Close as duplicate". The original may be in another repository.
func (r *Repo) CloseAsDuplicate(number int, actor string, original Issue) {
	defer r.lock()()
	i := r.issues[number-1]
	i.close(actor, "duplicate")
	i.DuplicateOf = original.ID
}

// RemoveGraphQLField takes a field out of the schema, as an older Enterprise Server lacks it.
func (s *Server) RemoveGraphQLField(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.removedFields = append(s.removedFields, name)
}

// graphQL answers a `nodes(ids: $ids)` query with fixed fields, whichever were selected.
func (s *Server) graphQL(c *call) {
	var request struct {
		Query     string
		Variables struct{ IDs []string }
	}
	if c.base != s.URL { // Enterprise Server has no /api/v3/graphql.
		c.notFound()
		return
	}
	if c.credential() == "" {
		c.fail(http.StatusForbidden, "API rate limit exceeded")
		return
	}
	if !s.authenticate(c) || !c.decode(&request) {
		return
	}
	c.recorder.Header().Set("X-RateLimit-Resource", "graphql")
	for _, name := range s.removedFields {
		if strings.Contains(request.Query, name) {
			c.reply(http.StatusOK, object{"errors": []object{{
				"message":    fmt.Sprintf("Field '%s' doesn't exist on type 'Issue'", name),
				"extensions": object{"code": "undefinedField", "fieldName": name},
			}}})
			return
		}
	}
	answer := object{}
	nodes := make([]object, len(request.Variables.IDs))
	for n, id := range request.Variables.IDs {
		if i := c.findNode(s, func(i *issue) bool { return i.nodeID() == id }); i != nil {
			nodes[n] = i.node(c)
		} else {
			answer["errors"] = []object{{"type": "NOT_FOUND", "message": "Could not resolve to a node"}}
		}
	}
	answer["data"] = object{"nodes": nodes}
	c.reply(http.StatusOK, answer)
}

// findNode searches the issues that the caller may read.
func (c *call) findNode(s *Server, matches func(*issue) bool) *issue {
	for _, repo := range s.repos {
		if n := slices.IndexFunc(repo.issues, matches); n >= 0 && repo.issues[n].present() && s.mayRead(c, repo) {
			return repo.issues[n]
		}
	}
	return nil
}

func (i *issue) nodeID() string { return fmt.Sprintf("I_%d", i.ID) }

func (i *issue) briefNode() object {
	return object{"number": i.Number, "repository": object{"id": fmt.Sprintf("R_%d", i.repo.ID)}}
}

func (i *issue) node(c *call) object {
	node, s := i.briefNode(), i.repo.s
	node["duplicateOf"] = nil
	if original := c.findNode(s, func(other *issue) bool { return other.ID == i.DuplicateOf }); original != nil {
		node["duplicateOf"] = original.briefNode()
	}
	// GraphQL gives a bot's login without the suffix.
	actor := object{"__typename": s.userObject(i.ClosedBy)["type"], "login": strings.TrimSuffix(i.ClosedBy, "[bot]")}
	node["timelineItems"] = object{"nodes": []object{{"actor": actor}}}
	return node
}
