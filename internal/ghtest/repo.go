package ghtest

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
)

// Repo is a repository, with methods by which a test acts as its users.
type Repo struct {
	ID int64

	s    *Server
	name string
	// installation is nil once the repository is taken out of it; lastInstallation never is.
	installation, lastInstallation *installation
	private, archived, deleted     bool
	issues                         []*issue // by number, from 1
	comments                       map[int64]*comment
	events                         []*event // oldest first
	labels                         []string
	roles, baseRoles, files        map[string]string
	cloneURL                       string
}

// AddRepo makes a public repository, OWNER/NAME, with the App installed. An
// owner's repositories share one installation.
func (s *Server) AddRepo(fullName string) *Repo {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &Repo{ID: s.nextID(), s: s, comments: map[int64]*comment{}, roles: map[string]string{}, baseRoles: map[string]string{}, files: map[string]string{}}
	s.repos[r.ID] = r
	r.rename(fullName)
	return r
}

// lock is for `defer r.lock()()`.
func (r *Repo) lock() (unlock func()) {
	r.s.mu.Lock()
	return r.s.mu.Unlock
}

// FullName is the present OWNER/NAME.
func (r *Repo) FullName() string {
	defer r.lock()()
	return r.name
}

// InstallationID is that of the installation which has the repository, or last had it.
func (r *Repo) InstallationID() int64 {
	defer r.lock()()
	return r.lastInstallation.id
}

// Rename renames the repository, or transfers it to another owner's
// installation. The old name redirects.
func (r *Repo) Rename(fullName string) {
	defer r.lock()()
	r.rename(fullName)
}

func (r *Repo) rename(fullName string) {
	r.name, r.s.names[strings.ToLower(fullName)] = fullName, r
	r.installation = r.s.install(fullName)
	r.lastInstallation = r.installation
}

// SetInstalled takes the repository out of its owner's installation, or puts it
// back, into a new one after Uninstall.
func (r *Repo) SetInstalled(installed bool) {
	defer r.lock()()
	if r.installation = nil; installed {
		r.rename(r.name)
	}
}

// SetPrivate changes who may read the repository.
func (r *Repo) SetPrivate(private bool) {
	defer r.lock()()
	r.private = private
}

// SetArchived makes the repository refuse writes, or accept them again.
func (r *Repo) SetArchived(archived bool) {
	defer r.lock()()
	r.archived = archived
}

// SetCloneURL says where git finds the repository. The Server itself serves no git.
func (r *Repo) SetCloneURL(url string) {
	defer r.lock()()
	r.cloneURL = url
}

// Delete deletes the repository.
func (r *Repo) Delete() {
	defer r.lock()()
	r.deleted = true
}

func (r *Repo) apiURL(format string, args ...any) string {
	return r.s.URL + "/repos/" + r.name + fmt.Sprintf(format, args...)
}

func (r *Repo) webURL(format string, args ...any) string {
	return r.s.URL + "/" + r.name + fmt.Sprintf(format, args...)
}

func getRepo(c *call) {
	repo := c.repo.object()
	if c.person != "" {
		repo["permissions"] = c.repo.permissionsOf(c.person)
	}
	c.reply(http.StatusOK, repo)
}

// brief is how installation events name a repository.
func (r *Repo) brief() object {
	_, name, _ := strings.Cut(r.name, "/")
	return object{"id": r.ID, "node_id": "R", "name": name, "full_name": r.name, "private": r.private}
}

func (r *Repo) object() object {
	owner, _, _ := strings.Cut(r.name, "/")
	o := r.brief().withLinks(r.apiURL(""), `archive assignees blobs branches collaborators comments commits compare contents
		contributors deployments downloads events forks git git_commits git_refs git_tags hooks issue_comment issue_events
		issues keys labels languages merges milestones notifications pulls releases ssh stargazers statuses subscribers
		subscription svn tags teams trees`)
	o.with(nil, "description homepage language license mirror_url").
		with(false, "fork disabled has_downloads has_projects has_wiki has_pages has_discussions").
		with(0, "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count network_count subscribers_count").
		with(epoch, "created_at updated_at pushed_at")
	o["owner"], o["archived"], o["default_branch"], o["has_issues"] = r.s.userObject(owner), r.archived, "main", true
	o["url"], o["html_url"], o["clone_url"] = r.apiURL(""), r.webURL(""), cmp.Or(r.cloneURL, r.webURL(".git"))
	return o
}
