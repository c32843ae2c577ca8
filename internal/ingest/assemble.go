package ingest

import (
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// sameAct is how far apart GitHub may date the traces of one action.
const sameAct = 10 * time.Second

// Assemble draws the conclusions from a thread of the repository OWNER/NAME: which
// labels are not ours, whether a bot closed it, and what it is a duplicate of.
func Assemble(repo string, thread store.Thread) triage.Issue {
	issue := thread.Issue
	for _, event := range thread.Events {
		switch {
		case event.Kind == store.LabeledByUs:
			issue.Labels = slices.DeleteFunc(slices.Clone(issue.Labels), func(name string) bool { return strings.EqualFold(name, event.Label) })
		case event.Kind == store.ClosedByBot && issue.Closure != nil && near(event.At, issue.Closure.At, sameAct):
			closure := *issue.Closure
			closure.ByBot = true
			issue.Closure = &closure
		}
	}
	issue.DuplicateMark = duplicateMark(repo, thread)
	return issue
}

func near(a, b time.Time, within time.Duration) bool { return a.Sub(b).Abs() <= within }
