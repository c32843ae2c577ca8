package ghtest

import (
	"cmp"
	"net/http"
	"slices"
	"time"
)

// Event is an entry of an issue's timeline.
type Event struct {
	// Kind is GitHub's name, such as "marked_as_duplicate".
	Kind, Actor, Label string
	At                 time.Time
}

type event struct {
	Event
	id    int64
	issue *issue
}

// AddEvent adds to an issue's timeline, and changes nothing else.
func (r *Repo) AddEvent(number int, e Event) {
	defer r.lock()()
	r.issues[number-1].addEvent(e)
}

func (i *issue) addEvent(e Event) {
	e.At, e.Actor = cmp.Or(e.At, now()), cmp.Or(e.Actor, "maintainer")
	i.repo.events = append(i.repo.events, &event{Event: e, id: i.repo.s.nextID(), issue: i})
	i.touch(e.At)
}

// CloseIssue closes an issue with one of GitHub's reasons, such as "completed".
func (r *Repo) CloseIssue(number int, actor, reason string) {
	defer r.lock()()
	r.issues[number-1].close(actor, reason)
}

func (i *issue) close(actor, reason string) {
	i.ClosedAt, i.ClosedBy, i.StateReason = now(), actor, reason
	i.addEvent(Event{Kind: "closed", Actor: actor})
}

// ReopenIssue reopens an issue.
func (r *Repo) ReopenIssue(number int, actor string) {
	defer r.lock()()
	i := r.issues[number-1]
	i.ClosedAt, i.StateReason = time.Time{}, "reopened"
	i.addEvent(Event{Kind: "reopened", Actor: actor})
}

func closeIssue(c *call) {
	var request struct {
		State    string
		Reason   string `json:"state_reason"`
		Original int64  `json:"duplicate_issue_id"`
	}
	i := c.findIssue()
	if i == nil || !c.decode(&request) {
		return
	}
	known := slices.ContainsFunc(c.repo.issues, func(other *issue) bool { return other.ID == request.Original && other.present() })
	if request.Original != 0 && !known {
		c.invalid()
		return
	}
	if request.State == "closed" && i.ClosedAt.IsZero() {
		i.close(c.actor(), cmp.Or(request.Reason, "completed"))
		i.DuplicateOf = request.Original
		c.repo.s.echo(i.webhook("closed", c.actor(), object{}))
	}
	c.reply(http.StatusOK, i.object())
}

func listEvents(c *call) {
	if i := c.findIssue(); i != nil {
		replyPage(c, slices.DeleteFunc(slices.Clone(c.repo.events), func(e *event) bool { return e.issue != i }), (*event).object)
	}
}

func listRepoEvents(c *call) {
	if !c.shallow() {
		return
	}
	events := slices.DeleteFunc(slices.Clone(c.repo.events), func(e *event) bool { return !e.issue.present() })
	slices.Reverse(events)
	replyPage(c, events, func(e *event) object {
		o := e.object()
		o["issue"] = e.issue.object()
		return o
	})
}

func (e *event) object() object {
	r := e.issue.repo
	o := object{
		"id": e.id, "node_id": "E", "url": r.apiURL("/issues/events/%d", e.id), "event": e.Kind, "created_at": e.At,
		"actor": r.s.userObject(e.Actor), "commit_id": nil, "commit_url": nil, "performed_via_github_app": nil,
	}
	if e.Label != "" {
		o["label"] = object{"name": e.Label, "color": "ededed"}
	}
	return o
}
