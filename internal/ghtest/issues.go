package ghtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// Issue is an issue's state. Zero fields get plain defaults.
type Issue struct {
	// The Server sets Number and ID.
	Number      int
	ID          int64
	Title, Body string
	// Author is a login. One that ends in "[bot]" is a bot's.
	Author      string
	Association string
	Labels      []string
	// Type is the name of the issue's type.
	Type        string
	Locked      bool
	PullRequest bool
	CreatedAt   time.Time
	UpdatedAt   time.Time
	// ClosedAt is zero for an open issue.
	ClosedAt    time.Time
	ClosedBy    string
	StateReason string
	// DuplicateOf is the original's ID, for an issue that was closed as a duplicate.
	DuplicateOf int64
}

type issue struct {
	Issue
	repo               *Repo
	comments           []*comment
	deleted            bool
	movedTo, movedFrom *issue
	pull               *Pull
}

func (i *issue) present() bool { return !i.deleted && i.movedTo == nil }

func (i *issue) state() string {
	if i.ClosedAt.IsZero() {
		return "open"
	}
	return "closed"
}

func (i *issue) webURL() string {
	if i.PullRequest {
		return i.repo.webURL("/pull/%d", i.Number)
	}
	return i.repo.webURL("/issues/%d", i.Number)
}

// AddIssue opens an issue and returns its number.
func (r *Repo) AddIssue(state Issue) int {
	defer r.lock()()
	return r.addIssue(state).Number
}

func (r *Repo) addIssue(state Issue) *issue {
	state.Number, state.ID = len(r.issues)+1, r.s.nextID()
	state.Author = cmp.Or(state.Author, "reporter")
	state.CreatedAt = cmp.Or(state.CreatedAt, now())
	state.Labels = slices.Clone(state.Labels)
	i := &issue{Issue: state, repo: r}
	r.issues = append(r.issues, i)
	i.touch(cmp.Or(state.UpdatedAt, state.ClosedAt, state.CreatedAt))
	return i
}

func (i *issue) touch(at time.Time) {
	if at = at.UTC().Truncate(time.Second); at.After(i.UpdatedAt) {
		i.UpdatedAt = at
	}
}

// Issue returns an issue's present state.
func (r *Repo) Issue(number int) Issue {
	defer r.lock()()
	state := r.issues[number-1].Issue
	state.Labels = slices.Clone(state.Labels)
	return state
}

// IssueCount is the highest number given out.
func (r *Repo) IssueCount() int {
	defer r.lock()()
	return len(r.issues)
}

// EditIssue changes an issue's state. The function must not use the Server.
func (r *Repo) EditIssue(number int, edit func(*Issue)) {
	defer r.lock()()
	i := r.issues[number-1]
	edit(&i.Issue)
	i.touch(now())
}

// DeleteIssue makes an issue answer 410.
func (r *Repo) DeleteIssue(number int) {
	defer r.lock()()
	r.issues[number-1].deleted = true
}

// TransferIssue moves an issue with its comments, and returns its new number.
func (r *Repo) TransferIssue(number int, to *Repo) int {
	defer r.lock()()
	old := r.issues[number-1]
	old.movedTo = to.addIssue(old.Issue)
	old.movedTo.movedFrom = old
	old.movedTo.addEvent(Event{Kind: "transferred"})
	old.movedTo.touch(now())
	for _, c := range old.comments {
		old.movedTo.addComment(c.Comment)
	}
	return old.movedTo.Number
}

// findIssue answers for an issue that is not there, and then returns nil.
func (c *call) findIssue() *issue {
	number := int(c.number("number"))
	if number < 1 || number > len(c.repo.issues) {
		c.notFound()
		return nil
	}
	switch i := c.repo.issues[number-1]; {
	case i.deleted:
		c.fail(http.StatusGone, "This issue was deleted")
	case i.movedTo != nil && !c.repo.s.mayRead(c, i.movedTo.repo):
		c.notFound()
	case i.movedTo != nil:
		_, rest, _ := strings.Cut(c.URL.EscapedPath(), fmt.Sprintf("/issues/%d", number))
		c.redirect(fmt.Sprintf("%s%s/issues/%d%s", c.base, i.movedTo.repo.canonicalPath(), i.movedTo.Number, rest), c.URL.RawQuery)
	default:
		return i
	}
	return nil
}

func getIssue(c *call) {
	if i := c.findIssue(); i != nil {
		c.reply(http.StatusOK, i.object())
	}
}

func createIssue(c *call) {
	var request struct{ Title, Body string }
	if !c.decode(&request) {
		return
	}
	if request.Title == "" || utf8.RuneCountInString(request.Title) > maxTitle || utf8.RuneCountInString(request.Body) > maxBody {
		c.invalid()
		return
	}
	created := c.repo.addIssue(Issue{Title: request.Title, Body: request.Body, Author: c.actor()})
	c.reply(http.StatusCreated, created.object())
	c.repo.s.echo(created.webhook("opened", c.actor(), object{}))
}

func (i *issue) object() object {
	r, link := i.repo, i.repo.apiURL("/issues/%d", i.Number)
	o := object{
		"id": i.ID, "node_id": i.nodeID(), "number": i.Number, "title": i.Title, "body": orNull(i.Body),
		"user": r.s.userObject(i.Author), "author_association": association(i.Association),
		"labels": objects(i.Labels, r.labelObject), "locked": i.Locked, "comments": len(i.comments),
		"state": i.state(), "state_reason": orNull(i.StateReason), "closed_by": nil, "assignee": nil, "type": nil, "milestone": nil,
		"created_at": i.CreatedAt, "updated_at": i.UpdatedAt, "closed_at": orNull(i.ClosedAt),
		"url": link, "html_url": i.webURL(), "repository_url": r.apiURL(""),
	}.withLinks(link, "comments events labels")
	if i.Type != "" {
		o["type"] = object{"id": 1, "node_id": "IT", "name": i.Type, "description": nil}
	}
	if i.ClosedBy != "" {
		o["closed_by"] = r.s.userObject(i.ClosedBy)
	}
	if i.PullRequest {
		link := r.apiURL("/pulls/%d", i.Number)
		o["pull_request"] = object{"url": link}.withLinks(link, "diff html patch")
	}
	return o
}
