package lookup

import (
	"regexp"
	"slices"
	"strings"
	"time"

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
	// What another release does otherwise is no design, whatever the docs say.
	otherwise := b.forcedSince(forced)
	if edited {
		otherwise += b.forcedUntil(forced)
	}
	switch {
	case otherwise != "":
		finding.Detail += otherwise
	case documented && entry.ForcesNew() && edited && alone && !b.knows("in place", "in-place", "should not", "shouldn't", "portal", "console", "without "):
		finding.Rule, finding.Effect = rule.ReplacementByDesign, b.answers()
		finding.Claim = "By design: changing " + markdown.Code(forced.Path) + " forces a new resource"
		finding.Detail += ", as its docs say"
		finding.Links = append(finding.Links, b.linkTo("docs", entry.Position))
	case edited && documented && !entry.ForcesNew() && speaksOfReplacement.MatchString(withoutRequirement(entry.Text)):
		finding.Detail += ". Its docs say: " + markdown.Quote(fromSentenceMatching(provider.Passage{Text: withoutRequirement(entry.Text)}, speaksOfReplacement).Text)
		finding.Links = append(finding.Links, b.linkTo("docs", entry.Position))
	case edited && documented && !entry.ForcesNew() && !strings.Contains(entry.Text, "force") && slices.ContainsFunc(b.page.Entries, provider.Entry.ForcesNew):
		finding.Detail += ", although its docs do not say that a change forces a replacement" + b.updateRemark(forced)
		finding.Links = append(finding.Links, b.linkTo("docs", entry.Position))
	case len(forcing) > 0 || !edited:
		// The plan has said so already, or the question is why the value changed at all.
		finding.Effect = triage.Context
	default:
		finding.Detail += b.updateRemark(forced)
	}
	if otherwise == "" && b.knows("ForceNew", "force_new", "RequiresReplace") {
		finding.Effect = triage.Context // the reporter has read the schema
	}
	if finding.Effect != triage.Context || !b.isExplained() {
		b.add(finding)
	}
}

// speaksOfReplacement matches docs that tell of one in their own words.
var speaksOfReplacement = regexp.MustCompile(`(?i)\bre-?creat|\bforces? (?:a |the )?(?:new|replacement)`)

// recentChange is how long before the reporter's release a change is still news to them.
const recentChange = 180 * 24 * time.Hour

// neverForces reports an argument that a type has, and changes in place.
func neverForces(t *provider.Type, path string) bool {
	a, found := t.Attribute(path)
	return found && a.Kind != "" && a.Settable() && !a.ForceNew && !a.MayForceNew && !t.ModifiesPlan
}

// forcedSince names, as a sentence to append, the recent release in which an argument began to force a replacement.
func (b behaviour) forcedSince(a provider.Attribute) string {
	earlier := b.LatestRelease(b.release().Time.Add(-recentChange))
	if earlier == nil {
		earlier = b.Released()[0]
	}
	forcing := timeline{b.Query, func(commit string) bool {
		t := b.ProviderAt(commit).Type(b.schema.Name, false)
		return t == nil || !neverForces(t, a.Path)
	}}
	if len(b.candidates) != 1 || !earlier.Before(b.release()) || forcing.has(earlier.Commit) {
		return ""
	}
	began := forcing.bisect(slices.Index(b.Released(), earlier), slices.Index(b.Released(), b.release()), true)
	return ". Up to " + began.before.Version + " it was not"
}

// forcedUntil names, as a sentence to append, the later release that changes an argument in place.
func (b behaviour) forcedUntil(a provider.Attribute) string {
	if later := b.gains(func(t *provider.Type) bool { return neverForces(t, a.Path) }); later != "" {
		return ". From " + later + " it changes in place"
	}
	return ""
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
