package ghtest

import (
	"net/http"
	"slices"
)

var reactionNames = []string{"+1", "-1", "laugh", "confused", "heart", "hooray", "eyes", "rocket"}

// React has one more person react to a comment. As on GitHub, no time of change moves.
func (r *Repo) React(commentID int64, content string) {
	defer r.lock()()
	r.comments[commentID].react(content)
}

// BotReactions returns the App's reactions to a comment.
func (r *Repo) BotReactions(commentID int64) []string {
	defer r.lock()()
	return r.comments[commentID].reactionsBy(BotLogin)
}

// WorkflowReactions returns the reactions to a comment that came with a workflow's token.
func (r *Repo) WorkflowReactions(commentID int64) []string {
	defer r.lock()()
	return r.comments[commentID].reactionsBy(WorkflowLogin)
}

type reaction struct{ login, content string }

func (c *comment) reactionsBy(login string) (contents []string) {
	for _, r := range c.byBots {
		if r.login == login {
			contents = append(contents, r.content)
		}
	}
	return contents
}

func (c *comment) reactionObject(r reaction) object {
	return object{"id": c.ID, "node_id": "X", "content": r.content, "user": c.issue.repo.s.userObject(r.login), "created_at": now()}
}

// listReactions lists only bots' reactions, since the fake keeps just a count of people's.
func listReactions(c *call) {
	if found := c.findComment(); found != nil {
		unwanted := func(r reaction) bool { return c.query("content") != "" && r.content != c.query("content") }
		replyPage(c, slices.DeleteFunc(slices.Clone(found.byBots), unwanted), found.reactionObject)
	}
}

func (c *comment) react(content string) {
	if c.Reactions == nil {
		c.Reactions = map[string]int{}
	}
	c.Reactions[content]++
}

func createReaction(c *call) {
	var request struct{ Content string }
	found := c.findComment()
	if found == nil || !c.decode(&request) {
		return
	}
	if !slices.Contains(reactionNames, request.Content) {
		c.invalid()
		return
	}
	status, given := http.StatusOK, reaction{c.actor(), request.Content}
	if !slices.Contains(found.byBots, given) {
		found.byBots, status = append(found.byBots, given), http.StatusCreated
		found.react(request.Content)
	}
	c.reply(status, found.reactionObject(given))
}
