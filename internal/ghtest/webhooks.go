package ghtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Webhook is an event as it stood when it was built. Delivering one twice is a redelivery.
type Webhook struct {
	GUID, Event, Action string
	Payload             []byte

	installationID, repoID int64
}

func (s *Server) webhook(event, action, sender string, inst *installation, payload object) Webhook {
	if action != "" {
		payload["action"] = action
	}
	if payload["installation"] == nil {
		payload["installation"] = object{"id": inst.id, "node_id": "N"}
	}
	payload["sender"] = s.userObject(sender)
	encoded, _ := json.Marshal(payload) // These types always encode.
	return Webhook{
		GUID:  fmt.Sprintf("00000000-0000-4000-8000-%012d", s.nextID()),
		Event: event, Action: action, Payload: encoded, installationID: inst.id,
	}
}

func (r *Repo) webhook(event, action, sender string, payload object) Webhook {
	payload["repository"] = r.object()
	w := r.s.webhook(event, action, sender, r.lastInstallation, payload)
	w.repoID = r.ID
	return w
}

// IssueWebhook builds an "issues" event, such as "opened". An empty sender means the issue's author.
func (r *Repo) IssueWebhook(action string, number int, sender string) Webhook {
	defer r.lock()()
	return r.issues[number-1].webhook(action, sender, object{})
}

func (i *issue) webhook(action, sender string, payload object) Webhook {
	payload["issue"] = i.object()
	if i.movedTo != nil {
		payload["changes"] = object{"new_issue": i.movedTo.object(), "new_repository": i.movedTo.repo.object()}
	}
	if i.movedFrom != nil && action == "opened" {
		payload["changes"] = object{"old_issue": i.movedFrom.object(), "old_repository": i.movedFrom.repo.object()}
	}
	return i.repo.webhook("issues", action, cmp.Or(sender, i.Author), payload)
}

// CommentWebhook builds an "issue_comment" event: "created", "edited" or
// "deleted". An empty sender means the comment's author.
func (r *Repo) CommentWebhook(action string, id int64, sender string) Webhook {
	defer r.lock()()
	return r.comments[id].webhook(action, sender)
}

func (c *comment) webhook(action, sender string) Webhook {
	return c.issue.repo.webhook("issue_comment", action, cmp.Or(sender, c.Author), object{"issue": c.issue.object(), "comment": c.object()})
}

// RepositoryWebhook builds a "repository" event, such as "renamed".
func (r *Repo) RepositoryWebhook(action string) Webhook {
	defer r.lock()()
	return r.webhook("repository", action, "admin", object{})
}

// InstallationWebhook builds an "installation" event, such as "created".
func (s *Server) InstallationWebhook(action string, installationID int64) Webhook {
	s.mu.Lock()
	defer s.mu.Unlock()
	inst := s.installationByID(installationID)
	return s.webhook("installation", action, "admin", inst, object{
		"installation": s.installationObject(inst), "repositories": objects(s.reposOf(inst), (*Repo).brief),
	})
}

// InstallationRepositoriesWebhook builds the event that says the repository was "added" or "removed".
func (r *Repo) InstallationRepositoriesWebhook(action string) Webhook {
	defer r.lock()()
	payload := object{
		"installation": r.s.installationObject(r.lastInstallation), "repository_selection": "selected",
		"repositories_added": []object{}, "repositories_removed": []object{},
	}
	payload["repositories_"+action] = []object{r.brief()}
	return r.s.webhook("installation_repositories", action, "admin", r.lastInstallation, payload)
}

func (s *Server) reposOf(inst *installation) []*Repo {
	var repos []*Repo
	for _, id := range slices.Sorted(maps.Keys(s.repos)) {
		if r := s.repos[id]; r.installation == inst && !r.deleted {
			repos = append(repos, r)
		}
	}
	return repos
}
