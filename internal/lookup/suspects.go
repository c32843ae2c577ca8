package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// checkSuspects looks for what the stated release lacks and another has, when no error names it.
func (c *nameCheck) checkSuspects() {
	suspects, said := c.facts.SuspectedRefusals()
	if c.unconfirmed = !said; !said && (len(c.stated) == 0 || len(c.reading.Classes) > 0 || c.facts.Kind == evidence.Docs) {
		return
	}
	checked := 0
	for _, r := range suspects {
		t := target{typeName: r.Resource, data: r.Data}
		if checked >= maxRefused || !c.isOurs(t.typeName) {
			continue
		}
		at := c.newest
		if said && len(c.stated) > 0 && c.defines(t.at(r.Name), at.Commit) {
			at = c.oldest
		}
		schema := c.schemaOf(t, at.Commit)
		switch {
		case r.Name == "" && schema == nil:
			checked++
			_ = c.findLaterAddition([]target{t}, at) || said && len(c.stated) > 0 && c.findRemoval(t, at, false)
		case r.Name == "" || schema == nil:
		case len(r.Paths) == 0 && len(schema.Ending(r.Name)) == 0:
			checked++
			t = t.at(r.Name)
			_ = c.findLaterAddition(c.laterPaths(t, at), at) || said && len(c.stated) > 0 && c.findRemovalAnywhere(t, at)
		case len(r.Paths) > 0 && schema.Lacks(r.Paths[0]) && c.defines(t.at(parentPath(r.Paths[0])), at.Commit):
			checked++
			t = t.at(r.Paths[0])
			_ = c.findLaterAddition([]target{t}, at) || said && len(c.stated) > 0 && c.findRemoval(t, at, false)
		}
	}
}

var typeInNote = regexp.MustCompile("`([a-z0-9]+(?:_[a-z0-9]+)+)`")

// guessType picks the type for an error that names none: the only one in the issue, or the
// first that has the name. With none in the issue, the changelog may tie the name to one type.
func (c *nameCheck) guessType(name string) (target, bool) {
	types := c.facts.Resources[:min(len(c.facts.Resources), 3)]
	if len(types) == 1 {
		return target{typeName: types[0], data: c.result.Data && types[0] == c.result.Resource}, true
	}
	fromNotes := len(types) == 0 && strings.Contains(name, "_")
	if fromNotes {
		types = c.typesNotedWith(name)
	}
	var fitting []target
	for _, typeName := range types {
		if schema := c.schemaOf(target{typeName: typeName}, c.commitOf(c.latest())); schema != nil && len(schema.Ending(name)) > 0 {
			fitting = append(fitting, target{typeName: typeName})
		}
	}
	if len(fitting) == 0 || fromNotes && len(fitting) > 1 {
		return target{}, false
	}
	return fitting[0], true
}

func (c *nameCheck) typesNotedWith(name string) []string {
	var types []string
	for _, commit := range c.Commits[:c.Tip()+1] {
		for _, note := range commit.Notes {
			if note.Since.After(c.at) || !strings.Contains(note.Text, name+"`") {
				continue
			}
			for _, m := range typeInNote.FindAllStringSubmatch(note.Text, 10) {
				if len(types) < maxPaths && c.isOurs(m[1]) && !slices.Contains(types, m[1]) {
					types = append(types, m[1])
				}
			}
		}
	}
	return types
}
