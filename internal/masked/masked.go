// Package masked gives an issue's texts without their credentials, for showing them to people.
package masked

import (
	"github.com/tftriage/tftriage/internal/redact"
	"github.com/tftriage/tftriage/triage"
)

// Title returns an issue's title without the credentials in any of its reporter's texts.
func Title(issue triage.Issue) string { return Text(issue, issue.Title) }

// Text does the same for the issue's body, or for a comment on it.
func Text(issue triage.Issue, text string) string {
	texts := []string{issue.Body}
	for _, comment := range issue.Comments {
		if comment.Author.Login == issue.Author.Login {
			texts = append(texts, comment.Body)
		}
	}
	return redact.Mask(text, texts...)
}
