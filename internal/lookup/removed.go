package lookup

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

// removal is a target with the release that dropped it.
type removal struct {
	target
	boundary
	successor
	// inState marks a type that the reporter's state still holds.
	inState bool
	// back is a later major version's release that has the name again, or nil.
	back *record.Release
}

func (c *nameCheck) lastGood() *record.Release {
	if c.facts.Versions.LastGoodIsModule {
		return nil
	}
	return c.FindRelease(c.facts.Versions.LastGood)
}

// findRemoval looks for a refused name before a release that lacks it.
func (c *nameCheck) findRemoval(t target, lacking *record.Release, inState bool) bool {
	b, found := c.timelineOf(t).removedBy(lacking, c.lastGood())
	if !found || !c.confirmsAbsence(t, b.after.Commit, b.before.Commit) {
		return false
	}
	// A type that goes in a minor release, and keeps its docs, has more likely moved out of the reader's sight.
	if t.path == "" && !isBreaking(b) && c.pageOf(t, b.after) != nil {
		return false
	}
	if !slices.ContainsFunc(c.removals, func(r removal) bool { return r.target == t }) {
		c.removals = append(c.removals, removal{target: t, boundary: b, successor: c.findSuccessor(t, b, lacking), inState: inState})
	}
	return true
}

// findRemovalBefore handles a name that was removed, and came back only with a later major
// version. That is too large an upgrade to advise, and the name may mean something else there.
func (c *nameCheck) findRemovalBefore(a addition, lacking *record.Release) bool {
	if a.after == nil || !isBreaking(boundary{lacking, a.after}) || !c.findRemoval(a.target, lacking, false) {
		return false
	}
	c.removals[slices.IndexFunc(c.removals, func(r removal) bool { return r.target == a.target })].back = a.after
	return true
}

// backIn names the release that has a removed name again, as a sentence to append.
func backIn(r *record.Release) string {
	if r == nil {
		return ""
	}
	return " The name is back in " + r.Version + "."
}

// findRemovalAnywhere is findRemoval for a name whose block is not known.
func (c *nameCheck) findRemovalAnywhere(t target, lacking *record.Release) bool {
	gone := func(commit string) (target, bool) {
		if schema := c.schemaOf(t, commit); schema != nil {
			for _, a := range schema.Find(t.path) {
				if !c.defines(t.at(a.Path), lacking.Commit) && c.defines(t.at(parentPath(a.Path)), lacking.Commit) {
					return t.at(a.Path), a.Path == t.path || !attr.IsCommon(t.path)
				}
			}
		}
		return target{}, false
	}
	b, found := timeline{Query: c.Query, has: func(commit string) bool { _, ok := gone(commit); return ok }}.removedBy(lacking, c.lastGood())
	if !found {
		return false
	}
	removed, _ := gone(b.before.Commit)
	return c.findRemoval(removed, lacking, false)
}

// isBreaking reports a step between releases that is allowed to break configurations.
func isBreaking(b boundary) bool {
	return b.after.Number[0] == 0 || b.before.Number[0] != b.after.Number[0]
}

func (c *nameCheck) reportRemovals() {
	if len(c.removals) == 0 {
		return
	}
	lead := c.removals[0]
	// A reporter who names the replacement has tried it, and is reporting what happened then.
	if slices.ContainsFunc(lead.names, func(name string) bool { return !lead.inState && c.namesInProse(name) }) {
		return
	}
	finding := triage.Finding{Rule: rule.NameRemoved, Claim: lead.name() + " was removed", Links: lead.links}
	if lead.renamed {
		finding.Claim = lead.name() + " was renamed"
	}
	if finding.Detail = "in " + c.version(lead.after); lead.path != "" {
		finding.Detail = "in " + lead.owner() + " " + lead.after.Version
	}
	finding.Detail += lead.advice() + backIn(lead.back)
	if lead.inState {
		finding.Detail += " Your state still holds it: run `terraform state rm` on it"
		if len(lead.names) > 0 {
			finding.Detail += ", then import the object as the new type"
		}
		finding.Detail += "."
	}
	for _, r := range c.removals[1:] {
		finding.Detail += " " + r.name() + " went in " + r.after.Version
		if len(r.names) == 0 {
			r.reason = ""
		}
		finding.Detail += r.advice() + backIn(r.back)
	}
	finding.Detail += c.youAreOn(nil)
	// Without notice, a removal in a minor release may be a mistake.
	if isBreaking(lead.boundary) || lead.announced {
		finding.Effect = c.answers()
	}
	c.say(finding)
	c.result.Missing = true
	if lead.path == "" && lead.typeName == c.result.Resource {
		c.result.Schema = &triage.Schema{Removed: true}
	}
	position, _ := c.definition(lead.target, lead.before.Commit)
	if commit := c.timelineOf(lead.target).commitAt(lead.boundary, false, position.File); commit != nil {
		pull := pullOf(commit, lead.boundary, rule.NameRemoved, "removed "+lead.name(), c.source.Upstream)
		pull.Removed = true
		c.addPull(pull, lead.name())
	}
}

// namesInProse reports that the reporter's own words have a name, or the block that it is in, as code spells it.
func (c *nameCheck) namesInProse(path string) bool {
	first, _, _ := strings.Cut(path, ".")
	return strings.Contains(first, "_") && provider.Passage{Text: c.facts.Prose}.Mentions(first)
}

// maxSuccessors bounds the names that a finding lists in full.
const maxSuccessors = 3

// advice ends the sentence that names a removal.
func (s successor) advice() string {
	switch {
	case len(s.names) > maxSuccessors:
		return ": use " + spanList(s.names[:2], "and") + ", among others."
	case len(s.names) > 0:
		return ": use " + spanList(s.names, s.conjunction) + "."
	case s.reason != "":
		return ": " + s.reason
	}
	return "."
}
