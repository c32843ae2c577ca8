package lookup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Limits on what one issue can make us read.
const (
	maxRefused = 4
	maxPaths   = 4
)

// nameCheck explains the types, arguments and values that an issue's errors refuse.
type nameCheck struct {
	*query
	// stated are the releases that the issue names, lowest first.
	stated []*record.Release
	// oldest and newest bound the releases that the reporter may be on.
	oldest, newest *record.Release
	additions      []addition
	removals       []removal
}

// checkNames looks up what the reporter's release refused, or what a request asks for.
func (q *query) checkNames() {
	c := newNameCheck(q)
	refusals := q.facts.Refusals()
	for _, r := range refusals[:min(len(refusals), maxRefused)] {
		c.check(r)
	}
	if len(refusals) == 0 && !c.checkRequest() {
		c.checkSuspects(q.facts.SuspectedRefusals())
	}
	c.reportAdditions()
	c.reportRemovals()
}

func newNameCheck(q *query) *nameCheck {
	c := &nameCheck{query: q, oldest: q.candidates[0], newest: q.release()}
	if c.stated, _ = q.statedReleases(); len(c.stated) > 0 {
		c.oldest, c.newest = c.stated[0], c.stated[len(c.stated)-1]
	}
	return c
}

// compareReleases puts nil, the default branch, last.
func compareReleases(a, b *record.Release) int {
	switch {
	case a == b:
		return 0
	case b == nil || a != nil && a.Before(b):
		return -1
	}
	return 1
}

func (c *nameCheck) check(r evidence.Refusal) {
	t := target{typeName: r.Resource, data: r.Data}
	switch {
	case r.Problem == evidence.UnsupportedInput:
		return
	case r.Problem == evidence.UnsupportedResource:
		c.checkType(t, r)
		return
	case r.Resource == "" && !r.InProviderBlock:
		var found bool
		if t, found = c.guessType(r.Name); !found {
			return
		}
	}
	at := c.newest
	if !c.defines(t, at.Commit) && len(c.stated) == 0 {
		// The error shows that the reporter still has the type.
		if b, found := c.timelineOf(t).removedBy(at, nil); found {
			at = b.before
		}
	}
	if schema := c.schemaOf(t, at.Commit); schema != nil && r.Problem == evidence.NotOneOf {
		c.checkValue(t, schema, at, r)
	} else if schema != nil {
		c.checkArgument(t, schema, at, r)
	}
}

func (c *nameCheck) checkType(t target, r evidence.Refusal) {
	if !c.isOurs(t.typeName) {
		return
	}
	if c.defines(t, c.newest.Commit) {
		c.findEarlierAddition([]target{t}, c.newest, true)
		return
	}
	_ = c.findLaterAddition([]target{t}, c.newest) || c.findInBeta(t, c.newest) ||
		c.findRemoval(t, c.newest, r.InState) || c.findMisspeltType(t)
}

func (c *nameCheck) checkArgument(t target, schema *provider.Type, at *record.Release, r evidence.Refusal) {
	if paths := c.pathsInModule(r); len(paths) > 0 {
		r.Paths = paths
	}
	var present, absent []target
	for _, path := range r.Paths {
		// Terraform does not look inside a block that it refuses.
		if c.defines(t.at(path), at.Commit) {
			present = append(present, t.at(path))
		} else if c.defines(t.at(parentPath(path)), at.Commit) {
			absent = append(absent, t.at(path))
		}
	}
	switch {
	case len(absent) > 0:
		t = absent[0]
		_ = c.findLaterAddition(absent, at) || c.findInBeta(t, at) || c.findRemoval(t, at, false) ||
			schema.Lacks(t.path) && (c.findMisplaced(t, schema, at, r) || c.findMisspeltArgument(t, schema, at))
	case len(present) > 0:
		_ = c.findWrongSyntax(present, schema, at, r) || c.findEarlierAddition(present, at, true)
	default:
		c.checkUnplaced(t.at(r.Name), schema, at, r)
	}
}

// checkUnplaced handles an argument whose block the issue does not show.
func (c *nameCheck) checkUnplaced(t target, schema *provider.Type, at *record.Release, r evidence.Refusal) {
	var present, later []target
	for _, a := range schema.Ending(r.Name) {
		present = append(present, t.at(a.Path))
	}
	if len(present) > 0 && c.findWrongSyntax(present, schema, at, r) {
		return
	}
	if c.defines(t, at.Commit) && len(c.stated) == 0 {
		present = []target{t}
	}
	// A published module has its arguments in the right blocks.
	wellPlaced := r.File != ""
	for _, commit := range laterCommits(c.Query, at) {
		if newer := c.schemaOf(t, commit); newer != nil && (len(present) == 0 || wellPlaced || !attr.IsCommon(r.Name)) {
			for _, a := range newer.Ending(r.Name) {
				if p := t.at(a.Path); !slices.Contains(later, p) && !c.defines(p, at.Commit) && c.defines(t.at(parentPath(a.Path)), at.Commit) {
					later = append(later, p)
				}
			}
		}
	}
	_ = (len(present) == 0 || len(c.stated) > 0) && c.findLaterAddition(later, at) ||
		c.findEarlierAddition(present, at, wellPlaced) || c.findInBeta(t, at) || c.findRemovalAnywhere(t, at) ||
		schema.Lacks(t.path) && (!wellPlaced && c.findMisplaced(t, schema, at, r) || len(present) == 0 && c.findMisspeltArgument(t, schema, at))
}

// checkSuspects looks for what the stated release lacks and another has, when no error names it.
func (c *nameCheck) checkSuspects(suspects []evidence.Refusal) {
	checked := 0
	for _, r := range suspects {
		t := target{typeName: r.Resource, data: r.Data}
		if checked >= maxRefused || !c.isOurs(t.typeName) {
			continue
		}
		at := c.newest
		if len(c.stated) > 0 && c.defines(t.at(r.Name), at.Commit) {
			at = c.oldest
		}
		schema := c.schemaOf(t, at.Commit)
		switch {
		case r.Name == "" && schema == nil:
			checked++
			_ = c.findLaterAddition([]target{t}, at) || len(c.stated) > 0 && c.findRemoval(t, at, false)
		case r.Name == "" || schema == nil:
		case len(r.Paths) == 0 && len(schema.Ending(r.Name)) == 0:
			checked++
			c.checkUnplaced(t.at(r.Name), schema, at, r)
		case len(r.Paths) > 0 && schema.Lacks(r.Paths[0]) && c.defines(t.at(parentPath(r.Paths[0])), at.Commit):
			checked++
			t = t.at(r.Paths[0])
			_ = c.findLaterAddition([]target{t}, at) || len(c.stated) > 0 && c.findRemoval(t, at, false)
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

// say adds a finding, unless its rule has made one already.
func (c *nameCheck) say(finding triage.Finding) bool {
	if !slices.ContainsFunc(c.result.Findings, func(f triage.Finding) bool { return f.Rule == finding.Rule }) {
		c.add(finding)
	}
	return true
}

// version names a release, with its provider where it could pass for the module's.
func (c *nameCheck) version(r *record.Release) string {
	if c.source.Upstream == "" {
		return r.Version
	}
	return cmp.Or(c.facts.Provider, "provider") + " " + r.Version
}

// youAreOn names the newest stated release below a limit, as a sentence to append.
func (c *nameCheck) youAreOn(limit *record.Release) string {
	for _, r := range slices.Backward(c.stated) {
		if compareReleases(r, limit) < 0 {
			return " You are on " + r.Version + "."
		}
	}
	return ""
}

// latest is the newest release by the query's moment.
func (c *nameCheck) latest() *record.Release { return c.Released()[len(c.Released())-1] }
