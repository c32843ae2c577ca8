package webhook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Event says what a delivery is about. Deliveries come late and out of order, so
// it serves to find things, and whoever acts on it reads their state afresh.
// Fields that a kind of event lacks are zero.
type Event struct {
	// Delivery is the GUID, which a redelivery keeps.
	Delivery string
	// Name and Action are GitHub's, such as "issues" and "opened".
	Name, Action   string
	InstallationID int64
	Sender         User
	Repository     Repository
	// Added and Removed are the repositories that an installation gained and lost.
	// GitHub gives only their ID, owner, name and visibility.
	Added, Removed []Repository
	// Issue and Pull are numbers. A comment on a pull request sets only Pull.
	Issue, Pull int
	// Reporter opened the issue.
	Reporter User
	// MovedIn marks an issue that was opened by a transfer from another repository.
	MovedIn bool
	Comment Comment
	// Ref is what a push moved, such as "refs/heads/main".
	Ref string
}

// User is an account that did something.
type User struct {
	Login string
	Bot   bool
}

// Repository is a repository as it was when the event happened.
type Repository struct {
	ID                int64
	Owner, Name       string
	DefaultBranch     string
	Private, Archived bool
}

// Comment is the subject of an issue_comment event.
type Comment struct {
	ID     int64
	Author User
	Body   string
}

var usedEvents = []string{
	"installation", "installation_repositories", "issue_comment", "issues",
	"label", "pull_request", "push", "release", "repository",
}

// payload is the part of GitHub's JSON that we read.
type payload struct {
	Action       string
	Installation struct{ ID int64 }
	Sender       userPayload
	Repository   repositoryPayload
	Repositories []repositoryPayload
	Added        []repositoryPayload `json:"repositories_added"`
	Removed      []repositoryPayload `json:"repositories_removed"`
	Issue        struct {
		Number int32
		User   userPayload
		Pull   *struct{} `json:"pull_request"`
	}
	Pull    struct{ Number int32 } `json:"pull_request"`
	Changes struct {
		OldIssue *struct{} `json:"old_issue"`
	}
	Comment struct {
		ID   int64
		User userPayload
		Body string
	}
	Ref string
}

type userPayload struct{ Login, Type string }

func (u userPayload) user() User { return User{Login: u.Login, Bot: u.Type == "Bot"} }

type repositoryPayload struct {
	ID                int64
	Name              string
	FullName          string `json:"full_name"`
	Owner             userPayload
	DefaultBranch     string `json:"default_branch"`
	Private, Archived bool
}

func (r repositoryPayload) repository() Repository {
	owner, name, _ := strings.Cut(r.FullName, "/")
	return Repository{
		ID: r.ID, Owner: cmp.Or(owner, r.Owner.Login), Name: cmp.Or(name, r.Name),
		DefaultBranch: r.DefaultBranch, Private: r.Private, Archived: r.Archived,
	}
}

func repositories(payloads []repositoryPayload) []Repository {
	var list []Repository
	for _, p := range payloads {
		list = append(list, p.repository())
	}
	return list
}

func parseEvent(name, delivery string, data []byte) (Event, error) {
	var p payload
	if err := json.Unmarshal(data, &p); err != nil {
		return Event{}, fmt.Errorf("the payload is not the JSON of a %s event: %w", name, err)
	}
	event := Event{
		Delivery: delivery, Name: name, Action: p.Action,
		InstallationID: p.Installation.ID,
		Sender:         p.Sender.user(),
		Repository:     p.Repository.repository(),
		Added:          repositories(p.Added),
		Removed:        repositories(p.Removed),
		Issue:          int(p.Issue.Number),
		Pull:           int(p.Pull.Number),
		Reporter:       p.Issue.User.user(),
		MovedIn:        p.Changes.OldIssue != nil,
		Comment:        Comment{ID: p.Comment.ID, Author: p.Comment.User.user(), Body: p.Comment.Body},
		Ref:            p.Ref,
	}
	if p.Issue.Pull != nil {
		event.Issue, event.Pull = 0, event.Issue
	}
	if name == "installation" && p.Action == "deleted" {
		event.Removed = repositories(p.Repositories)
	} else if name == "installation" {
		event.Added = repositories(p.Repositories)
	}
	return event, event.check()
}

func (e Event) check() error {
	switch {
	case strings.HasPrefix(e.Name, "installation"):
		if e.InstallationID <= 0 {
			return errors.New("the payload names no installation")
		}
	case e.Repository.ID <= 0 || e.Repository.Owner == "" || e.Repository.Name == "":
		return errors.New("the payload names no repository")
	case slices.Contains([]string{"issues", "issue_comment", "pull_request"}, e.Name) && e.Issue <= 0 && e.Pull <= 0:
		return errors.New("the payload names no issue or pull request")
	}
	return nil
}
