package lookup

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// explainReplacement names the argument that forces a replacement, and says whether that is by design.
func (b behaviour) explainReplacement() {
	if !b.hasClass("unexpected-replacement") {
		return
	}
	forcing := slices.DeleteFunc(b.plannedChanges(), func(c evidence.AttributeChange) bool { return !c.ForcesReplacement })
	var paths []string
	for _, change := range forcing {
		if a, ok := b.find(change.Path); ok && !slices.Contains(paths, a.Path) {
			paths = append(paths, a.Path)
		}
	}
	if len(forcing) == 0 {
		if b.explainNoUpdate() {
			return
		}
		if paths = b.result.Attributes; len(paths) == 0 {
			for _, a := range b.reported() {
				paths = append(paths, a.Path)
			}
		}
	}
	for _, path := range paths[:min(len(paths), maxPaths)] {
		a, _ := b.schema.Attribute(path)
		if forced, ok := b.forcedBy(a); ok {
			b.sayForced(forced, a, forcing, len(paths) == 1 || len(forcing) == 0)
			return
		}
		if line, ok := b.planCodeNaming(a); ok && !b.knows("CustomizeDiff", "ForceNew") {
			b.add(triage.Finding{
				Rule: rule.ForcesReplacement, Claim: markdown.Code(path) + " is not " + b.forceNew(),
				Detail: b.inRelease() + ": the replacement comes from its plan-time code.",
				Links:  []triage.Link{b.linkTo("code", line), b.linkTo("schema", a.Position)},
			})
			return
		}
	}
}

// forcedBy returns the attribute itself if it forces a replacement, or else the only member of a block that does.
func (b behaviour) forcedBy(a provider.Attribute) (provider.Attribute, bool) {
	if a.ForceNew || !a.Block {
		return a, a.ForceNew
	}
	members := slices.DeleteFunc(slices.Clone(b.schema.Attributes), func(m provider.Attribute) bool { return parentPath(m.Path) != a.Path || !m.Settable() })
	if len(members) == 1 && members[0].ForceNew {
		return members[0], true
	}
	return a, false
}

func (b behaviour) forceNew() string {
	if b.schema.Framework {
		return "`RequiresReplace`"
	}
	return "`ForceNew`"
}

// sayForced words the finding on one argument. alone reports that no other forces the replacement too.
func (b behaviour) sayForced(forced, named provider.Attribute, forcing []evidence.AttributeChange, alone bool) {
	entry, documented := b.page.Entry(forced.Path)
	edited := b.facts.Edits(affix.ReplaceAllString(attr.Leaf(named.Path), "")) && !slices.ContainsFunc(forcing, isUnasked)
	finding := triage.Finding{
		Rule: rule.ForcesReplacement, Claim: markdown.Code(forced.Path) + " is " + b.forceNew(),
		Detail: b.inRelease(), Links: []triage.Link{b.linkTo("schema", forced.Position)},
	}
	switch {
	case documented && entry.ForcesNew() && edited && alone && !b.knows("in place", "in-place", "should not", "shouldn't", "portal", "console", "without "):
		finding.Rule, finding.Effect = rule.ReplacementByDesign, b.answers()
		finding.Claim = "By design: changing " + markdown.Code(forced.Path) + " forces a new resource"
		finding.Detail = b.inRelease() + ", as its docs say"
		finding.Links = append(finding.Links, b.linkTo("docs", entry.Position))
	case edited && documented && !strings.Contains(entry.Text, "force") && slices.ContainsFunc(b.page.Entries, provider.Entry.ForcesNew):
		finding.Detail += ", although its docs do not say that a change forces a replacement"
		finding.Links = append(finding.Links, b.linkTo("docs", entry.Position))
	case len(forcing) > 0 || !edited:
		// The plan has said so already, or the question is why the value changed at all.
		finding.Effect = triage.Context
	}
	if finding.Effect == "" && finding.Rule == rule.ForcesReplacement {
		finding.Detail += b.updateRemark(forced)
	}
	if b.knows("ForceNew", "force_new", "RequiresReplace") {
		finding.Effect = triage.Context // the reporter has read the schema
	}
	if edited {
		later := b.gains(func(t *provider.Type) bool {
			a, found := t.Attribute(forced.Path)
			return found && a.Kind != "" && !a.ForceNew && !a.MayForceNew && !t.ModifiesPlan
		})
		if later != "" {
			finding.Detail, finding.Effect = finding.Detail+". From "+later+" it changes in place", ""
		}
	}
	if finding.Effect != triage.Context || !b.isExplained() {
		b.add(finding)
	}
}

// updateRemark says, as a sentence to append, how much code an update in place would need.
func (b behaviour) updateRemark(a provider.Attribute) string {
	if _, omitted := b.omission("update", a); omitted {
		return ". The update has no code for it"
	}
	// A helper that create shares names every member of its block, whatever the API can update.
	if parentPath(a.Path) == "" && len(b.schema.Ending(a.Path)) == 1 && !attr.IsCommon(a.Path) && b.isUsedIn(a, "update") {
		return ". The update's code already uses it"
	}
	return ""
}

// explainNoUpdate answers a reporter who expected an update from a resource that has none.
func (b behaviour) explainNoUpdate() bool {
	expected := b.titleWords().has("update") || b.titleWords().has("updated") || b.titleWords().has("updating") || b.titleWords().has("changing")
	if !expected || !b.schema.Complete || b.schema.Framework || b.schema.Data || b.isExplained() || b.knows("ForceNew") ||
		slices.ContainsFunc(b.schema.Operations, func(op provider.Operation) bool { return op.Name == "update" }) ||
		slices.ContainsFunc(b.schema.Attributes, func(a provider.Attribute) bool { return a.Settable() && parentPath(a.Path) == "" && !a.ForceNew }) {
		return false
	}
	finding := triage.Finding{
		Rule: rule.ForcesReplacement, Claim: "There is no update function",
		Detail: b.inRelease() + ", so a change to any argument forces a replacement", Links: []triage.Link{b.linkTo("schema", b.schema.Position)},
	}
	if added := b.gains(func(t *provider.Type) bool {
		return slices.ContainsFunc(t.Operations, func(op provider.Operation) bool { return op.Name == "update" })
	}); added != "" {
		finding.Detail += ". " + added + " added one"
	}
	b.add(finding)
	return true
}

// isUnasked reports a difference that no edit accounts for.
func isUnasked(c evidence.AttributeChange) bool { return !c.Edited && c.Action == "update" }

// planCodeNaming finds the line that forces a replacement for an attribute, as ForceNewIfChange("size", …) does.
func (b behaviour) planCodeNaming(a provider.Attribute) (provider.Position, bool) {
	if a.Kind == "" || a.MayForceNew || a.Block {
		return provider.Position{}, false
	}
	for _, d := range b.code().Declarations(b.schema.File) {
		lines := strings.Split(d.Text, "\n")
		for i, line := range lines {
			if strings.Contains(line, "ForceNew") && strings.Contains(strings.ReplaceAll(line, ".0.", "."), `"`+a.Path+`"`) {
				return provider.Position{File: d.File, Line: d.Line + i}, true
			}
		}
	}
	return provider.Position{}, false
}
