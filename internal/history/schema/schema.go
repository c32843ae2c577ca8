// Package schema reads resource schemas from Go source, and says in words how
// two of them differ. It knows the shapes of the plugin SDK and of the plugin
// framework, and needs neither types nor a build.
//
// Parse outlines one top-level declaration, so a caller that follows a file
// through history parses only the declarations that changed. Resolve joins
// outlines into a Schema. What it cannot follow it marks as unknown, and Compare
// says nothing about the unknown.
package schema

import (
	"slices"
	"strings"
)

// Schema holds a resource's attributes and blocks by dotted path.
type Schema map[string]Attribute

// Attribute is an attribute or block. Its traits are comparable summaries of code.
type Attribute struct {
	traits [traitCount]string
	// bodies summarises the functions that each trait names, where they were found.
	bodies [traitCount]string
	// opaque marks a definition, and partial a list of children, that comes from
	// code which could not be followed.
	opaque, partial bool
	// Uses names the declarations that define the attribute's behaviour.
	Uses []string
}

type trait int

const (
	valueType trait = iota
	required
	optional
	computed
	forceNew
	sensitive
	deprecated
	defaultValue
	validation
	comparison
	planning
	itemLimits
	companions
	// helperCall is the call that stands in for a definition.
	helperCall
	traitCount
)

// Find returns the paths that a name can mean: itself if it exists, or else the
// nested attributes whose paths end with it.
func (s Schema) Find(name string) []string {
	if _, ok := s[name]; ok {
		return []string{name}
	}
	return s.Ending(name)
}

// Ending returns every path that is the name or ends with it, sorted.
func (s Schema) Ending(name string) []string {
	var paths []string
	for path := range s {
		if path == name || strings.HasSuffix(path, "."+name) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Unknown reports that the path may exist inside a block that could not be read.
func (s Schema) Unknown(path string) bool {
	for parent := parentOf(path); parent != ""; parent = parentOf(parent) {
		if a, ok := s[parent]; ok {
			return a.opaque || a.partial
		}
	}
	return false
}

// Within reports whether a path is the named attribute or lies inside it.
func Within(path, name string) bool {
	return strings.Contains("."+path+".", "."+name+".")
}

func parentOf(path string) string {
	return path[:max(0, strings.LastIndexByte(path, '.'))]
}
