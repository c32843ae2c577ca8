package similar

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxErrorComments bounds the cost of a thread with hundreds of "same here".
const maxErrorComments = 20

// commentEntries reads the errors that people pasted in a thread.
func (x *Index) commentEntries(issue triage.Issue) []*entry {
	var entries []*entry
	read := 0
	for i, comment := range issue.Comments {
		if comment.Author.Bot || !pastesError(comment.Body) {
			continue
		}
		if read++; read > maxErrorComments {
			break
		}
		facts := evidence.Extract(evidence.Source{Repo: x.repo, Body: comment.Body})
		e := x.lexicon.errorEntry(facts, facts.Versions.Provider)
		e.position = position{at: momentOf(comment.CreatedAt), issue: issue.Number, comment: i + 1}
		if len(e.signatures) > 0 {
			entries = append(entries, e)
		}
	}
	return entries
}

func pastesError(body string) bool {
	return slices.ContainsFunc([]string{"Error:", "panic:", "cty.", "goroutine "}, func(sign string) bool {
		return strings.Contains(body, sign)
	})
}
