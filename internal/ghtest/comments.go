package ghtest

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"
)

// The longest texts that GitHub takes, in characters.
const (
	maxTitle = 256
	maxBody  = 65536
)

// Comment is a comment's state. Zero fields get plain defaults.
type Comment struct {
	// The Server sets ID.
	ID                   int64
	Author, Association  string
	Body                 string
	CreatedAt, UpdatedAt time.Time
	// Reactions counts by GitHub's names, such as "+1", the App's included.
	Reactions map[string]int
	Hidden    bool
}

type comment struct {
	Comment
	issue   *issue
	deleted bool
	// byBots lists the reactions that came through the API.
	byBots []reaction
}

func (c *comment) present() bool { return !c.deleted && c.issue.present() }

// AddComment comments on an issue and returns the comment's id.
func (r *Repo) AddComment(number int, state Comment) int64 {
	defer r.lock()()
	return r.issues[number-1].addComment(state).ID
}

func (i *issue) addComment(state Comment) *comment {
	state.ID, state.Author = i.repo.s.nextID(), cmp.Or(state.Author, "commenter")
	state.CreatedAt = cmp.Or(state.CreatedAt, now())
	state.UpdatedAt = cmp.Or(state.UpdatedAt, state.CreatedAt).UTC().Truncate(time.Second)
	state.Reactions = maps.Clone(state.Reactions)
	c := &comment{Comment: state, issue: i}
	i.comments = append(i.comments, c)
	i.repo.comments[c.ID] = c
	i.touch(c.CreatedAt)
	return c
}

// Comments returns an issue's comments, oldest first.
func (r *Repo) Comments(number int) []Comment {
	defer r.lock()()
	var states []Comment
	for _, c := range r.issues[number-1].comments {
		state := c.Comment
		state.Reactions = maps.Clone(state.Reactions)
		states = append(states, state)
	}
	return states
}

// BotComments returns the App's comments on an issue, oldest first.
func (r *Repo) BotComments(number int) []Comment {
	return slices.DeleteFunc(r.Comments(number), func(c Comment) bool { return c.Author != BotLogin })
}

// HideComment minimizes a comment as spam, and leaves its dates alone.
func (r *Repo) HideComment(id int64) {
	defer r.lock()()
	r.comments[id].Hidden = true
}

// EditComment replaces a comment's text.
func (r *Repo) EditComment(id int64, body string) {
	defer r.lock()()
	r.comments[id].edit(body)
}

func (c *comment) edit(body string) {
	c.Body, c.UpdatedAt = body, now()
	c.issue.touch(now())
}

// DeleteComment has a maintainer delete a comment.
func (r *Repo) DeleteComment(id int64) {
	defer r.lock()()
	r.comments[id].delete()
	r.comments[id].issue.addEvent(Event{Kind: "comment_deleted"})
}

func (c *comment) delete() {
	c.deleted = true
	c.issue.comments = slices.DeleteFunc(c.issue.comments, func(other *comment) bool { return other == c })
	c.issue.touch(now())
}

func (c *call) findComment() *comment {
	found := c.repo.comments[c.number("id")]
	if found == nil || !found.present() {
		c.notFound()
		return nil
	}
	return found
}

// commentBody reads the text that the App wants on an issue.
func (c *call) commentBody(on *issue) (string, bool) {
	var request struct{ Body string }
	switch {
	case on.Locked:
		return "", c.fail(http.StatusForbidden, "Unable to create comment because issue is locked.")
	case on.PullRequest:
		return "", c.fail(http.StatusForbidden, "Resource not accessible by integration")
	case !c.decode(&request):
		return "", false
	case request.Body == "" || utf8.RuneCountInString(request.Body) > maxBody:
		return "", c.invalid()
	}
	return request.Body, true
}

func listComments(c *call) {
	if i := c.findIssue(); i != nil {
		replyPage(c, i.comments, (*comment).object)
	}
}

func getComment(c *call) {
	if found := c.findComment(); found != nil {
		c.reply(http.StatusOK, found.object())
	}
}

func createComment(c *call) {
	i := c.findIssue()
	if i == nil {
		return
	}
	if body, ok := c.commentBody(i); ok {
		created := i.addComment(Comment{Author: c.actor(), Body: body})
		c.reply(http.StatusCreated, created.object())
		c.repo.s.echo(created.webhook("created", c.actor()))
	}
}

func editComment(c *call) {
	found := c.findComment()
	if found == nil {
		return
	}
	if body, ok := c.commentBody(found.issue); ok {
		found.edit(body)
		c.reply(http.StatusOK, found.object())
		c.repo.s.echo(found.webhook("edited", c.actor()))
	}
}

func deleteComment(c *call) {
	if found := c.findComment(); found != nil {
		found.delete()
		c.reply(http.StatusNoContent, nil)
		c.repo.s.echo(found.webhook("deleted", c.actor()))
	}
}

func (c *comment) object() object {
	r := c.issue.repo
	link := r.apiURL("/issues/comments/%d", c.ID)
	reactions, total := object{"url": link + "/reactions"}, 0
	for _, name := range reactionNames {
		reactions[name] = c.Reactions[name]
		total += c.Reactions[name]
	}
	reactions["total_count"] = total
	var minimized object
	if c.Hidden {
		minimized = object{"reason": "spam"}
	}
	return object{
		"minimized": minimized, "id": c.ID, "node_id": "C", "body": c.Body, "reactions": reactions,
		"user": r.s.userObject(c.Author), "author_association": association(c.Association),
		"created_at": c.CreatedAt, "updated_at": c.UpdatedAt,
		"url": link, "issue_url": r.apiURL("/issues/%d", c.issue.Number),
		"html_url": fmt.Sprintf("%s#issuecomment-%d", c.issue.webURL(), c.ID),
	}
}
