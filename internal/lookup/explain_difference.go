package lookup

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// difference is one place where a pasted plan or error shows two sides that disagree.
type difference struct {
	attribute provider.Attribute
	change    ctytext.Change
	// edited marks two unlike known values, and inSet an element of a set that found no match.
	edited, inSet bool
}

// differenceClasses are those of reports about a value that is not what was configured or planned.
var differenceClasses = []string{
	"perpetual-diff", "unexpected-replacement", "inconsistent-result", "inconsistent-final-plan", "invalid-plan", "unknown-after-apply",
}

// explainDifference gives the property of the schema that accounts for a difference.
func (b behaviour) explainDifference() {
	if len(b.reading.Classes) > 0 && !b.hasClass(differenceClasses...) ||
		slices.ContainsFunc(b.result.Findings, func(f triage.Finding) bool { return f.Effect != triage.Context && f.Rule != rule.ForcesReplacement }) {
		return
	}
	differences := b.describedDifference()
	if len(b.reading.Classes) > 0 {
		differences = append(b.differences(), differences...)
	}
	for _, d := range differences {
		if claim, detail, about := b.accountInRange(d); claim != "" {
			finding := triage.Finding{
				Rule: rule.SchemaExplainsDiff, Claim: markdown.Code(about.Path) + " " + claim, Detail: b.inRange() + detail,
				Links: []triage.Link{b.linkTo("schema", about.Position)},
			}
			if b.knows("TypeList", "TypeSet", "DiffSuppress", "Computed: true", "O+C", "default_from_api") {
				finding.Effect = triage.Context
			}
			b.add(finding)
			return
		}
	}
}

// differences lists those in the errors, or else those in the plan that the issue is about.
func (b behaviour) differences() []difference {
	var found []difference
	add := func(path string, d difference) {
		if a, ok := b.find(path); ok && a.Kind != "" && len(found) < 4*maxPaths {
			d.attribute = a
			found = append(found, d)
		}
	}
	for _, d := range b.errors() {
		switch {
		case d.Attribute == "":
		case d.Problem == evidence.SetElement:
			add(d.Attribute, difference{inSet: true})
		case d.Problem == evidence.NonComputed, d.Problem == evidence.WasNull && len(d.Differences) == 0 && b.hasClass("inconsistent-result"):
			add(d.Attribute, difference{change: ctytext.ServerDefault})
		case b.hasClass("inconsistent-result"):
			for _, inner := range d.Differences {
				add(strings.TrimSuffix(d.Attribute+"."+inner.Path, "."), difference{change: inner.Change})
			}
		}
	}
	changes := b.plannedChanges()
	replaces := slices.ContainsFunc(changes, func(c evidence.AttributeChange) bool { return c.ForcesReplacement })
	for _, c := range changes {
		// A replacement's other changes follow from it, and a long plan has changes that the reporter meant.
		if a, _ := b.find(c.Path); replaces == c.ForcesReplacement && !c.Inside && b.isAtIssue(a.Path) && !b.facts.Edits(attr.Leaf(c.Path)) {
			add(c.Path, difference{change: c.Change, edited: c.Edited, inSet: c.Set != "" || a.Block && a.Kind == "set" && c.Change == ctytext.NullVsEmpty})
		}
	}
	return found
}

// isAtIssue reports a path at, in or around one of the first attributes that the issue is about.
func (b behaviour) isAtIssue(path string) bool {
	return path != "" && slices.ContainsFunc(b.result.Attributes[:min(len(b.result.Attributes), 2)], func(issue string) bool { return overlaps(path, issue) })
}

// formChanges words the differences that change a value's form and not its meaning.
var formChanges = map[ctytext.Change]string{
	ctytext.LetterCase: "letter case", ctytext.WhiteSpace: "white space", ctytext.EquivalentJSON: "the layout of the JSON",
	ctytext.NumberFormat: "the format of the number", ctytext.TimeFormat: "the format of the time",
}

// accountInRange is accountFor, with only what is also true of the oldest release that fits the paste.
func (b behaviour) accountInRange(d difference) (claim, detail string, about provider.Attribute) {
	claim, detail, about = b.accountFor(d)
	if claim == "" || !b.placed || len(b.candidates) == 1 {
		return claim, detail, about
	}
	oldest := b
	if oldest.schema = b.typeAt(b.candidates[0]); oldest.schema == nil {
		return "", "", about
	}
	d.attribute, _ = oldest.schema.Attribute(d.attribute.Path)
	switch then, _, set := oldest.accountFor(d); {
	case then == claim:
		return claim, detail, about
	case strings.HasPrefix(then, isSet) && strings.HasPrefix(claim, isSet) && set.Path == about.Path:
		return isSet, anyFieldCounts, about
	}
	return "", "", about
}

const (
	isSet          = "is a set"
	anyFieldCounts = ", so an element in which a field changes, or becomes known, can count as another element"
)

// accountFor words the property that causes a difference, and returns the attribute that has it.
func (b behaviour) accountFor(d difference) (claim, detail string, about provider.Attribute) {
	a := d.attribute
	// An argument that the pasted block sets, or that the reporter wants gone, is not one that was left to the API.
	leftOut := !b.isConfigured(a.Path) && !cannotRemove.MatchString(b.facts.Title)
	set, inSet := b.setAround(a)
	// A resource that owns a whole set of members is meant to remove those that it does not list.
	listsMembers := inSet && set.Block && set.MaxItems != 1 && !d.inSet && !b.isConfigured(set.Path)
	switch form := formChanges[d.change]; {
	case form != "" && a.Block && slices.ContainsFunc(b.schema.Attributes, func(m provider.Attribute) bool { return m.SuppressesDiff && overlaps(m.Path, a.Path) }):
		// The plan does not tell which member differs, and it may be one that is compared loosely.
	case form != "" && !a.SuppressesDiff && b.schema.Framework:
		return "is compared exactly", ", with no semantic equality, so " + form + " counts", a
	case form != "" && !a.SuppressesDiff:
		return "has no diff suppression", ", so " + form + " counts", a
	case d.change == ctytext.Order && a.Kind == "list" && !a.SuppressesDiff:
		return "is a list, not a set,", ", so the order that the provider reads back counts", a
	case d.change == ctytext.ServerDefault && leftOut && a.Optional && !a.Computed && a.Default == "" && !a.SuppressesDiff && !listsMembers:
		return "is optional but not computed", ", so a value that only the API has counts as a difference", a
	case d.edited && leftOut && b.hasConfig() && a.Default != "" && a.Default != provider.DynamicDefault:
		return "defaults to " + markdown.Code(a.Default), ", so leaving it out plans that value", a
	case d.change == ctytext.UnknownAtPlan && a.Settable() && !a.Computed && !a.Block && a.ForceNew && !inSet:
		return "is never computed", ", so the unknown value comes from the configuration: look for a resource that is changing, " +
			"or a data source that is not read until apply, as happens with `depends_on`", a
	case !set.Block && set.Element != "object":
		// A set of plain values has no fields.
	case d.inSet && inSet && set.OwnHash:
		return isSet + " with its own hash", ", so an element whose hashed fields change, or become known, counts as another element", set
	case d.inSet && inSet:
		return isSet, anyFieldCounts, set
	}
	return "", "", a
}

// setAround returns the attribute if it is a set, or else the nearest set that holds it.
func (b behaviour) setAround(a provider.Attribute) (provider.Attribute, bool) {
	for path := a.Path; path != ""; path = parentPath(path) {
		if around, _ := b.schema.Attribute(path); around.Kind == "set" {
			return around, true
		}
	}
	return a, false
}

func (b behaviour) hasConfig() bool {
	return slices.ContainsFunc(b.facts.Config, func(block evidence.Block) bool { return block.Type == b.schema.Name })
}
