// Package review writes the page on which a maintainer approves a backlog's findings.
// The page keeps their decisions in the browser, and saves the approved rows as a file
// of package approval.
package review

import (
	_ "embed"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/backlog/approval"
	"github.com/tftriage/tftriage/internal/htmlpage"
	"github.com/tftriage/tftriage/triage"
)

// The page shows a thread's last few comments, each cut to so many characters.
const (
	maxPosts = 4
	maxPost  = 800
)

var (
	//go:embed page/page.html
	pageBody string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/decisions.js
	decisionsScript string
	//go:embed page/draw.js
	drawScript string
	//go:embed page/page.js
	pageScript string
)

// pageData is what the page's script draws.
type pageData struct {
	IssueURL string `json:"issueURL"`
	Findings []row  `json:"findings"`
	Leads    []row  `json:"leads"`
	// Approvals is the file to save, without its rows.
	Approvals approval.File `json:"approvals"`
}

// row is a finding or a lead. Reason, Doubt and Comment are HTML, and all else is plain text.
type row struct {
	htmlpage.Issue
	Finding  backlog.Finding    `json:"finding"`
	Rule     string             `json:"rule"`
	Resource string             `json:"resource,omitempty"`
	Release  string             `json:"release,omitempty"`
	Reason   string             `json:"reason"`
	Change   string             `json:"change,omitempty"`
	Doubt    string             `json:"doubt,omitempty"`
	Evidence []backlog.Evidence `json:"evidence,omitempty"`
	// Posts are the last of the thread's PostCount comments by people.
	Posts     []post          `json:"posts,omitempty"`
	PostCount int             `json:"postCount"`
	Kept      *htmlpage.Issue `json:"kept,omitempty"`

	// A lead has none of these. ID is what the browser keeps a decision under.
	Comment  string        `json:"comment,omitempty"`
	CloseAs  string        `json:"closeAs,omitempty"`
	ID       string        `json:"id,omitempty"`
	Approval *approval.Row `json:"approval,omitempty"`
}

type post struct {
	Author     string `json:"author"`
	Maintainer bool   `json:"maintainer,omitempty"`
	Date       string `json:"date"`
	Body       string `json:"body"`
}

// Write writes the page, which needs no other file.
func Write(w io.Writer, result backlog.Result) error {
	all := approval.All(result)
	data := pageData{IssueURL: htmlpage.IssueURL(result.WebURL, result.Repo), Findings: []row{}, Leads: []row{}, Approvals: all}
	data.Approvals.Rows = nil
	markdown := htmlpage.NewMarkdown(data.IssueURL)
	for i, found := range result.Rows {
		r, approved := rowOf(found, markdown), all.Rows[i]
		r.Comment, r.CloseAs, r.Approval = markdown.HTML(approved.Comment), approved.Closure(), &approved
		// A decision outlasts a new page, unless the comment or the issue has changed.
		r.ID = strings.Join([]string{approved.CommentID(), approved.Revision.Text, approved.Revision.LastPost.Format(time.RFC3339)}, " ")
		data.Findings = append(data.Findings, r)
	}
	for _, lead := range result.Leads {
		data.Leads = append(data.Leads, rowOf(lead, markdown))
	}
	page := htmlpage.Page{Body: pageBody, Style: pageStyle, Script: decisionsScript + drawScript + pageScript}
	return page.Write(w, strings.TrimSpace("Backlog review "+result.Repo), result, data)
}

func rowOf(found backlog.Row, markdown htmlpage.Markdown) row {
	r := row{
		Issue: htmlpage.IssueOf(found.Issue), Finding: found.Finding, Rule: found.Rule, Resource: found.Resource, Release: found.Release,
		Reason: markdown.HTML(found.Reason), Change: found.ChangeTitle, Doubt: markdown.HTML(found.Doubt), Evidence: found.Evidence,
	}
	if found.KeepIssue.Number != 0 {
		r.Kept = new(htmlpage.IssueOf(found.KeepIssue))
	}
	thread := slices.DeleteFunc(slices.Clone(found.Issue.Comments), func(c triage.Comment) bool { return c.Author.Bot || c.Hidden })
	r.PostCount = len(thread)
	for _, c := range thread[max(0, len(thread)-maxPosts):] {
		r.Posts = append(r.Posts, post{c.Author.Login, c.Author.Maintainer, c.CreatedAt.Format(time.DateOnly), htmlpage.Excerpt(found.Issue, c.Body, maxPost)})
	}
	return r
}
