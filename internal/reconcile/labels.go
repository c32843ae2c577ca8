package reconcile

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage"
)

// applySuggested applies the labels that a maintainer accepted or, if allowed, those in
// labels.apply. It never applies one that a person has removed.
func (p *planner) applySuggested(report triage.Report, allowed bool) {
	accepted := slices.IndexFunc(p.Commands, func(cmd Command) bool { return cmd.Intent.AcceptSuggested })
	lacking := p.lacking(report.Labels)
	action := Action{Labels: slices.Clone(lacking), Evidence: "suggested, and listed in labels.apply"}
	switch {
	case accepted >= 0:
		action.Command, action.Evidence = p.Commands[accepted].CommentID, "suggested, and accepted by "+p.Commands[accepted].Intent.By
	case allowed && !report.Withdrawn:
		action.Labels = slices.DeleteFunc(action.Labels, func(label string) bool { return !p.Settings.Labels.MayApply(label) })
	default:
		return
	}
	action.Labels = slices.DeleteFunc(action.Labels, func(label string) bool {
		event, seen := p.lastEvent(label)
		return seen && !event.BySelf
	})
	if accepted >= 0 && len(action.Labels) == 0 && (len(report.Labels) == 0 || len(lacking) > 0) {
		p.Commands[accepted].Intent.fail("No label is suggested, or a person has removed it. Name one: `/triage accept LABEL`.")
	}
	p.addLabels(action)
}

// addLabels plans those of the action's labels that the repository has and the issue lacks.
func (p *planner) addLabels(action Action) {
	wanted := p.lacking(action.Labels)
	if len(wanted) == 0 {
		return
	}
	action.Labels = slices.DeleteFunc(slices.Clone(p.details().Labels), func(label string) bool { return !hasLabel(wanted, label) })
	if len(action.Labels) == 0 {
		return
	}
	action.Kind, action.Content = AddLabels, strings.Join(action.Labels, ", ")
	p.add(action)
	for _, label := range action.Labels {
		p.Issue.Labels, p.OurLabels = append(p.Issue.Labels, label), append(withoutLabel(p.OurLabels, label), label)
		p.lastEvents()[strings.ToLower(label)] = Event{Label: label, BySelf: true}
	}
}

// removeLabel plans to take off one of OurLabels, unless a person has applied it since.
func (p *planner) removeLabel(action Action) {
	label := action.Content
	action.Kind = DisownLabel
	if event, seen := p.lastEvent(label); hasLabel(p.Issue.Labels, label) && (!seen || event.BySelf) {
		action.Kind = RemoveLabel
		p.Issue.Labels = withoutLabel(p.Issue.Labels, label)
		p.lastEvents()[strings.ToLower(label)] = Event{Label: label, Removed: true, BySelf: true}
	}
	p.OurLabels = withoutLabel(p.OurLabels, label)
	p.add(action)
}

// disown leaves labels to the maintainer who named them in a command.
func (p *planner) disown(named []string) {
	for _, name := range named {
		if label := findLabel(p.OurLabels, name); label != "" {
			p.OurLabels = withoutLabel(p.OurLabels, label)
			p.add(Action{Kind: DisownLabel, Content: label})
		}
	}
}

func (p *planner) lastEvent(label string) (event Event, seen bool) {
	event, seen = p.lastEvents()[strings.ToLower(label)]
	return event, seen
}

func (p *planner) lastEvents() map[string]Event {
	if p.labelEvents == nil {
		p.labelEvents = map[string]Event{}
		for _, event := range p.details().Events {
			p.labelEvents[strings.ToLower(event.Label)] = event
		}
	}
	return p.labelEvents
}

// lacking returns those of the labels that the issue does not have.
func (p *planner) lacking(labels []string) []string {
	return slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return hasLabel(p.Issue.Labels, label) })
}

// findLabel returns a list's own spelling of a label, or "". GitHub ignores letter case.
func findLabel(labels []string, name string) string {
	if i := slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, name) }); i >= 0 {
		return labels[i]
	}
	return ""
}

func hasLabel(labels []string, name string) bool { return findLabel(labels, name) != "" }

func withoutLabel(labels []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return strings.EqualFold(label, name) })
}
