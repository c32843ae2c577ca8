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
	return slices.Clone(r.comments[commentID].ours)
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
	status := http.StatusOK
	if !slices.Contains(found.ours, request.Content) {
		found.ours, status = append(found.ours, request.Content), http.StatusCreated
		found.react(request.Content)
	}
	c.reply(status, object{
		"id": found.ID, "node_id": "X", "content": request.Content, "user": c.repo.s.userObject(BotLogin), "created_at": now(),
	})
}
