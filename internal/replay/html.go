package replay

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/tftriage/tftriage/internal/htmlpage"
	"github.com/tftriage/tftriage/triage"
)

var (
	//go:embed page/page.html
	pageBody string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

var trialPage = htmlpage.Page{Body: pageBody, Style: pageStyle, Script: pageScript, Funcs: template.FuncMap{
	"share":   share,
	"percent": func(part, whole int) int { return (100*part + whole - 1) / max(whole, 1) },
}}

// pageView is the template's data.
type pageView struct {
	summary
	Timeline timeline
	Caveat   string
	// Unlinked is set if there are issues, but no repository to link them to.
	Unlinked bool
}

// pageData is what the page's script draws, a screenful at a time.
type pageData struct {
	IssueURL string              `json:"issueURL"`
	Issues   []pageIssue         `json:"issues"`
	Remarks  map[string][]remark `json:"remarks"`
}

type pageIssue struct {
	htmlpage.Issue
	Class    string  `json:"class"`
	Resource string  `json:"resource"`
	Group    int     `json:"group"`
	Claims   []claim `json:"claims,omitempty"`
	// Comment is HTML. All other fields are plain text.
	Comment string `json:"comment"`
}

// WriteHTML writes the trial report: one page that needs no other file.
func (t *Trial) WriteHTML(w io.Writer) error {
	s := t.summarise()
	view := pageView{summary: s, Timeline: t.timeline(s.Classes, pageBuckets), Caveat: caveat, Unlinked: t.Repo == "" && s.Issues > 0}
	data := pageData{IssueURL: htmlpage.IssueURL(t.WebURL, t.Repo), Issues: []pageIssue{}, Remarks: map[string][]remark{
		"labels": s.Labels.Disagreements, "duplicates": s.Duplicates.Disagreements,
		"unmarked": s.Duplicates.Unmarked, "model": s.ModelFindings,
	}}
	markdown := htmlpage.NewMarkdown(data.IssueURL)
	for _, o := range t.outcomes {
		data.Issues = append(data.Issues, pageIssue{
			Issue: htmlpage.IssueOf(triage.Issue{Number: o.number, Title: o.title, Body: o.body, CreatedAt: o.opened, Labels: o.labelled}),
			Class: o.class, Resource: o.resource, Group: o.main, Claims: o.claims, Comment: markdown.HTML(o.comment),
		})
	}
	return trialPage.Write(w, "tftriage trial on "+s.Repo, view, data)
}
