package lookup

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage"
)

// target is a type, or a path in it, that can be looked for in any release.
type target struct {
	// typeName is empty for the provider's own block.
	typeName string
	data     bool
	// path is empty for the type itself.
	path string
}

func (t target) at(path string) target { return target{t.typeName, t.data, path} }

// name is the target as a code span.
func (t target) name() string {
	if t.path == "" {
		return t.owner()
	}
	return markdown.Code(t.path)
}

// owner names the target's type.
func (t target) owner() string {
	switch {
	case t.typeName == "":
		return "the provider block"
	case t.data:
		return markdown.Code("data." + t.typeName)
	}
	return markdown.Code(t.typeName)
}

// in continues a sentence about the target with its type, unless it is the type.
func (t target) in() string {
	if t.path == "" {
		return ""
	}
	return " in " + t.owner()
}

func parentPath(path string) string { return path[:max(0, strings.LastIndexByte(path, '.'))] }

func childPath(parent, name string) string { return strings.TrimPrefix(parent+"."+name, ".") }

// schemaOf returns the target's type at a commit, or nil.
func (q *query) schemaOf(t target, commit string) *provider.Type {
	if t.typeName == "" {
		return q.ProviderAt(commit).Config()
	}
	return q.ProviderAt(commit).Type(t.typeName, t.data)
}

// definition returns where a commit defines the target.
func (q *query) definition(t target, commit string) (provider.Position, bool) {
	schema := q.schemaOf(t, commit)
	if schema == nil {
		return provider.Position{}, false
	}
	if t.path == "" {
		return schema.Position, true
	}
	a, found := schema.Attribute(t.path)
	return a.Position, found && !a.Removed
}

func (q *query) defines(t target, commit string) bool {
	_, found := q.definition(t, commit)
	return found
}

func (q *query) timelineOf(t target) timeline {
	return timeline{Query: q.Query, has: func(commit string) bool { return q.defines(t, commit) }}
}

// confirmsAbsence reports that one commit really lacks what a neighbouring one has, and
// that the reader did not just fail to find it there.
func (q *query) confirmsAbsence(t target, lacking, having string) bool {
	if t.path == "" {
		// The reader must know that commit's layout, so it must find the types that are documented next to this one.
		names := q.ProviderAt(lacking).TypeNames(false)
		i, _ := slices.BinarySearch(names, t.typeName)
		return len(names) == 0 || slices.ContainsFunc(names[max(0, i-2):min(len(names), i+3)], func(name string) bool {
			return name != t.typeName && q.defines(target{typeName: name}, lacking)
		})
	}
	schema := q.schemaOf(t, lacking)
	if schema == nil {
		return q.confirmsAbsence(t.at(""), lacking, having)
	}
	if schema.Lacks(t.path) {
		return true
	}
	// The reading is incomplete, but the file that defines it may show the change.
	position, _ := q.definition(t, having)
	without, existed := q.ProviderAt(lacking).Read(position.File)
	with, _ := q.ProviderAt(having).Read(position.File)
	key := `"` + attr.Leaf(t.path) + `"`
	return existed && strings.Count(without, key) < strings.Count(with, key)
}

// commitOf is a release's commit, or for nil the default branch's.
func (q *query) commitOf(r *record.Release) string {
	if r == nil {
		return q.Commits[q.Tip()].Hash
	}
	return r.Commit
}

func (q *query) pageOf(t target, r *record.Release) *provider.Page {
	if t.typeName == "" {
		return q.ProviderAt(q.commitOf(r)).IndexPage()
	}
	return q.ProviderAt(q.commitOf(r)).Page(t.typeName, t.data)
}

// linkTo links the target's docs at a release or, failing that, its schema. A nil release
// is the default branch.
func (q *query) linkTo(t target, r *record.Release) []triage.Link {
	page := q.pageOf(t, r)
	if entry, found := page.Entry(t.path); found {
		return []triage.Link{q.linkAt("docs", r, entry.Position)}
	}
	if page != nil && t.path == "" {
		return []triage.Link{q.linkAt("docs", r, provider.Position{File: page.File, Line: 1})}
	}
	return q.linkToSchema(t, r)
}

func (q *query) linkToSchema(t target, r *record.Release) []triage.Link {
	if position, found := q.definition(t, q.commitOf(r)); found && position.File != "" {
		return []triage.Link{q.linkAt("schema", r, position)}
	}
	return nil
}

func (q *query) linkAt(text string, r *record.Release, p provider.Position) triage.Link {
	if r == nil {
		r = &record.Release{Tag: q.commitOf(nil)}
	}
	return q.link(text, r, p)
}

// spanList makes a phrase of names: "`a`, `b` or `c`".
func spanList(names []string, conjunction string) string {
	spans := slices.Clone(names)
	for i, name := range names {
		spans[i] = markdown.Code(name)
	}
	if last := len(spans) - 1; last > 0 {
		return strings.Join(spans[:last], ", ") + " " + conjunction + " " + spans[last]
	}
	return strings.Join(spans, "")
}
