package action

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/triage/evidence"
)

// event is the part of a payload that we read. It may be old by the time that a run starts,
// so the text to triage is always read afresh.
type event struct {
	name       string
	Action     string
	Repository gh.Repository
	Sender     gh.Account
	Issue      struct {
		Number    int
		Body      string
		User      gh.Account
		UpdatedAt time.Time `json:"updated_at"`
		Pull      *struct{} `json:"pull_request"`
	}
	Changes struct {
		OldIssue *struct{} `json:"old_issue"`
		Body     *struct{ From string }
	}
	Comment struct {
		ID        int64
		Body      string
		UpdatedAt time.Time `json:"updated_at"`
	}
	// Ref is what a push moved.
	Ref string
}

func readEvent(env environment) (event, error) {
	e := event{name: env.EventName}
	data, err := os.ReadFile(env.EventPath)
	if err != nil {
		return e, fmt.Errorf("GITHUB_EVENT_PATH: %w", err)
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &e); err != nil {
		return e, fmt.Errorf("GITHUB_EVENT_PATH does not hold the JSON of an event: %w", err)
	}
	if e.onIssue() && (e.Issue.Number <= 0 || e.Repository.ID <= 0 || !ghdata.IsFullName(e.Repository.FullName)) {
		return e, errors.New("the event in GITHUB_EVENT_PATH names no issue, or no repository")
	}
	return e, nil
}

func (e event) onIssue() bool { return e.name == "issues" || e.name == "issue_comment" }

// ignored says why an event calls for nothing, or returns "".
func (e event) ignored() string {
	switch {
	case e.Issue.Pull != nil:
		return "Pull requests are not triaged."
	case e.name == "push" && e.Ref != "refs/heads/"+e.Repository.DefaultBranch:
		return "Only a push to the default branch refreshes the cache."
	case e.onIssue(), e.name == "push", e.name == "schedule", e.name == "workflow_dispatch":
		return ""
	}
	return "Only the events issues, issue_comment, push, schedule and workflow_dispatch are handled."
}

// opens is false for an issue that arrives by a transfer.
func (e event) opens() bool { return e.name == "issues" && e.Action == "opened" && !e.movesIn() }

func (e event) movesIn() bool { return e.Changes.OldIssue != nil }

func (e event) isReportersEdit() bool {
	return e.name == "issues" && e.Action == "edited" && e.Sender == e.Issue.User
}

// newComment is the ID of the comment whose creation this is, or 0.
func (e event) newComment() int64 {
	if e.name == "issue_comment" && e.Action == "created" {
		return e.Comment.ID
	}
	return 0
}

// precedes reports whether a comment was written after the event. A refresh runs beside the
// issues' own runs, so it takes any comment of the last hour for a later one.
func (e event) precedes(c gh.Comment) bool {
	switch {
	case !e.onIssue():
		return time.Since(c.CreatedAt) < time.Hour
	case e.newComment() != 0:
		return c.ID > e.Comment.ID
	}
	return c.CreatedAt.After(e.Issue.UpdatedAt) && c.CreatedAt.After(e.Comment.UpdatedAt)
}

// addedCredentials names the kinds of credential that this event brought to the issue's body
// or to a comment of its reporter's.
func (e event) addedCredentials() []string {
	text, before := e.Issue.Body, ""
	if e.name == "issue_comment" {
		text = e.Comment.Body
	}
	switch {
	case e.name == "issue_comment" && e.Sender != e.Issue.User:
		return nil
	case e.Changes.Body != nil:
		before = e.Changes.Body.From
	case !e.opens() && e.newComment() == 0:
		return nil
	}
	known := evidence.Extract(evidence.Source{Body: before}).Credentials
	return slices.DeleteFunc(evidence.Extract(evidence.Source{Body: text}).Credentials, func(kind string) bool { return slices.Contains(known, kind) })
}
