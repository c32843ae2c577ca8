package schema

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// maxNodes stops helpers that use each other many times over from multiplying
// without bound. The largest real schemas have a few thousand attributes.
const maxNodes = 20000

// Code is the Go code around a resource.
type Code interface {
	// Outline returns a declaration's outline, or nil if there is none by that name.
	Outline(name string) *Outline
	// Digest summarises a declaration's code, or is empty if there is none.
	Digest(name string) string
}

// formerSchema matches the declarations that keep old schemas for state upgrades.
var formerSchema = regexp.MustCompile(`(?i)(?:[a-z_]v\d+(?:schema|resource)?$|upgrade_?state|state_?upgrade|migrat|IdentitySchema)`)

// Resolve builds the schema that the named declarations of a resource's own
// files define, as it is in one major version of the provider.
func Resolve(code Code, own []string, major int) Schema {
	r := resolver{code: code, major: major, schema: Schema{}}
	nested := map[string]bool{}
	for _, name := range own {
		if outline := code.Outline(name); outline != nil {
			for _, n := range outline.root.children {
				r.markHelpers(n, nested)
			}
			if outline.definition != nil {
				r.markHelpers(outline.definition, nested)
			}
		}
	}
	var listing []string
	for _, name := range own {
		outline := code.Outline(name)
		if outline != nil && outline.definition == nil && !nested[name] && !nested[methodName(name)] && !formerSchema.MatchString(name) {
			listing = append(listing, name)
		}
	}
	done := map[string]bool{}
	for _, name := range listing {
		r.list("", name, done)
	}
	return r.schema
}

func methodName(name string) string { return name[strings.IndexByte(name, '.')+1:] }

type resolver struct {
	code   Code
	major  int
	schema Schema
	nodes  int
	// active names the helpers being followed, to stop at recursion.
	active []string
}

// markHelpers records the declarations that supply the inside of a block, since
// their attributes are not at the top level.
func (r *resolver) markHelpers(n *node, nested map[string]bool) {
	for _, name := range n.helpers {
		if outline := r.code.Outline(name); !nested[name] && outline.defines() {
			nested[name] = true
			if outline.definition != nil {
				r.markHelpers(outline.definition, nested)
			}
			r.markHelpers(&outline.root, nested)
		}
	}
	for _, child := range n.children {
		r.markHelpers(child, nested)
	}
}

// list adds the attributes that a declaration lists, and those that it merges in.
func (r *resolver) list(parent, name string, done map[string]bool) {
	outline := r.code.Outline(name)
	if outline == nil || done[name] || slices.Contains(r.active, name) || formerSchema.MatchString(name) {
		return
	}
	done[name] = true
	for _, helper := range outline.root.helpers {
		if merged := r.code.Outline(helper); merged != nil && merged.definition == nil {
			r.list(parent, helper, done)
		}
	}
	r.active = append(r.active, name)
	for _, n := range outline.root.children {
		r.add(join(parent, n.path), n)
	}
	r.active = r.active[:len(r.active)-1]
}

func (r *resolver) add(path string, n *node) {
	if r.nodes++; r.nodes > maxNodes || !n.majors.include(r.major) {
		return
	}
	existing, exists := r.schema[path]
	switch {
	case n.deletes:
		maps.DeleteFunc(r.schema, func(p string, _ Attribute) bool { return strings.HasPrefix(p+".", path+".") })
	case n.amends && exists:
		for t, value := range n.traits {
			if value == "false" {
				existing.traits[t] = ""
			} else if value != "" {
				existing.traits[t] = value
			}
		}
		r.schema[path] = existing
	case !n.amends:
		r.schema[path] = Attribute{opaque: true, traits: n.traits}
		r.define(path, n)
	}
}

func (r *resolver) define(path string, n *node) {
	a := r.schema[path]
	if n.defined {
		a.traits, a.opaque = n.traits, false
		for t, names := range n.mentions {
			for _, name := range names {
				if digest := r.code.Digest(name); digest != "" {
					a.bodies[t] += digest
					a.Uses = append(a.Uses, name)
				}
			}
		}
	}
	found := false
	for _, name := range n.helpers {
		if r.code.Outline(name) != nil {
			found = true
			a.Uses = append(a.Uses, name)
		}
	}
	a.partial = a.partial || n.defined && len(n.helpers) > 0 && !found
	r.schema[path] = a
	for _, child := range n.children {
		r.add(join(path, child.path), child)
	}
	for _, name := range n.helpers {
		r.follow(path, name, !n.defined)
	}
}

// follow takes a helper's children, and its definition if that is wanted.
func (r *resolver) follow(path, name string, wantDefinition bool) {
	outline := r.code.Outline(name)
	if outline == nil || slices.Contains(r.active, name) {
		return
	}
	if r.nodes++; outline.definition != nil && wantDefinition && r.nodes <= maxNodes {
		r.active = append(r.active, name)
		r.define(path, outline.definition)
		r.active = r.active[:len(r.active)-1]
	}
	if outline.definition == nil || len(outline.root.children) > 0 {
		r.list(path, name, map[string]bool{})
	}
}
