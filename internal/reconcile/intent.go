package reconcile

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Command is a comment whose commands are validated, and not yet finished.
type Command struct {
	CommentID int64
	Intent    Intent
}

// Intent is what remains to be written for a comment's commands. It is stored as JSON, so
// its keys stay as they were released.
type Intent struct {
	// By is the login of the comment's author.
	By string `json:"by"`
	// ByReporter marks the command of a reporter who has no role.
	ByReporter bool `json:"by_reporter,omitempty"`
	// Applied reports that at least one command was accepted.
	Applied bool          `json:"obeyed,omitempty"`
	Policy  CommentPolicy `json:"reach,omitempty"`
	// Labels are to be applied, and so are the suggested ones with AcceptSuggested.
	Labels          []string `json:"labels,omitempty"`
	AcceptSuggested bool     `json:"accept_suggested,omitempty"`
	RemoveLabels    bool     `json:"remove_labels,omitempty"`
	// CloseAsDuplicateOf is the original issue's ID, and Original its number. An intent
	// from an earlier release lacks the number.
	CloseAsDuplicateOf int64 `json:"close_as_duplicate_of,omitempty"`
	Original           int   `json:"original,omitempty"`
	// CloseAsFixedBy is a pull request's number.
	CloseAsFixedBy int `json:"close_as_fixed_by,omitempty"`
	// Late is the Batch's.
	Late bool `json:"late,omitempty"`
	// LastEvent is the ID of the issue's newest event when the command was written. What a
	// person does after that outranks the labels and the closing.
	LastEvent int64 `json:"last_event,omitempty"`
	// Reply holds paragraphs of Markdown.
	Reply []string `json:"reply,omitempty"`
}

// ChangesIssue reports that the intent labels or closes, and so needs a LastEvent.
func (i Intent) ChangesIssue() bool {
	return len(i.Labels) > 0 || i.closes()
}

func (i Intent) closes() bool { return i.CloseAsDuplicateOf != 0 || i.CloseAsFixedBy != 0 }

// LastEvent returns the ID of the newest event up to a time, or 0.
func LastEvent(events []Event, at time.Time) (id int64) {
	for _, event := range events {
		if !event.At.After(at) {
			id = max(id, event.ID)
		}
	}
	return id
}

func (i *Intent) reply(paragraph string) {
	if !slices.Contains(i.Reply, paragraph) {
		i.Reply = append(slices.Clip(i.Reply), paragraph)
	}
}

// fail has the comment answered with a reply, in place of the reaction that means success.
func (i *Intent) fail(why string) {
	i.Applied = false
	i.reply(why)
}

func (c Command) evidence() string { return fmt.Sprintf("comment %d by %s", c.CommentID, c.Intent.By) }

// carryOut plans the labels and the closing that a command asks for.
func (p *planner) carryOut(cmd Command) {
	intent := p.stillWanted(cmd.Intent)
	if intent.RemoveLabels {
		for _, label := range p.OurLabels {
			p.removeLabel(Action{Content: label, Evidence: cmd.evidence(), Command: cmd.CommentID})
		}
	}
	p.addLabels(Action{Labels: intent.Labels, Evidence: cmd.evidence(), Command: cmd.CommentID})
	p.disown(intent.Labels)
	if intent.closes() && !intent.Late && !p.Issue.Closed {
		p.add(Action{Kind: Close, OriginalID: intent.CloseAsDuplicateOf, Evidence: cmd.evidence(), Command: cmd.CommentID})
		p.Issue.Closed = true
	}
}

// explainLateCloses answers each late command that wanted the issue closed, if it stays open.
func (p *planner) explainLateCloses() {
	for i, cmd := range p.Commands {
		if cmd.Intent.Late && p.stillWanted(cmd.Intent).closes() && !p.Issue.Closed {
			p.Commands[i].Intent.reply("The verdict is recorded. A command that runs late closes nothing, so write it again to close this issue.")
		}
	}
}

// stillWanted takes out of an intent what a person has undone since, by hand or by a
// newer command. The events tell that even if we never heard that our write took effect.
func (p *planner) stillWanted(intent Intent) Intent {
	if intent.Original != 0 && intent.Original != p.Verdicts.DuplicateOf {
		intent.CloseAsDuplicateOf = 0
	}
	if intent.CloseAsFixedBy != p.Verdicts.FixedBy {
		intent.CloseAsFixedBy = 0
	}
	if !intent.ChangesIssue() {
		return intent
	}
	for _, event := range p.details().Events {
		switch {
		case event.ID <= intent.LastEvent, event.BySelf:
		case event.Label == "":
			intent.CloseAsDuplicateOf, intent.CloseAsFixedBy = 0, 0
		case event.Removed:
			intent.Labels = withoutLabel(intent.Labels, event.Label)
		}
	}
	return intent
}

// Answer returns the reply and the reaction for a command, once the plan's writes are
// made. Refused reports that GitHub refused one of the command's.
func (c Command) Answer(refused bool) (actions []Action) {
	if refused {
		c.Intent.fail("GitHub refused to let the bot close or label this issue, so that is left to you.")
	}
	if len(c.Intent.Reply) > 0 {
		actions = append(actions, Action{Kind: Reply, Command: c.CommentID, Evidence: c.evidence(), Content: strings.Join(c.Intent.Reply, "\n\n")})
	}
	// The reaction comes last, since it says that all is done.
	if c.Intent.Applied {
		actions = append(actions, Action{Kind: React, Command: c.CommentID, Evidence: c.evidence(), Content: "+1"})
	}
	return actions
}
