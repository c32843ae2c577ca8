package reconcile

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/triage"
)

// This file keeps labels.waiting on an issue from our request until the reporter's answer.

// followRequest puts the label on or takes it off, once the comment is planned.
func (p *planner) followRequest(report triage.Report, mayLabel bool) {
	switch {
	case p.answered():
	case !comment.Asks(report.Comment):
		p.unmarkWaiting("the comment no longer asks for anything")
	case !mayLabel, p.Posted.Edited():
	case p.Posted.Exists() && !comment.Asks(p.Posted.Body):
		// The comment stays as it was, so the reporter sees no request.
	default:
		p.markWaiting()
	}
}

// markWaiting applies the label, unless anyone has put it on or taken it off before.
func (p *planner) markWaiting() {
	label := p.Settings.Labels.Waiting
	if label == "" || hasLabel(p.Issue.Labels, label) || p.Issue.Closed {
		return
	}
	if _, seen := p.lastEvent(label); !seen {
		p.addLabels(Action{Labels: []string{label}, Evidence: "the comment asks for something, and this is labels.waiting", NeedsComment: true})
	}
}

// unmarkWaiting takes the label off, if the bot was the last to apply it.
func (p *planner) unmarkWaiting(evidence string) {
	if label := findLabel(p.OurLabels, p.Settings.Labels.Waiting); hasLabel(p.Issue.Labels, label) && !p.State.Muted {
		p.removeLabel(Action{Content: label, Evidence: evidence})
	}
}

// answered reports that the reporter has edited the issue or replied since the triage comment.
func (in Input) answered() bool {
	if in.Posted.CommentID == 0 {
		return false
	}
	return in.State.EditedAt.After(in.Posted.TriedAt) || slices.ContainsFunc(in.Comments, func(c Comment) bool {
		return in.byReporter(c) && c.ID > in.Posted.CommentID && !onlyCommand(c.Body)
	})
}

func onlyCommand(body string) bool {
	return !strings.Contains(strings.TrimSpace(body), "\n") && command.Present(body)
}
