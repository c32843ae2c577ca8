package lookup

import (
	"slices"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
)

func (c *sinceCheck) removed() *Change {
	t := target{typeName: c.result.Resource, data: c.result.Data}
	if t.typeName == "" || c.result.Missing {
		return nil
	}
	ruleID, doubt := rule.BacklogTypeRemoved, c.survivingType(t)
	if c.defines(t, c.now.Commit) {
		if len(c.result.Attributes) == 0 {
			return nil
		}
		if t = t.at(c.result.Attributes[0]); c.defines(t, c.now.Commit) {
			return nil
		}
		if !c.isAbout(t.path) {
			return nil
		}
		ruleID, doubt = rule.BacklogArgumentRemoved, c.survivingArgument(t)
	}
	if !c.defines(t, c.then.Commit) || !c.findRemoval(t, c.now, false) {
		return nil
	}
	r := c.removals[0]
	position, _ := c.definition(t, r.before.Commit)
	change := &Change{
		Pull:     pullAt(c.timelineOf(t), r.boundary, false, position.File, ruleID, "removed "+t.name()),
		Resource: t.typeName, Links: r.links, Successors: r.names, Advice: r.advice(), Doubt: doubt,
	}
	// A change to other files only switched the major version on, and would tell a reader nothing.
	if at, merged := c.PositionOf(change.Pull.Number); merged && !slices.ContainsFunc(c.Commits[at].Edits, func(e git.Edit) bool { return e.Path == position.File }) {
		change.Pull.Number, change.Pull.Subject = 0, ""
	}
	if t.path != "" {
		change.Pull.Reason += " from " + t.owner()
	}
	switch {
	case doubt != "":
	case r.after.Time.Before(c.reading.Issue.CreatedAt):
		change.Doubt = "The issue was opened after that release, and may be about the removal."
	case slices.ContainsFunc(r.names, c.namesInProse):
		change.Doubt = "The issue also names the successor."
	case t.path == "" && !c.isAboutType(t):
		change.Doubt = "Neither the title nor an error or plan names that type."
	}
	return change
}

// isAbout reports an attribute that an error, a plan or the title names, and not only the prose.
func (c *sinceCheck) isAbout(path string) bool {
	leaf := attr.Leaf(path)
	named := slices.ContainsFunc(c.facts.Attributes, func(name string) bool { return attr.Leaf(name) == leaf })
	return named && !c.facts.AttributesGuessed || !attr.IsCommon(leaf) && provider.Passage{Text: c.facts.Title}.Mentions(leaf)
}

// isAboutType reports a type that is the only one at issue, or that the title or the output names.
func (c *sinceCheck) isAboutType(t target) bool {
	return len(c.facts.Resources) <= 1 || provider.Passage{Text: c.facts.Title + "\n" + c.facts.Output}.Mentions(t.typeName)
}

// survivingType doubts the removal of one of an issue's types if another is still there.
func (c *sinceCheck) survivingType(gone target) string {
	for _, name := range c.facts.Resources[:min(len(c.facts.Resources), maxSubjects)] {
		data, _ := c.facts.MeansDataSource(name)
		if other := (target{typeName: name, data: data}); name != gone.typeName && c.isOurs(name) && c.defines(other, c.now.Commit) {
			return "The issue is also about " + other.name() + ", which still exists."
		}
	}
	return ""
}

// survivingArgument is survivingType for the attributes that an error, a plan or the title names.
func (c *sinceCheck) survivingArgument(gone target) string {
	for _, path := range c.result.Attributes[1:] {
		if !isInside(gone.path, path) && c.isAbout(path) && c.defines(gone.at(path), c.now.Commit) {
			return "The issue is also about " + markdown.Code(path) + ", which still exists."
		}
	}
	return ""
}
