package gh

import (
	"context"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/tftriage/tftriage/internal/ghdata"
)

// Comment is a comment on an issue, or on a pull request's conversation.
type Comment struct {
	ID int64
	// Issue is the number of the issue or pull request.
	Issue                int
	OnPull               bool
	Author               User
	Association          string
	Body                 string
	CreatedAt, UpdatedAt time.Time
	Reactions            ghdata.Reactions
	// Hidden reports that the comment was minimized. Older Enterprise Servers do not say.
	Hidden bool
}

// wireComment adds "minimized", which go-github v60 lacks.
type wireComment struct {
	github.IssueComment
	Minimized *struct{} `json:"minimized"`
}

func commentOf(wire *wireComment) Comment {
	issue, _ := strconv.Atoi(path.Base(wire.GetIssueURL()))
	counts := wire.GetReactions()
	return Comment{
		ID: wire.GetID(), Issue: issue, OnPull: path.Base(path.Dir(wire.GetHTMLURL())) == "pull",
		Author: userOf(wire.User), Association: wire.GetAuthorAssociation(),
		Body: wire.GetBody(), Hidden: wire.Minimized != nil,
		CreatedAt: wire.GetCreatedAt().Time, UpdatedAt: wire.GetUpdatedAt().Time,
		Reactions: ghdata.Reactions{
			ThumbsUp: counts.GetPlusOne(), ThumbsDown: counts.GetMinusOne(), Heart: counts.GetHeart(),
			Hooray: counts.GetHooray(), Rocket: counts.GetRocket(), Confused: counts.GetConfused(),
		},
	}
}

// Comments lists an issue's comments, oldest first.
func (c *Client) Comments(ctx context.Context, repo Repo, number int) ([]Comment, error) {
	return all(ctx, c, repo, repo.path("/issues/%d/comments?per_page=100", number), commentOf)
}

// Comment reads one comment. It fails with ErrNotFound if that was deleted.
func (c *Client) Comment(ctx context.Context, repo Repo, id int64) (Comment, error) {
	var wire wireComment
	if err := c.get(ctx, repo, repo.path("/issues/comments/%d", id), &wire); err != nil {
		return Comment{}, err
	}
	return commentOf(&wire), nil
}

// CreateComment adds a comment to an issue.
func (c *Client) CreateComment(ctx context.Context, repo Repo, number int, body string) (Comment, error) {
	return c.writeComment(ctx, request{
		method: http.MethodPost, repo: repo, path: repo.path("/issues/%d/comments", number),
	}, body)
}

// EditComment replaces a comment's text. It fails with ErrNotFound if that was deleted.
func (c *Client) EditComment(ctx context.Context, repo Repo, id int64, body string) (Comment, error) {
	return c.writeComment(ctx, request{
		method: http.MethodPatch, repo: repo, path: repo.path("/issues/comments/%d", id),
	}, body)
}

func (c *Client) writeComment(ctx context.Context, req request, body string) (Comment, error) {
	req.body = github.IssueComment{Body: &body}
	var wire wireComment
	if err := c.write(ctx, req, &wire); err != nil {
		return Comment{}, err
	}
	return commentOf(&wire), nil
}

// DeleteComment succeeds too if the comment is already gone.
func (c *Client) DeleteComment(ctx context.Context, repo Repo, id int64) error {
	return absent(c.write(ctx, request{
		method: http.MethodDelete, repo: repo, path: repo.path("/issues/comments/%d", id),
	}, nil))
}
