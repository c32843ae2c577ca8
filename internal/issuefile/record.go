package issuefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/triage"
)

// post holds what issues and comments share. Here and below, the fields tagged in
// snake case are the REST API's, and their twins in camel case are gh's.
type post struct {
	Body          string    `json:"body"`
	User          *user     `json:"user,omitempty"`
	GHUser        *user     `json:"author,omitempty"`
	Association   string    `json:"author_association,omitempty"`
	GHAssociation string    `json:"authorAssociation,omitempty"`
	CreatedAt     timestamp `json:"created_at,omitzero"`
	GHCreatedAt   timestamp `json:"createdAt,omitzero"`
	HTMLURL       string    `json:"html_url,omitempty"`
	URL           string    `json:"url,omitempty"`
}

type issueRecord struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	post
	State         string         `json:"state"`
	StateReason   string         `json:"state_reason,omitempty"`
	GHStateReason string         `json:"stateReason,omitempty"`
	ClosedAt      timestamp      `json:"closed_at,omitzero"`
	GHClosedAt    timestamp      `json:"closedAt,omitzero"`
	ClosedBy      *user          `json:"closed_by,omitempty"`
	Labels        list[named]    `json:"labels"`
	Type          named          `json:"type,omitzero"`
	GHType        named          `json:"issueType,omitzero"`
	Comments      commentRecords `json:"comments"`
	PullRequest   *struct{}      `json:"pull_request,omitempty"`
	DuplicateMark *duplicateMark `json:"duplicate_mark,omitempty"`
	GHClosers     list[pullLink] `json:"closedByPullRequestsReferences,omitempty"`
}

type pullLink struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
}

// duplicateMark is our addition to the REST shape.
type duplicateMark struct {
	Of int       `json:"of"`
	At timestamp `json:"at"`
}

type commentRecord struct {
	// ID is a number in the REST API, and an opaque string in gh.
	ID json.RawMessage `json:"id"`
	post
	Reactions   ghdata.Reactions    `json:"reactions,omitzero"`
	GHReactions list[reactionGroup] `json:"reactionGroups,omitempty"`
	UpdatedAt   timestamp           `json:"updated_at,omitzero"`
	GHEdited    bool                `json:"includesCreatedEdit,omitempty"`
	// Edited is our addition to the REST shape, since we do not keep the time of an edit.
	Edited      bool      `json:"edited,omitempty"`
	Minimized   *struct{} `json:"minimized,omitempty"`
	GHMinimized bool      `json:"isMinimized,omitempty"`
}

type reactionGroup struct {
	Content string `json:"content"`
	Users   struct {
		TotalCount int `json:"totalCount"`
	} `json:"users"`
}

// named is a label or an issue type.
type named struct {
	Name string `json:"name"`
}

// UnmarshalJSON also takes a bare name, as the REST API allows.
func (n *named) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &n.Name)
	}
	type fields named
	return json.Unmarshal(data, (*fields)(n))
}

// commentRecords is a list of comments, or the count that the REST API has in its place.
type commentRecords struct {
	list  list[commentRecord]
	count int
}

func (c commentRecords) MarshalJSON() ([]byte, error) {
	return json.Marshal(append([]commentRecord{}, c.list...))
}

func (c *commentRecords) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("[")) {
		return c.list.UnmarshalJSON(data)
	}
	return json.Unmarshal(data, &c.count)
}

func (p post) author() triage.User {
	author := cmp.Or(p.User, p.GHUser).account()
	author.Maintainer = ghdata.IsMaintainer(cmp.Or(p.Association, p.GHAssociation))
	return author
}

func (p post) created() time.Time { return cmp.Or(p.CreatedAt, p.GHCreatedAt).Time }

func (p post) link() string { return cmp.Or(p.HTMLURL, p.URL) }

func (r issueRecord) issue() triage.Issue {
	issue := triage.Issue{Number: r.Number, Title: r.Title, Body: r.Body, Author: r.author(), CreatedAt: r.created()}
	issue.Type = cmp.Or(r.Type.Name, r.GHType.Name)
	for _, label := range r.Labels {
		issue.Labels = append(issue.Labels, label.Name)
	}
	for _, comment := range r.Comments.list {
		issue.Comments = append(issue.Comments, comment.comment())
	}
	slices.SortStableFunc(issue.Comments, func(a, b triage.Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
	reason := strings.ToLower(cmp.Or(r.StateReason, r.GHStateReason))
	issue.Reopened = reason == ghdata.Reopened && !strings.EqualFold(r.State, "closed")
	// A closure without a time could lie in any issue's future, so it is not one that we can use.
	if closed := cmp.Or(r.ClosedAt, r.GHClosedAt); !closed.IsZero() && !strings.EqualFold(r.State, "open") {
		issue.Closure = &triage.Closure{At: closed.Time, Reason: reason, ByBot: r.ClosedBy.account().Bot}
	}
	if r.DuplicateMark != nil {
		issue.DuplicateMark = &triage.DuplicateMark{Of: r.DuplicateMark.Of, At: r.DuplicateMark.At.Time}
	}
	return issue
}

// longestText is the size of the issue's text or of its longest comment.
func (r issueRecord) longestText() int {
	longest := len(r.Title) + len(r.Body)
	for _, comment := range r.Comments.list {
		longest = max(longest, len(comment.Body))
	}
	return longest
}

// closers returns the pull requests that are linked as closing the issue, without those of other repositories.
func (r issueRecord) closers() []int {
	var numbers []int
	own := issueLink.FindStringSubmatch(r.link())
	for _, pull := range r.GHClosers {
		if link := issueLink.FindStringSubmatch(pull.URL); own != nil && link != nil && strings.EqualFold(link[1], own[1]) {
			numbers = append(numbers, pull.Number)
		}
	}
	return numbers
}

func (r commentRecord) comment() triage.Comment {
	digits := string(r.ID)
	if _, anchor, found := strings.Cut(r.link(), "#issuecomment-"); found {
		digits = anchor
	}
	id, _ := strconv.ParseInt(digits, 10, 64) // Without an ID, a comment is read but never linked.
	votes := r.reactions()
	return triage.Comment{
		ID: id, Author: r.author(), Body: r.Body, CreatedAt: r.created(), Upvotes: votes.Upvotes(), Downvotes: votes.Downvotes(),
		Edited: r.Edited || r.GHEdited || r.UpdatedAt.After(r.created()), Hidden: r.Minimized != nil || r.GHMinimized,
	}
}

func (r commentRecord) reactions() ghdata.Reactions {
	counts := map[string]int{}
	for _, group := range r.GHReactions {
		counts[strings.ToUpper(group.Content)] += group.Users.TotalCount
	}
	return cmp.Or(r.Reactions, ghdata.Reactions{
		ThumbsUp: counts["THUMBS_UP"], ThumbsDown: counts["THUMBS_DOWN"], Heart: counts["HEART"],
		Hooray: counts["HOORAY"], Rocket: counts["ROCKET"], Confused: counts["CONFUSED"],
	})
}
