package lookup

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// checkRequired explains the first error about a required argument that was left out.
func (c *nameCheck) checkRequired() {
	errors := c.errors()
	i := slices.IndexFunc(errors, func(d evidence.Diagnostic) bool { return d.Problem == evidence.MissingArgument && d.Attribute != "" })
	if i < 0 {
		return
	}
	t := target{typeName: c.result.Resource, data: c.result.Data}
	if errors[i].InProviderBlock {
		t = target{}
	} else if errors[i].Resource == "" {
		return
	}
	if schema := c.schemaOf(t, c.newest.Commit); schema != nil {
		if found := schema.Ending(errors[i].Attribute); len(found) == 1 {
			t = t.at(found[0].Path)
			_ = c.findNowOptional(t) || c.findOptionalInDocs(t) || c.findNowRequired(t)
		}
	}
}

// isRequired is false for an argument whose default function can supply the value.
func isRequired(a provider.Attribute) bool { return a.Required && a.Default == "" }

// findNowOptional finds the release, after the reporter's, from which the argument can be left out.
func (c *nameCheck) findNowOptional(t target) bool {
	optional := timeline{Query: c.Query, has: func(commit string) bool { return c.attributeAt(t, commit).Optional }}
	b, found := boundary{}, false
	if !optional.has(c.newest.Commit) {
		b, found = optional.addedAfter(c.newest)
	} else if len(c.stated) == 0 {
		b = optional.addedBy(c.newest)
		found = b.before != nil && c.oldest.Before(b.after) && c.at.Sub(b.after.Time) < recentChange
	}
	if !found || b.after == nil || !isRequired(c.attributeAt(t, b.before.Commit)) {
		return false
	}
	// An argument that became one of several alternatives cannot just be left out.
	if c.attributeAt(t, b.after.Commit).Code.Companions != "" {
		return false
	}
	c.result.Missing = true
	return c.say(triage.Finding{
		Rule: rule.RequiredChanged, Claim: t.name() + " is optional from " + c.version(b.after), Effect: c.answers(), Links: c.linkToSchema(t, b.after),
		Detail: "in " + t.owner() + ": set it, or upgrade the provider." + c.youAreOn(b.after),
	})
}

func (c *nameCheck) findOptionalInDocs(t target) bool {
	entry, documented := c.pageOf(t, c.newest).Entry(t.path)
	if !documented || len(c.stated) == 0 || !strings.HasPrefix(entry.Text, "(Optional") || !isRequired(c.attributeAt(t, c.newest.Commit)) {
		return false
	}
	return c.say(triage.Finding{
		Rule: rule.DocsDiffer, Claim: "The docs call " + t.name() + " optional, but the schema requires it",
		Detail: "in " + t.owner() + " " + c.newest.Version + ".",
		Links:  append([]triage.Link{c.link("docs", c.newest, entry.Position)}, c.linkToSchema(t, c.newest)...),
	})
}

// findNowRequired finds the release that began to require the argument, if that is recent
// or came after the release that worked.
func (c *nameCheck) findNowRequired(t target) bool {
	required := timeline{Query: c.Query, has: func(commit string) bool { return isRequired(c.attributeAt(t, commit)) }}
	if !required.has(c.newest.Commit) {
		return false
	}
	b := required.addedBy(c.newest)
	if b.before == nil || !c.defines(t.at(parentPath(t.path)), b.before.Commit) {
		return false
	}
	// What the reader could not follow in the earlier release may have been required there too.
	if was := c.attributeAt(t, b.before.Commit); was.Kind == "" && !c.schemaOf(t, b.before.Commit).Lacks(t.path) {
		return false
	}
	if good := c.lastGood(); c.newest.Time.Sub(b.after.Time) > recentChange && (good == nil || !good.Before(b.after)) {
		return false
	}
	finding := triage.Finding{
		Rule: rule.RequiredChanged, Claim: t.name() + " is required from " + c.version(b.after), Links: c.linkToSchema(t, b.after),
		Detail: "in " + t.owner() + ". Up to " + b.before.Version + " it was not." + c.youAreOn(nil),
	}
	// In a minor release, the change may be a mistake.
	if isBreaking(b) {
		finding.Effect = c.answers()
	}
	return c.say(finding)
}
