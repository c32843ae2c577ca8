package lookup

import (
	"regexp"
	"slices"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// explainCode finds what the type's create, read or update does wrong with the reported
// argument. It gives at most one finding.
func (b behaviour) explainCode() {
	if b.facts.Kind != evidence.Bug || len(b.facts.Panics) > 0 {
		return
	}
	if b.explainUnsetAttribute() || b.schema.Data {
		return
	}
	_ = b.explainUnsentArgument() || b.explainUnsentUpdate() || b.explainUnreadArgument() || b.explainUnreadMember() ||
		b.explainDroppedZero() || b.explainDroppedRemoval() || b.explainRejection()
}

// omission returns the function of an operation that never names an attribute. That means
// something only in code that spells attributes out, so it must name most of the others in
// the same block. Common names are left out, since libraries handle them.
func (b behaviour) omission(operation string, a provider.Attribute) (provider.Operation, bool) {
	code, followed := b.code().OperationCode(b.schema, operation)
	if !followed || attr.IsCommon(attr.Leaf(a.Path)) || !code.Omits(a.Path) {
		return provider.Operation{}, false
	}
	named, others := 0, 0
	for _, other := range b.schema.Attributes {
		expected := operation == "read" || other.Settable() && (operation == "create" || !other.ForceNew)
		if expected && other.Path != a.Path && parentPath(other.Path) == parentPath(a.Path) && other.Path != "timeouts" {
			if others++; len(code.Uses(other.Path)) > 0 && !b.hasTopLevelTwin(other) {
				named++
			}
		}
	}
	return code.Operation, 2*named > others
}

// hasTopLevelTwin reports a nested attribute whose name in the code may mean the top-level one.
func (b behaviour) hasTopLevelTwin(a provider.Attribute) bool {
	_, found := b.schema.Attribute(attr.Leaf(a.Path))
	return found && parentPath(a.Path) != ""
}

// isUsedIn reports that one of some operations names an attribute.
func (b behaviour) isUsedIn(a provider.Attribute, operations ...string) bool {
	return slices.ContainsFunc(operations, func(operation string) bool {
		code, _ := b.code().OperationCode(b.schema, operation)
		return len(code.Uses(a.Path)) > 0
	})
}

// sayOmitted adds a finding on an operation that never names an attribute, with the first later release that does.
func (b behaviour) sayOmitted(id, claim, effect string, op provider.Operation, a provider.Attribute) bool {
	naming := timeline{b.Query, func(commit string) bool {
		release := b.ProviderAt(commit)
		t := release.Type(b.schema.Name, b.schema.Data)
		if t == nil {
			return false
		}
		code, _ := release.OperationCode(t, op.Name)
		return len(code.Uses(a.Path)) > 0
	}}
	if !b.isUsedIn(a, op.Name) {
		if added, found := naming.addedAfter(b.release()); found && added.after != nil {
			effect += ". That code first uses " + markdown.Code(attr.Leaf(a.Path)) + " in " + added.after.Version
		}
	}
	b.add(triage.Finding{
		Rule: id, Claim: claim, Detail: b.inRelease() + effect,
		Links: []triage.Link{b.linkTo(markdown.Code(op.Function), op.Position), b.linkTo("schema", a.Position)},
	})
	return true
}

// hasNoClassOr reports an issue that has no class, or one of these.
func (b behaviour) hasNoClassOr(ids ...string) bool {
	return len(b.reading.Classes) == 0 || b.hasClass(ids...)
}

// explainUnsentArgument finds an argument that the schema accepts and no request uses.
func (b behaviour) explainUnsentArgument() bool {
	if !b.hasNoClassOr("update-ignored", "perpetual-diff", "api-rejection") {
		return false
	}
	for _, a := range b.reported() {
		// An argument that only steers the provider, such as a guard against deletion, is never sent.
		// Nor need a deprecated one be, and its notice says more.
		if create, found := b.omission("create", a); found && a.Settable() && !a.Deprecated && !b.isUsedIn(a, "update", "delete", "plan") &&
			(len(b.reading.Classes) > 0 || !b.isUsedIn(a, "read")) {
			return b.sayOmitted(rule.CreateOmits, markdown.Code(a.Path)+" is accepted, but never sent", ": neither create nor update uses it", create, a)
		}
	}
	return false
}

var titlesUpdate = regexp.MustCompile(`(?i)updat|chang|modif|\bedit|remov|ignor`)

// explainUnsentUpdate finds an argument that can change in place, and that update never looks at.
func (b behaviour) explainUnsentUpdate() bool {
	aboutUpdate := b.hasClass("update-ignored", "perpetual-diff") || len(b.reading.Classes) == 0 && titlesUpdate.MatchString(b.facts.Title)
	if !aboutUpdate || b.isAboutReading() {
		return false
	}
	for _, a := range b.reported() {
		if !b.changesInPlace(a) || b.hasClass("perpetual-diff") && !b.isConfigured(a.Path) && !b.plansValueFor(a) {
			continue
		}
		if update, found := b.omission("update", a); found && b.isUsedIn(a, "create") {
			return b.sayOmitted(rule.UpdateOmits, "The update never uses "+markdown.Code(a.Path), ": a change is planned in place, but only create sends it", update, a)
		}
	}
	return false
}

// changesInPlace reports that nothing in the schema or in plan-time code makes an argument force a replacement.
func (b behaviour) changesInPlace(a provider.Attribute) bool {
	_, forced := b.planCodeNaming(a)
	return a.Settable() && a.Kind != "" && !forced && !b.isUsedIn(a, "plan") && !slices.ContainsFunc(b.schema.Attributes, func(other provider.Attribute) bool {
		return overlaps(a.Path, other.Path) && (other.ForceNew || other.MayForceNew)
	})
}

// plansValueFor reports that the pasted plan gives an argument a configured value.
func (b behaviour) plansValueFor(a provider.Attribute) bool {
	return slices.ContainsFunc(b.plannedChanges(), func(c evidence.AttributeChange) bool {
		planned, _ := b.find(c.Path)
		return overlaps(planned.Path, a.Path) && c.Change == ctytext.Different
	})
}

var (
	mentionsImport   = regexp.MustCompile(`(?i)\bimport(?:s|ed|ing)?\b`)
	titlesIncomplete = regexp.MustCompile(`(?i)incomplete|partial|\bdiff\b|drift|\bchanges\b`)
)

// isAboutReading reports an issue about drift that goes unseen.
func (b behaviour) isAboutReading() bool {
	return b.hasClass("update-ignored") && b.reading.Classes[0].Variant == "drift-unseen"
}

// maxUnread is the most arguments that one finding lists as missing after an import.
const maxUnread = 4

// explainUnreadArgument finds an argument that the read leaves out, so that an import lacks it and drift goes unseen.
func (b behaviour) explainUnreadArgument() bool {
	imported := mentionsImport.MatchString(b.facts.Title) || mentionsImport.MatchString(b.facts.Prose) && b.hasClass("perpetual-diff", "unexpected-replacement")
	if !imported && !b.isAboutReading() || len(b.errors()) > 0 || imported && b.schema.Importer != provider.Yes {
		return false
	}
	suspects := b.reported()
	// With no argument named, any that forces a replacement can be the one.
	if imported && len(suspects)+len(b.facts.Changes) == 0 && b.hasClass("unexpected-replacement") {
		suspects = slices.DeleteFunc(slices.Clone(b.schema.Attributes), func(a provider.Attribute) bool { return !a.ForceNew || parentPath(a.Path) != "" })
	}
	if imported && len(suspects) == 0 && titlesIncomplete.MatchString(b.facts.Title) {
		suspects = slices.DeleteFunc(slices.Clone(b.schema.Attributes), func(a provider.Attribute) bool { return parentPath(a.Path) != "" || !b.isConfigured(a.Path) })
	}
	var read provider.Operation
	var unread, configured []provider.Attribute
	for _, a := range suspects {
		if op, found := b.unread(a); found && a.Settable() && (!imported || !a.SuppressesDiff || b.titleWords().has(a.Path) && !b.hasClass(differenceClasses...)) {
			if read, unread = op, append(unread, a); b.isConfigured(a.Path) {
				configured = append(configured, a)
			}
		}
	}
	if len(configured) > 0 {
		unread = configured
	}
	if len(unread) == 0 || len(unread) > maxUnread {
		return false
	}
	var paths []string
	forces, it := true, "it"
	for _, a := range unread {
		paths, forces = append(paths, a.Path), forces && a.ForceNew && !a.SuppressesDiff
	}
	if len(paths) > 1 {
		it = "them"
	}
	effect := ", so a change made elsewhere goes unseen"
	if imported {
		if effect = ", so an import leaves " + it + " empty"; forces {
			effect += ", and a configured value then forces a replacement"
		}
	}
	return b.sayOmitted(rule.ReadOmits, "The read never gets "+spanList(paths, "or")+" from the API", effect, read, unread[0])
}

// unread returns the read, if it leaves an argument out or only copies it from state.
func (b behaviour) unread(a provider.Attribute) (provider.Operation, bool) {
	code, followed := b.code().OperationCode(b.schema, "read")
	name := regexp.QuoteMeta(a.Path)
	get := `[\w.]+\.Get\("` + name + `"\)(?:\.\(\w+\))?`
	copies := regexp.MustCompile(`^(?:\w+\.Set\("` + name + `", ` + get + `\)|\w+\.\w+ = ` + get + `|\w+: ` + get + `,)$`)
	if uses := code.Uses(a.Path); followed && len(uses) == 1 && copies.MatchString(b.lineAt(uses[0].Position)) {
		return code.Operation, true
	}
	return b.omission("read", a)
}

// explainUnreadMember finds an argument that the read leaves out of its block. Storing the block then empties it.
func (b behaviour) explainUnreadMember() bool {
	if !b.hasClass("perpetual-diff", "unexpected-replacement") {
		return false
	}
	for _, a := range b.reported() {
		if read, found := b.omission("read", a); found && parentPath(a.Path) != "" && a.Settable() && !a.SuppressesDiff && (b.isConfigured(a.Path) || b.plansValueFor(a)) {
			return b.sayOmitted(rule.ReadOmits, "The read stores "+markdown.Code(parentPath(a.Path))+" without "+markdown.Code(attr.Leaf(a.Path)),
				", so the configured value is planned again", read, a)
		}
	}
	return false
}

var titlesEmpty = regexp.MustCompile(`(?i)\b(?:null|empty|blank|missing)\b|(?:\bnot|n't|never)(?: \w+){0,2} (?:set|saved?|stored?|export|populat|return|read|fill)`)

// explainUnsetAttribute finds an exported attribute that no code fills in.
func (b behaviour) explainUnsetAttribute() bool {
	if !titlesEmpty.MatchString(b.facts.Title) || !b.hasNoClassOr("update-ignored") {
		return false
	}
	for _, a := range b.reported() {
		if read, found := b.omission("read", a); found && a.Computed && !a.Settable() && !b.isUsedIn(a, "create", "update") {
			return b.sayOmitted(rule.ReadOmits, "The read never sets "+markdown.Code(a.Path), ", although the schema exports it", read, a)
		}
	}
	return false
}
