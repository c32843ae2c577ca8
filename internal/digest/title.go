package digest

import (
	"github.com/tftriage/tftriage/internal/redact"
	"github.com/tftriage/tftriage/triage"
)

// maskedTitle returns an issue's title without the credentials in any of its reporter's texts.
func maskedTitle(issue triage.Issue) string {
	texts := []string{issue.Body}
	for _, comment := range issue.Comments {
		if comment.Author.Login == issue.Author.Login {
			texts = append(texts, comment.Body)
		}
	}
	return redact.Mask(issue.Title, texts...)
}
