package lookup

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// checkRequest looks for what a feature request asks for in the latest release, and on the
// default branch.
func (c *nameCheck) checkRequest() {
	request, ok := c.facts.Request()
	if !ok || c.source.Upstream != "" || c.Tip() < 0 || !c.isOurs(request.Resource) {
		return
	}
	latest := c.latest()
	t, found := c.requested(request, latest.Commit)
	var b boundary
	switch {
	case !found:
		if t, found = c.requested(request, c.commitOf(nil)); found {
			b, found = c.timelineOf(t).addedAfter(latest)
		}
	case len(c.stated) > 0 && !c.defines(t, c.newest.Commit):
		b, found = c.timelineOf(t).addedAfter(c.newest)
	default:
		b = c.timelineOf(t).addedBy(latest)
	}
	if !found || b.before != nil && !c.confirmsAbsence(t, b.before.Commit, c.commitOf(b.after)) {
		return
	}
	// A title that says more than the name asks for more, unless the reporter cannot have it yet.
	isNew := b.after == nil || len(c.stated) > 0 && c.oldest.Before(b.after)
	if !asksOnlyFor(request, t) && (!isNew || t.path == "") {
		return
	}
	finding := triage.Finding{Rule: rule.RequestExists, Claim: t.name() + " is merged, but not yet released", Detail: t.in() + "."}
	if finding.Links = c.linkTo(t, nil); b.after != nil {
		finding.Claim, finding.Links = t.name()+" already exists", c.linkTo(t, latest)
		finding.Detail = t.in() + ": it was added in " + b.after.Version + "." + c.youAreOn(b.after)
	}
	c.say(trimmed(finding))
	position, _ := c.definition(t, c.commitOf(b.after))
	if commit := c.timelineOf(t).commitAt(b, true, position.File); commit != nil {
		c.addPull(pullOf(commit, b, rule.RequestExists, "added "+t.name(), ""), t.name())
	}
}

// requested returns the one thing at a commit that a request names.
func (c *nameCheck) requested(request evidence.Request, commit string) (target, bool) {
	t := target{typeName: request.Resource, data: request.Data}
	schema := c.schemaOf(t, commit)
	if schema == nil || len(request.Names) == 0 && asksOnlyFor(request, t) {
		return t, schema != nil
	}
	var fitting []provider.Attribute
	for _, a := range schema.Attributes {
		words := plainWords(attr.Leaf(a.Path))
		named := slices.Contains(request.Names, attr.Leaf(a.Path))
		inWords := len(words) > 1 && isSubset(words, plainWords(strings.Join(request.Words, "_"))) && asksOnlyFor(request, t.at(a.Path))
		// A request for two things is not met by finding one.
		if inWords || named && isSubset(request.Names, strings.Split(a.Path, ".")) {
			fitting = append(fitting, a)
		}
	}
	if i := slices.IndexFunc(fitting, func(a provider.Attribute) bool { return parentPath(a.Path) == "" }); i >= 0 && len(fitting) > 1 {
		fitting = fitting[i : i+1]
	}
	// Who asks a resource for what it only exports wants to set it.
	if len(fitting) != 1 || fitting[0].Deprecated || !fitting[0].Settable() && !t.data && !request.ReadOnly {
		return t, false
	}
	return t.at(fitting[0].Path), true
}

// asksOnlyFor tells "Support for `sku`" from "Support for Premium in `sku`".
func asksOnlyFor(request evidence.Request, t target) bool {
	return len(request.Words) == 0 || isSubset(plainWords(strings.Join(request.Words, "_")), plainWords(t.typeName+"_"+t.path))
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}
