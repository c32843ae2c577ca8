package lookup

import (
	"cmp"
	"slices"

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
	// unconfirmed reports that nothing in the issue says that anything was refused.
	unconfirmed bool
	additions   []addition
	removals    []removal
}

// checkNames looks up what the reporter's release refused, or what a request asks for.
func (q *query) checkNames() {
	c := newNameCheck(q)
	refusals := q.facts.Refusals()
	for _, r := range refusals[:min(len(refusals), maxRefused)] {
		c.check(r)
	}
	if len(refusals) == 0 && q.facts.Kind == evidence.Feature {
		c.checkRequest()
	} else if len(refusals) == 0 {
		c.checkSuspects()
	}
	c.checkRequired()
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
		// Terraform also finds no schema when the provider itself is missing.
		_ = !r.InState && c.findEarlierAddition([]target{t}, c.newest, true)
		return
	}
	_ = c.findLaterAddition([]target{t}, c.newest) || c.findInBeta(t, c.newest) ||
		c.findRemoval(t, c.newest, r.InState) || c.findMisspeltType(t) || !r.InState && c.findAbsentType(t)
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
			schema.Lacks(t.path) && (c.findMisplaced(t, schema, at, r) || c.findMisspeltArgument(t, schema, at) || r.Resource != "" && c.findAbsentArgument(t, at))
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
	nested := slices.DeleteFunc(slices.Clone(present), func(p target) bool { return p == t })
	if r.Indented && len(nested) > 0 {
		present = nested
	} else if len(nested) < len(present) && len(c.stated) == 0 {
		present = []target{t}
	}
	// A published module has its arguments in the right blocks.
	wellPlaced := r.File != "" || r.Indented && len(nested) > 0 && len(c.stated) == 0
	if len(present) == 0 || len(c.stated) > 0 && (wellPlaced || !attr.IsCommon(r.Name)) {
		later = c.laterPaths(t, at)
	}
	_ = c.findLaterAddition(later, at) ||
		c.findEarlierAddition(present, at, wellPlaced) || c.findInBeta(t, at) || c.findRemovalAnywhere(t, at) ||
		schema.Lacks(t.path) && (!wellPlaced && len(c.stated) > 0 && c.findMisplaced(t, schema, at, r) || len(present) == 0 && c.findMisspeltArgument(t, schema, at) ||
			r.Resource != "" && c.findAbsentArgument(t, at))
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
