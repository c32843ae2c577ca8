package ghtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// installation is the App's installation on one account.
type installation struct {
	id                 int64
	owner              string
	accepted           registration
	suspended, removed bool
	// workflowOf is set, in place of an account, for the token of a repository's job.
	workflowOf *Repo
}

func (s *Server) installationByID(id int64) *installation {
	if i := slices.IndexFunc(s.installations, func(inst *installation) bool { return inst.id == id }); i >= 0 {
		return s.installations[i]
	}
	return nil
}

// install returns the installation on a repository's owner, made if need be.
func (s *Server) install(fullName string) *installation {
	owner, _, _ := strings.Cut(fullName, "/")
	for _, inst := range s.installations {
		if inst.owner == owner && !inst.removed {
			return inst
		}
	}
	inst := &installation{id: s.nextID(), owner: owner, accepted: s.registration}
	s.installations = append(s.installations, inst)
	return inst
}

// Suspend suspends an installation, or lifts that.
func (s *Server) Suspend(installationID int64, suspended bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.installationByID(installationID).suspended = suspended
}

// Uninstall removes an installation.
func (s *Server) Uninstall(installationID int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.installationByID(installationID).removed = true
}

func (s *Server) installationObject(inst *installation) object {
	url := fmt.Sprintf("%s/app/installations/%d", s.URL, inst.id)
	result := object{
		"id": inst.id, "app_id": AppID, "app_slug": Slug, "account": s.userObject(inst.owner).with(inst.owner, "name slug").with(epoch, "created_at updated_at"),
		"target_id": userID(inst.owner), "target_type": "Organization", "repository_selection": "selected",
		"access_tokens_url": url + "/access_tokens", "html_url": url, "repositories_url": s.URL + "/installation/repositories",
		"permissions": inst.accepted.permissions, "events": inst.accepted.events, "single_file_name": nil,
		"created_at": epoch, "updated_at": epoch, "suspended_by": nil, "suspended_at": nil,
	}
	if inst.suspended {
		result["suspended_at"], result["suspended_by"] = now(), s.userObject(inst.owner)
	}
	return result
}

func (s *Server) listInstallations(c *call) {
	present := slices.DeleteFunc(slices.Clone(s.installations), func(inst *installation) bool { return inst.removed })
	replyPage(c, present, s.installationObject)
}

func (s *Server) getRepoInstallation(c *call) {
	id := c.number("repository")
	c.repo = cmp.Or(s.repos[id], s.names[strings.ToLower(c.repoName())])
	switch {
	case c.repo == nil || c.repo.deleted || c.repo.installation == nil || c.repo.installation.removed:
		c.notFound()
	case id == 0 && !strings.EqualFold(c.repoName(), c.repo.name):
		c.redirect(c.canonicalURL(), "")
	default:
		c.reply(http.StatusOK, s.installationObject(c.repo.installation))
	}
}

func (s *Server) listInstallationRepos(c *call) {
	if !s.authenticate(c) {
		return
	}
	if c.installation == nil {
		c.fail(http.StatusForbidden, "You must authenticate with an installation access token")
		return
	}
	repos := s.reposOf(c.installation)
	c.reply(http.StatusOK, object{"total_count": len(repos), "repositories": objects(numberedPage(c, repos), (*Repo).object)})
}
