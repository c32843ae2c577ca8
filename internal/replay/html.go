package replay

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/tftriage/tftriage/internal/redact"
)

// maxBodyShown bounds each issue's text on the page, in characters, so that a
// repository with many pasted logs still gives a page that opens.
const maxBodyShown = 6000

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// page is the template's data.
type page struct {
	summary
	Timeline   timeline
	Caveat     string
	Style      template.CSS
	Script     template.JS
	ScriptHash string
	Data       pageData
}

// pageData is what the page's script draws, a screenful at a time.
type pageData struct {
	// IssueURL is an issue's address without its number, or empty.
	IssueURL string              `json:"issueURL"`
	Issues   []pageIssue         `json:"issues"`
	Remarks  map[string][]remark `json:"remarks"`
}

type pageIssue struct {
	Number   int      `json:"number"`
	Title    string   `json:"title"`
	Body     string   `json:"body"`
	Cut      bool     `json:"cut,omitempty"`
	Opened   string   `json:"opened"`
	Labels   []string `json:"labels,omitempty"`
	Class    string   `json:"class"`
	Resource string   `json:"resource"`
	Group    int      `json:"group"`
	Claims   []claim  `json:"claims,omitempty"`
	// Comment is HTML made by commentHTML. All other fields are plain text.
	Comment string `json:"comment"`
}

// WriteHTML writes the trial report: one page that needs no other file.
func (t *Trial) WriteHTML(w io.Writer) error {
	s := t.summarise()
	// The page's policy lets this one script run, and allows no request.
	hash := sha256.Sum256([]byte(pageScript))
	p := page{
		summary: s, Timeline: t.timeline(s.Classes, pageBuckets), Caveat: caveat,
		Style: template.CSS(pageStyle), Script: template.JS(pageScript), ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
		Data: pageData{Issues: []pageIssue{}, Remarks: map[string][]remark{
			"labels": s.Labels.Disagreements, "duplicates": s.Duplicates.Disagreements,
			"unmarked": s.Duplicates.Unmarked, "model": s.ModelFindings,
		}},
	}
	if t.Repo != "" {
		p.Data.IssueURL = t.WebURL + "/" + t.Repo + "/issues/"
	}
	markdown := goldmark.New(goldmark.WithRendererOptions(html.WithHardWraps()))
	for _, o := range t.outcomes {
		comment, err := commentHTML(markdown, o.comment)
		if err != nil {
			return err
		}
		// Reports get passed around.
		body := redact.Mask(o.body)
		shown := fmt.Sprintf("%.*s", maxBodyShown, body)
		p.Data.Issues = append(p.Data.Issues, pageIssue{
			Number: o.number, Title: redact.Mask(o.title), Body: shown, Cut: len(shown) < len(body),
			Opened: o.opened.Format(time.DateOnly), Labels: o.labelled,
			Class: o.class, Resource: o.resource, Group: o.main, Claims: o.claims, Comment: comment,
		})
	}
	layout, err := template.New("page").Funcs(template.FuncMap{
		"share":   share,
		"percent": func(part, whole int) int { return (100*part + whole - 1) / max(whole, 1) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, p)
}

// commentHTML renders a comment. goldmark drops all raw HTML, so the comment's
// one fold is put back here.
func commentHTML(markdown goldmark.Markdown, comment string) (string, error) {
	visible, fold, folded := strings.Cut(comment, "<details><summary>")
	var out strings.Builder
	if err := markdown.Convert([]byte(visible), &out); err != nil || !folded {
		return out.String(), err
	}
	title, hidden, _ := strings.Cut(strings.TrimSuffix(fold, "</details>"), "</summary>")
	out.WriteString("<details><summary>" + template.HTMLEscapeString(title) + "</summary>")
	err := markdown.Convert([]byte(hidden), &out)
	return out.String() + "</details>", err
}
