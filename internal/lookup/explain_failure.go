package lookup

import (
	"path"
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

// dropsObject matches the calls with which a read takes its object out of state.
var dropsObject = regexp.MustCompile(`^\s*(?:return )?[\w.]*(?:SetId\(""\)|MarkAsGone\(|RemoveResource\(|[hH]andleNotFoundError\()`)

// maxDropLines is how many such lines are few enough to be a lead.
const maxDropLines = 3

// explainAbsence shows where the read drops an object, for "was present, but now absent".
func (b behaviour) explainAbsence() {
	i := slices.IndexFunc(b.schema.Operations, func(op provider.Operation) bool { return op.Name == "read" })
	if i < 0 || b.schema.Data || !slices.ContainsFunc(b.errors(), func(d evidence.Diagnostic) bool { return d.Problem == evidence.RootAbsent }) {
		return
	}
	op := b.schema.Operations[i]
	read, _ := b.code().Find(path.Dir(op.File), op.Function)
	var links []triage.Link
	for offset, line := range strings.Split(read.Text, "\n") {
		if dropsObject.MatchString(line) {
			at := provider.Position{File: read.File, Line: read.Line + offset}
			links = append(links, b.linkTo("line "+strconv.Itoa(at.Line), at))
		}
	}
	if len(links) > 0 && len(links) <= maxDropLines {
		b.add(triage.Finding{
			Rule: rule.ReadDropsObject, Claim: markdown.Code(op.Function) + " can drop the object from state",
			Detail: b.inRelease() + ". During an apply, that gives this error, even if the object exists", Links: links,
		})
	}
}

var mayDropObject = regexp.MustCompile(`SetId\(""\)|MarkAsGone\(|RemoveResource\(|NotFoundError\(`)

// explainKeptObject says that the read has no way to drop an object that was deleted elsewhere.
func (b behaviour) explainKeptObject() {
	if !b.hasClass("gone-on-read") || b.schema.Data || b.result.Operation != "" && b.result.Operation != "read" {
		return
	}
	if read, followed := b.code().OperationCode(b.schema, "read"); followed && !read.Matches(mayDropObject) {
		b.add(triage.Finding{
			Rule: rule.ReadKeepsObject, Claim: "The read never drops a missing object from state",
			Detail: b.inRelease() + ", so one that was deleted elsewhere is not planned again", Links: []triage.Link{b.linkTo(markdown.Code(read.Function), read.Position)},
		})
	}
}

// explainInvalidAddress confirms that the code sets an attribute which its schema lacks.
func (b behaviour) explainInvalidAddress() {
	for _, d := range b.errors() {
		parent, nested := b.schema.Attribute(parentPath(d.Attribute))
		if d.Problem != evidence.InvalidAddress || d.Attribute == "" || !b.schema.Lacks(d.Attribute) || parent.Kind == "map" {
			continue
		}
		// A paste that is cut inside the name has no quotation mark after it.
		if !strings.Contains(strings.ReplaceAll(messageText(d), `\`, ""), attr.Leaf(d.Attribute)+`"`) {
			continue
		}
		// Without a release, or without its block, the name may be missing for another reason.
		if !b.placed || !nested && parentPath(d.Attribute) != "" {
			return
		}
		finding := triage.Finding{
			Rule: rule.SetsUnknownKey, Claim: "The schema lacks " + markdown.Code(d.Attribute),
			Detail: b.inRelease() + ", although the code sets it", Links: []triage.Link{b.linkTo("schema", b.schema.Position)},
		}
		if nested {
			finding.Links[0] = b.linkTo("schema", parent.Position)
		}
		if resource := b.code().Type(b.schema.Name, false); b.schema.Data && resource != nil {
			if a, ok := resource.Attribute(d.Attribute); ok {
				finding.Detail += ". Only the resource has it"
				finding.Links = append(finding.Links, b.linkTo("resource's schema", a.Position))
			}
		}
		b.add(finding)
		return
	}
}

// explainTimeout names the later release in which a resource that ran out of time takes a timeouts block.
func (b behaviour) explainTimeout() {
	ranOut := slices.ContainsFunc(b.errors(), func(d evidence.Diagnostic) bool {
		return strings.Contains(messageText(d), "timeout while waiting") || strings.Contains(messageText(d), "deadline exceeded")
	})
	if !ranOut || !b.hasClass("timeout") || b.schema.Data || b.schema.Timeouts != provider.No || strings.Contains(b.facts.Title+b.facts.Prose, "timeouts") {
		return
	}
	if added := b.gains(func(t *provider.Type) bool { return t.Timeouts == provider.Yes }); added != "" && b.placed {
		b.add(triage.Finding{
			Rule: rule.NoTimeouts, Claim: added + " added a `timeouts` block", Links: []triage.Link{b.linkTo("schema", b.schema.Position)},
			Detail: "with which to wait longer. There is none " + b.inRelease(),
		})
	}
}

// gains returns the first later version in which the resource has a property, or "".
func (b behaviour) gains(property func(*provider.Type) bool) string {
	having := timeline{b.Query, func(commit string) bool {
		t := b.ProviderAt(commit).Type(b.schema.Name, false)
		return t != nil && property(t)
	}}
	if added, found := having.addedAfter(b.release()); found && added.after != nil {
		return added.after.Version
	}
	return ""
}
