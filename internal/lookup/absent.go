package lookup

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// findAbsentType says that no upgrade brings a refused type.
func (c *nameCheck) findAbsentType(t target) bool {
	latest, tip := c.latest(), c.commitOf(nil)
	// A type with docs exists, whether or not the reader found it.
	if c.pageOf(t, nil) != nil || c.defines(t, latest.Commit) || c.defines(t, tip) ||
		len(c.ProviderAt(tip).TypeNames(false)) == 0 || !c.confirmsAbsence(t, tip, tip) {
		return false
	}
	return c.sayAbsent(t)
}

// notInSchemas are the names that Terraform or the SDK adds to a block by itself. If one is
// refused, it is in the wrong place.
var notInSchemas = strings.Fields(`id count for_each depends_on provider providers alias version source dynamic content provisioner connection
	timeouts create read update delete default
	lifecycle create_before_destroy prevent_destroy ignore_changes replace_triggered_by precondition postcondition`)

// findAbsentArgument explains a refused argument that the type has in no block, neither at
// the reporter's release nor since: either its docs are wrong, or no upgrade brings it.
func (c *nameCheck) findAbsentArgument(t target, at *record.Release) bool {
	name := attr.Leaf(t.path)
	for _, commit := range []string{at.Commit, c.latest().Commit, c.commitOf(nil)} {
		schema := c.schemaOf(t, commit)
		if schema == nil || !schema.Complete || len(schema.Ending(name)) > 0 || slices.Contains(notInSchemas, name) {
			return false
		}
		if _, misspelt := lookalikeIn(schema, t); misspelt {
			return false // an upgrade may bring what was meant
		}
	}
	entry, documented := c.pageOf(t, at).Entry(t.path)
	if !documented {
		return !c.hasBetaProvider() && c.sayAbsent(t)
	}
	if betaArgument.MatchString(entry.Text) {
		return false
	}
	c.result.Missing = true
	return c.say(triage.Finding{
		Rule: rule.DocsDiffer, Claim: "The docs list " + t.name() + ", but the schema lacks it",
		Detail: "in " + t.owner() + " " + at.Version + ", and on the default branch.",
		Links:  append([]triage.Link{c.link("docs", at, entry.Position)}, c.linkToSchema(t.at(""), at)...),
	})
}

// hasBetaProvider reports docs that are shared with a beta provider, whose schema the clone lacks.
func (c *nameCheck) hasBetaProvider() bool {
	latest := c.ProviderAt(c.latest().Commit)
	page := latest.IndexPage()
	if page == nil {
		return false
	}
	text, _ := latest.Read(page.File)
	return strings.Contains(text, strings.TrimSuffix(c.facts.Provider, "-beta")+"-beta")
}

// sayAbsent does not repeat an argument's name: no schema confirms it, so it may be a secret.
func (c *nameCheck) sayAbsent(t target) bool {
	latest := c.latest()
	// To a reporter on the newest release, the error has said as much.
	if len(c.stated) > 0 && c.newest == latest {
		return false
	}
	finding := triage.Finding{Rule: rule.NameAbsent, Claim: "Upgrading will not help:", Effect: c.answers(), Detail: "there is no " + t.owner()}
	if t.path != "" {
		finding.Detail, finding.Links = "there is no such argument in "+t.owner(), c.linkToSchema(t.at(""), latest)
	}
	finding.Detail += " at " + c.version(latest) + ", the newest release, nor on the default branch."
	if other := (target{t.typeName, !t.data, t.path}); c.defines(other, latest.Commit) {
		kind := "data source"
		if t.data {
			kind = "resource"
		}
		finding.Detail += " Only the " + kind + " has that name."
		finding.Links = c.linkTo(other, latest)
	}
	c.result.Missing = true
	return c.say(finding)
}
