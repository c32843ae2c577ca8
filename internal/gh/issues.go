package gh

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/google/go-github/v60/github"
)

// User is a person or a bot. A deleted account has an empty Login, or "ghost".
type User struct {
	Login string
	Bot   bool
}

func userOf(user *github.User) User {
	return User{Login: user.GetLogin(), Bot: user.GetType() == "Bot"}
}

// Issue is an issue or, as GitHub counts them too, a pull request.
type Issue struct {
	ID          int64
	NodeID      string
	Number      int
	Title, Body string
	HTMLURL     string
	Author      User
	// Association is GitHub's author_association. It is no role, and authorises nothing.
	Association string
	Labels      []string
	// Type is the name of the issue's type, or empty.
	Type string
	// Comments is how many it has.
	Comments             int
	PullRequest, Locked  bool
	CreatedAt, UpdatedAt time.Time

	Closed bool
	// StateReason is "completed", "not_planned", "duplicate", "reopened" or empty.
	StateReason string
	ClosedAt    time.Time
	// ClosedBy is zero where GitHub leaves it out.
	ClosedBy User
}

// wireIssue adds the issue's type, which go-github v60 lacks.
type wireIssue struct {
	github.Issue
	Type struct {
		Name string `json:"name"`
	} `json:"type"`
}

func issueOf(wire *wireIssue) Issue {
	issue := Issue{
		ID: wire.GetID(), NodeID: wire.GetNodeID(), Number: wire.GetNumber(), Title: wire.GetTitle(), Body: wire.GetBody(), HTMLURL: wire.GetHTMLURL(),
		Author: userOf(wire.User), Association: wire.GetAuthorAssociation(), Type: wire.Type.Name,
		Comments: wire.GetComments(), PullRequest: wire.IsPullRequest(), Locked: wire.GetLocked(),
		CreatedAt: wire.GetCreatedAt().Time, UpdatedAt: wire.GetUpdatedAt().Time,
		Closed: wire.GetState() == "closed", StateReason: wire.GetStateReason(),
		ClosedAt: wire.GetClosedAt().Time, ClosedBy: userOf(wire.ClosedBy),
	}
	for _, label := range wire.Labels {
		issue.Labels = append(issue.Labels, label.GetName())
	}
	return issue
}

// Issue reads an issue. It fails with ErrGone if that was deleted, with ErrMoved
// if it was transferred, and with ErrNotFound if it went where we cannot read.
// Without repo.ID, a transferred issue is followed to its new place.
func (c *Client) Issue(ctx context.Context, repo Repo, number int) (Issue, error) {
	var wire wireIssue
	if err := c.get(ctx, repo, repo.path("/issues/%d", number), &wire); err != nil {
		return Issue{}, err
	}
	return issueOf(&wire), nil
}

// CreateIssue opens an issue.
func (c *Client) CreateIssue(ctx context.Context, repo Repo, title, body string) (Issue, error) {
	var wire wireIssue
	err := c.write(ctx, request{
		method: http.MethodPost, repo: repo, path: repo.path("/issues"),
		body: github.IssueRequest{Title: &title, Body: &body},
	}, &wire)
	return issueOf(&wire), err
}

// IssuesBy lists the issues, open and closed, that one account opened.
func (c *Client) IssuesBy(ctx context.Context, repo Repo, login string) ([]Issue, error) {
	return all(ctx, c, repo, repo.path("/issues?state=all&per_page=100&creator=%s", url.QueryEscape(login)), issueOf)
}

// CloseAsDuplicate closes an issue as a duplicate of the one with that Issue.ID,
// which is not its number. GitHub leaves the reason of a closed issue as it is.
func (c *Client) CloseAsDuplicate(ctx context.Context, repo Repo, number int, originalID int64) error {
	return c.write(ctx, request{
		method: http.MethodPatch, repo: repo, path: repo.path("/issues/%d", number),
		body: struct {
			State    string `json:"state"`
			Reason   string `json:"state_reason"`
			Original int64  `json:"duplicate_issue_id"`
		}{"closed", "duplicate", originalID},
	}, nil)
}
