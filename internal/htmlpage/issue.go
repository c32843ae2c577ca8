package htmlpage

import (
	"cmp"
	"fmt"
	"time"

	"github.com/tftriage/tftriage/internal/masked"
	"github.com/tftriage/tftriage/triage"
)

// maxBody bounds each issue's text, in characters, so that a repository with
// many pasted logs still gives a page that opens.
const maxBody = 6000

// Issue is an issue as the script's drawIssue takes it. All of it is plain text.
type Issue struct {
	Number int      `json:"number"`
	Title  string   `json:"title"`
	Body   string   `json:"body"`
	Opened string   `json:"opened"`
	Labels []string `json:"labels,omitempty"`
}

// IssueOf returns what a page shows of an issue.
func IssueOf(issue triage.Issue) Issue {
	return Issue{
		Number: issue.Number, Title: masked.Title(issue), Body: Excerpt(issue, issue.Body, maxBody),
		Opened: issue.CreatedAt.Format(time.DateOnly), Labels: issue.Labels,
	}
}

// Excerpt cuts one of an issue's texts to so many characters. It masks credentials, since pages get passed around.
func Excerpt(issue triage.Issue, text string, limit int) string {
	text = masked.Text(issue, text)
	if shown := fmt.Sprintf("%.*s", limit, text); len(shown) < len(text) {
		return shown + "\n\n[The rest is not on this page.]"
	}
	return text
}

// IssueURL returns the address of a repository's issues, to which a number is added,
// or nothing if the repository is unknown. An empty webURL stands for github.com.
func IssueURL(webURL, repo string) string {
	if repo == "" {
		return ""
	}
	return cmp.Or(webURL, "https://github.com") + "/" + repo + "/issues/"
}
