package gh

import (
	"context"
	"net/url"
	"time"

	"github.com/google/go-github/v60/github"
)

// Workflows is who writes with a workflow's GITHUB_TOKEN. Every workflow shares it, so
// its login alone does not show that something is ours.
var Workflows = Identity{Slug: "github-actions"}

// NewTokenClient returns a client with a fixed token, whose writes pass a gate as an App's do.
func NewTokenClient(apiURL, token string, gate func(context.Context, Write) error) (*Client, error) {
	client, err := NewClient(apiURL, token)
	if err == nil {
		client.gate = gate
	}
	return client, err
}

// Quota is what the last answer said of the primary rate limit.
func (c *Client) Quota() Quota {
	c.limits.mu.Lock()
	defer c.limits.mu.Unlock()
	return c.limits.quota
}

// RecentIssues lists the issues and pull requests that changed since a time, latest
// first. With a zero time it lists the newest.
func (c *Client) RecentIssues(ctx context.Context, repo Repo, since time.Time, limit int) ([]Issue, error) {
	return first(ctx, c, repo, repo.path("/issues?state=all&%s", latestFirst(since)), limit, issueOf)
}

// RecentComments is RecentIssues for the comments of a whole repository.
func (c *Client) RecentComments(ctx context.Context, repo Repo, since time.Time, limit int) ([]Comment, error) {
	return first(ctx, c, repo, repo.path("/issues/comments?%s", latestFirst(since)), limit, commentOf)
}

func latestFirst(since time.Time) string {
	query := url.Values{"sort": {"created"}, "direction": {"desc"}, "per_page": {"100"}}
	if !since.IsZero() {
		query.Set("sort", "updated")
		query.Set("since", since.UTC().Format(time.RFC3339))
	}
	return query.Encode()
}

// ThumbsUp lists the logins that have given a comment a thumbs up. It gives no more of them,
// since this list can give a bot the type "User".
func (c *Client) ThumbsUp(ctx context.Context, repo Repo, commentID int64) ([]string, error) {
	return all(ctx, c, repo, repo.path("/issues/comments/%d/reactions?content=%%2B1&per_page=100", commentID),
		func(wire *github.Reaction) string { return wire.GetUser().GetLogin() })
}
