package lookup

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

var (
	titlesZero = regexp.MustCompile(`(?i)\bfalse\b|\bzero\b|(?:^|[^\w.])0(?:$|[^\w.])|\bdisabl|\bturn\w* off`)
	// These match the conditions that take false, 0 and "" for an argument that is not set:
	// the SDK's own, and that of generated code.
	getOkCondition   = regexp.MustCompile(`^if \w+, ok := [\w.]+\.GetOk\("[\w.]+"\); ok \{$`)
	isEmptyCondition = regexp.MustCompile(`![\w.]*[iI]sEmptyValue\(`)
	zeroOfKind       = map[string]string{"bool": "false", "number": "0"}
)

// linesToCondition is how far below a nested argument's name generated code tests its value.
const linesToCondition = 3

// explainDroppedZero finds the condition that keeps false or 0 out of the request.
func (b behaviour) explainDroppedZero() bool {
	if !b.hasNoClassOr("update-ignored", "perpetual-diff", "api-rejection") || b.isAboutReading() || b.knows("GetOk", "EmptyValue", "empty_value") {
		return false
	}
	for _, a := range b.withMembers(b.reported()) {
		zero := zeroOfKind[a.Kind]
		if zero == "" || !b.wantsZero(a) || len(b.schema.Ending(attr.Leaf(a.Path))) > 1 {
			continue
		}
		var links []triage.Link
		for _, operation := range []string{"create", "update"} {
			if at, found := b.emptyCondition(operation, a); found && !slices.ContainsFunc(links, func(l triage.Link) bool { return l.Line == at.Line }) {
				links = append(links, b.linkTo("line "+strconv.Itoa(at.Line), at))
			}
		}
		if len(links) > 0 {
			b.add(triage.Finding{
				Rule: rule.EmptyDropped, Claim: markdown.Code(attr.Leaf(a.Path)+" = "+zero) + " is treated as unset",
				Detail: b.inRelease() + ": the code that builds the request skips an empty value", Links: links,
			})
			return true
		}
	}
	return false
}

// wantsZero reports that the reporter set an argument to false or 0. A switch that is on by
// default, and whose change is ignored, can only have been turned off.
func (b behaviour) wantsZero(a provider.Attribute) bool {
	return b.isSetTo(a.Path, zeroOfKind[a.Kind]) || a.Default == "true" && b.hasClass("update-ignored") ||
		b.titleWords().has(attr.Leaf(a.Path)) && titlesZero.MatchString(strings.ReplaceAll(b.facts.Title, attr.Leaf(a.Path), ""))
}

// withMembers adds those members of some blocks that the pasted configuration sets. A block
// often has a false that plays no part, so the title or the plan must point to it too.
func (b behaviour) withMembers(attributes []provider.Attribute) []provider.Attribute {
	all := slices.Clone(attributes)
	for _, member := range b.schema.Attributes {
		if !b.isConfigured(member.Path) || !slices.ContainsFunc(attributes, func(a provider.Attribute) bool { return a.Path == parentPath(member.Path) }) {
			continue
		}
		planned := slices.ContainsFunc(b.plannedChanges(), func(c evidence.AttributeChange) bool {
			return c.Path == member.Path || c.Path == parentPath(member.Path) && c.Action == "add"
		})
		if planned || titlesZero.MatchString(b.facts.Title) {
			all = append(all, member)
		}
	}
	return all
}

// explainDroppedRemoval finds the condition that keeps the update from sending an argument that was taken out.
func (b behaviour) explainDroppedRemoval() bool {
	if !cannotRemove.MatchString(b.facts.Title) || !b.hasNoClassOr("update-ignored", "perpetual-diff") || b.knows("GetOk") {
		return false
	}
	for _, a := range b.reported() {
		// Generated code also skips empty values, but names them in an update mask, which clears them.
		if at, found := b.emptyCondition("update", a); found && !a.Computed && a.Default == "" && getOkCondition.MatchString(b.lineAt(at)) {
			b.add(triage.Finding{
				Rule: rule.EmptyDropped, Claim: "The update sends " + markdown.Code(a.Path) + " only while it is set",
				Detail: b.inRelease() + ": `GetOk` skips an empty value, so nothing in the request clears it",
				Links:  []triage.Link{b.linkTo("line "+strconv.Itoa(at.Line), at)},
			})
			return true
		}
	}
	return false
}

// emptyCondition returns the test that skips an argument's empty value, unless the operation also handles that value.
func (b behaviour) emptyCondition(operation string, a provider.Attribute) (found provider.Position, ok bool) {
	code, _ := b.code().OperationCode(b.schema, operation)
	squashed := strings.ReplaceAll(attr.Leaf(a.Path), "_", "")
	for _, use := range code.Uses(a.Path) {
		below := provider.Position{File: use.File, Line: use.Line + linesToCondition}
		switch line := b.lineAt(use.Position); {
		case getOkCondition.MatchString(line) && !use.HasElse, isEmptyCondition.MatchString(line):
			found, ok = use.Position, true
		case isEmptyCondition.MatchString(b.lineAt(below)) && strings.Contains(strings.ToLower(b.lineAt(below)), squashed):
			found, ok = below, true
		case strings.Contains(line, ".Get") && !strings.Contains(line, "expand"):
			return provider.Position{}, false
		}
	}
	return found, ok
}

// lineAt returns a line of the reporter's release, without indentation or comment.
func (b behaviour) lineAt(p provider.Position) string { return b.codeAt(b.release(), p) }
