package app

import (
	"context"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// applySuggestedLabels applies those that a maintainer accepted and, if allowed,
// those that the settings trust the App with.
func (r *issueRun) applySuggestedLabels(ctx context.Context, report triage.Report, allowed bool) error {
	accepted := slices.IndexFunc(r.commands, func(o store.Command) bool { return o.Intent.AcceptSuggested })
	labels, evidence := r.lacking(report.Labels), "suggested, and listed in labels.apply"
	switch {
	case accepted >= 0:
		evidence = "suggested, and accepted by " + r.commands[accepted].Intent.By
	case allowed && !report.Withdrawn:
		labels = slices.DeleteFunc(labels, func(label string) bool { return !r.settings.Labels.MayApply(label) })
	default:
		return nil
	}
	labels, err := r.neverRemoved(ctx, labels)
	if err != nil {
		return err
	}
	before := r.refusals
	err = r.applyLabels(ctx, labels, evidence)
	switch {
	case err != nil, accepted < 0:
	case r.refusals > before:
		fallShort(r.commands[accepted].Intent, refusedChange)
	case len(labels) == 0 && (len(report.Labels) == 0 || len(r.lacking(report.Labels)) > 0):
		fallShort(r.commands[accepted].Intent, "No label is suggested, or a person has removed it. Name one: `/triage accept LABEL`.")
	}
	return err
}

// neverRemoved keeps those of an issue's lacking labels that no person took off it.
func (r *issueRun) neverRemoved(ctx context.Context, lacking []string) ([]string, error) {
	if len(lacking) == 0 {
		return nil, nil
	}
	last, err := r.lastLabelEvents(ctx)
	return slices.DeleteFunc(lacking, func(label string) bool {
		event, ok := last[strings.ToLower(label)]
		return ok && !r.self.Is(event.Actor)
	}), err
}

func (r *issueRun) applyLabels(ctx context.Context, labels []string, evidence string) error {
	if labels = r.lacking(labels); len(labels) == 0 {
		return nil
	}
	// GitHub creates a label that does not exist, so no copy of the list will do.
	existing, err := r.client.Labels(ctx, r.remote)
	if err != nil {
		return err
	}
	labels = slices.DeleteFunc(existing, func(label string) bool { return !hasLabel(labels, label) })
	if len(labels) == 0 {
		return nil
	}
	c := change{kind: "label", evidence: evidence, content: strings.Join(labels, ", ")}
	c.intent = func(ctx context.Context) error {
		// Recorded first, or the App could come to learn from its own labelling.
		for _, label := range labels {
			if err := r.app.store.AddAppliedLabel(ctx, r.key(), label); err != nil {
				return err
			}
		}
		return nil
	}
	done, err := r.write(ctx, c, func(ctx context.Context) error { return r.client.AddLabels(ctx, r.remote, r.number, labels) })
	if done {
		r.issue.Labels = append(r.issue.Labels, labels...)
	}
	return err
}

// removeOurLabels takes off those of the chosen labels that the App was the last to apply.
func (r *issueRun) removeOurLabels(ctx context.Context, evidence string, chosen func(label string) bool) error {
	applied, err := r.app.store.AppliedLabels(ctx, r.repo.ID, r.number)
	if err != nil || len(applied) == 0 {
		return err
	}
	last, err := r.lastLabelEvents(ctx)
	if err != nil {
		return err
	}
	for _, label := range applied[r.number] {
		if !chosen(label) {
			continue
		}
		event, known := last[strings.ToLower(label)]
		if hasLabel(r.issue.Labels, label) && (!known || r.self.Is(event.Actor)) {
			done, err := r.write(ctx, change{kind: "unlabel", evidence: evidence, content: label}, func(ctx context.Context) error {
				return r.client.RemoveLabel(ctx, r.remote, r.number, label)
			})
			if err != nil {
				return err
			}
			if !done {
				continue
			}
			r.issue.Labels = slices.DeleteFunc(r.issue.Labels, func(l string) bool { return strings.EqualFold(l, label) })
		}
		if err := r.app.store.DropAppliedLabel(ctx, r.key(), label); err != nil {
			return err
		}
	}
	return nil
}

// lastLabelEvents returns what last happened to each label, by its name in lower case.
func (r *issueRun) lastLabelEvents(ctx context.Context) (map[string]gh.Event, error) {
	events, err := r.client.Events(ctx, r.remote, r.number)
	last := map[string]gh.Event{}
	for _, event := range events {
		if event.Kind == gh.Labeled || event.Kind == gh.Unlabeled {
			last[strings.ToLower(event.Label)] = event
		}
	}
	return last, err
}

// lacking returns those of the labels that the issue does not have.
func (r *issueRun) lacking(labels []string) []string {
	return slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return hasLabel(r.issue.Labels, label) })
}

func hasLabel(labels []string, name string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, name) })
}
