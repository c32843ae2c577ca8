package ingest

import (
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// sameActionWindow is how far apart GitHub may date two records of one action, such as a
// comment and its event.
const sameActionWindow = 10 * time.Second

// Assemble turns a stored thread of the repository OWNER/NAME into an issue. It removes the
// labels that we applied, and works out whether a bot closed it and what it is a duplicate of.
func Assemble(repo string, thread store.Thread) triage.Issue {
	issue := thread.Issue
	for _, event := range thread.Events {
		switch {
		case event.Kind == store.LabeledByUs:
			issue.Labels = slices.DeleteFunc(slices.Clone(issue.Labels), func(name string) bool { return strings.EqualFold(name, event.Label) })
		case event.Kind == store.ClosedByBot && issue.Closure != nil && near(event.At, issue.Closure.At, sameActionWindow):
			closure := *issue.Closure
			closure.ByBot = true
			issue.Closure = &closure
		}
	}
	issue.DuplicateMark = duplicateMark(repo, thread)
	return issue
}

func near(a, b time.Time, within time.Duration) bool { return a.Sub(b).Abs() <= within }
