package evidence

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage/ctytext"
)

// findAttributes names the attributes at fault: those of the errors, else those that
// a plan changes, else those of tolerated faults, else a guess from the reporter's words.
func findAttributes(facts *Facts, issue *document, about subject, keys map[string]bool) (attributes []string, guessed bool) {
	concerns := func(resource string) bool {
		return resource == "" || len(facts.Resources) == 0 || slices.Contains(facts.Resources, resource)
	}
	schema := configuredPaths(facts.Config, concerns)
	var failed, tolerated names
	for _, d := range facts.Diagnostics {
		switch {
		case !concerns(d.Resource):
		case d.Tolerated:
			tolerated.add(d.Attribute)
		case isConsistencyError(d.Summary):
			failed.add(d.Attribute)
		default:
			failed.add(schema.complete(d.Attribute))
		}
	}
	inTitle := func(path string) bool { return mentions(facts.Title, attr.Leaf(path)) }
	inProse := func(path string) bool { return mentions(head(facts.Prose, maxProse), attr.Leaf(path)) }
	for _, tier := range []names{failed, changedAttributes(facts.Changes, concerns).preferring(inProse), tolerated} {
		if len(tier) > 0 {
			return tier.preferring(inTitle), false
		}
	}
	attributes = guessAttributes(facts, issue, about, schema, keys)
	return attributes, len(attributes) > 0
}

// dropNoise removes lines such as `false -> null` from a resource that has a real change too.
// The SDK prints them beside any change, and they would plan nothing by themselves.
func dropNoise(changes []PlanChange, title string) {
	isNoise := func(c AttributeChange) bool {
		return c.Change == ctytext.NullVsEmpty && c.Action != "add" && !c.ForcesReplacement && !c.Block && !c.Rewritten && c.Set == "" && !mentions(title, attr.Leaf(c.Path))
	}
	for i, change := range changes {
		if slices.ContainsFunc(change.Attributes, func(c AttributeChange) bool { return !isNoise(c) && c.Change != ctytext.UnknownAtPlan }) {
			changes[i].Attributes = slices.DeleteFunc(change.Attributes, isNoise)
		}
	}
}

// changedAttributes returns what forces a replacement, or else what changes. A value
// that is only known after apply is mostly a consequence, so it counts last.
func changedAttributes(changes []PlanChange, concerns func(string) bool) names {
	var forcing, changed, unknown names
	for _, change := range changes {
		for _, attribute := range change.Attributes {
			switch {
			case !concerns(change.Resource) || change.Tainted:
			case attribute.ForcesReplacement:
				forcing.add(attribute.Path, attribute.Set)
			case attribute.Path == "id":
			case attribute.Change != ctytext.UnknownAtPlan:
				changed.add(attribute.Path, attribute.Set)
			case change.Action != "replace":
				unknown.add(attribute.Path)
			}
		}
	}
	for _, tier := range []names{forcing, changed} {
		if len(tier) > 0 {
			return tier
		}
	}
	return unknown
}

// configured maps each name in the pasted configuration to its path, or to the
// name itself where it has several.
type configured map[string]string

func configuredPaths(blocks []Block, concerns func(string) bool) configured {
	paths := configured{}
	note := func(written string, inResource bool) {
		var path attributePath
		for step := range strings.SplitSeq(written, ".") {
			if path = path.with(step); metaArguments[step] || sharedNames[step] && !inResource {
				return
			}
		}
		name := attr.Leaf(written)
		if known, seen := paths[name]; seen && known != path.text {
			paths[name] = name
		} else if path.text == written {
			paths[name] = written
		}
	}
	for _, block := range blocks {
		if !concerns(block.Type) {
			continue
		}
		for _, path := range block.Blocks {
			note(path, block.Type != "")
		}
		for _, argument := range block.Arguments {
			note(argument.Path, block.Type != "")
		}
	}
	return paths
}

// complete returns the full path of an attribute that was given by its name alone.
func (c configured) complete(name string) string {
	if path, found := c[name]; found {
		return path
	}
	return name
}

// mentions reports whether text has name as a whole word.
func mentions(text, name string) bool {
	for rest := text; name != ""; {
		before, remainder, found := strings.Cut(rest, name)
		if !found {
			break
		}
		if (before == "" || !isWord(before[len(before)-1])) && (remainder == "" || !isWord(remainder[0])) {
			return true
		}
		rest = remainder
	}
	return false
}
