package ghtest

import "net/http"

type registration struct {
	permissions map[string]string
	events      []string
}

func defaultRegistration() registration {
	return registration{
		permissions: map[string]string{"issues": "write", "contents": "read", "pull_requests": "read", "metadata": "read"},
		events:      []string{"issues", "issue_comment", "label", "pull_request", "push", "release", "repository"},
	}
}

// SetRegistration replaces the permissions and events of the App. Existing
// installations keep what they accepted.
func (s *Server) SetRegistration(permissions map[string]string, events []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.registration = registration{permissions: permissions, events: append([]string{}, events...)}
}

func (s *Server) getApp(c *call) { c.reply(http.StatusOK, s.appObject()) }

func (s *Server) appObject() object {
	return object{
		"id": AppID, "node_id": "A", "slug": Slug, "name": Slug, "description": nil,
		"owner": s.userObject("acme"), "external_url": s.URL, "html_url": s.URL + "/apps/" + Slug,
		"created_at": epoch, "updated_at": epoch,
		"permissions": s.registration.permissions, "events": s.registration.events,
	}
}
