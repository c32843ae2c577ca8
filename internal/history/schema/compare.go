// Package schema compares two versions of a type's schema, and says in words how they differ.
package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/provider"
)

// Kind is a way in which an attribute changed.
type Kind int

// The kinds of change, the most significant first.
const (
	Added Kind = iota
	Removed
	Retyped
	NowComputed
	NoLongerComputed
	NowForceNew
	NoLongerForceNew
	NowRequired
	NowOptional
	NowDeprecated
	NowSensitive
	NoLongerSensitive
	DefaultChanged
	ComparisonChanged
	PlanningChanged
	ValidationChanged
	LimitsChanged
	CompanionsChanged
	Redefined
)

// wording holds a phrase for each kind, around the attributes' names.
var wording = [...]string{
	Added:             "added %s",
	Removed:           "removed %s",
	Retyped:           "changed the type of %s",
	NowComputed:       "made %s `Computed`",
	NoLongerComputed:  "removed `Computed` from %s",
	NowForceNew:       "made %s `ForceNew`",
	NoLongerForceNew:  "removed `ForceNew` from %s",
	NowRequired:       "made %s required",
	NowOptional:       "made %s optional",
	NowDeprecated:     "deprecated %s",
	NowSensitive:      "made %s sensitive",
	NoLongerSensitive: "removed `Sensitive` from %s",
	DefaultChanged:    "changed the default of %s",
	ComparisonChanged: "changed how %s is compared",
	PlanningChanged:   "changed how %s is planned",
	ValidationChanged: "changed the validation of %s",
	LimitsChanged:     "changed how many items %s takes",
	CompanionsChanged: "changed which arguments go with %s",
	Redefined:         "changed the definition of %s",
}

// Change is one thing that happened to an attribute.
type Change struct {
	Path string
	Kind Kind
	// Was and Is are the attribute before and after. One is zero if it was added or removed.
	Was, Is provider.Attribute
}

// OnlyCode reports a change that shows in the code behind an attribute, and in none of its
// flags or values. Such code may have been rewritten to the same effect.
func (c Change) OnlyCode() bool {
	switch c.Kind {
	case ComparisonChanged:
		return c.Was.SuppressesDiff == c.Is.SuppressesDiff && c.Was.OwnHash == c.Is.OwnHash
	case ValidationChanged:
		return len(c.Was.Allowed)+len(c.Is.Allowed) == 0
	case DefaultChanged:
		return c.Was.Default == c.Is.Default
	}
	return c.Kind == PlanningChanged || c.Kind == CompanionsChanged || c.Kind == Redefined
}

// Compare lists how a schema changed, the most significant change first. A block that was
// added or removed is one change, without its attributes. Parts that could not be read are
// left out.
func Compare(before, after *provider.Type) []Change {
	if before == nil || after == nil {
		return nil
	}
	var changes []Change
	for _, is := range after.Attributes {
		if was, existed := before.Attribute(is.Path); existed {
			changes = append(changes, compareAttribute(was, is)...)
		} else if lacks(before, is.Path) {
			changes = append(changes, Change{Path: is.Path, Kind: Added, Is: is})
		}
	}
	for _, was := range before.Attributes {
		if lacks(after, was.Path) {
			changes = append(changes, Change{Path: was.Path, Kind: Removed, Was: was})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Path, b.Path))
	})
	return changes
}

// lacks reports that a type certainly has no such path, although it has the path's parent.
func lacks(t *provider.Type, path string) bool {
	if dot := strings.LastIndexByte(path, '.'); dot > 0 {
		if _, hasParent := t.Attribute(path[:dot]); !hasParent {
			return false
		}
	}
	return t.Lacks(path)
}

func compareAttribute(was, is provider.Attribute) []Change {
	var changes []Change
	note := func(happened bool, kind Kind) {
		if happened {
			changes = append(changes, Change{Path: is.Path, Kind: kind, Was: was, Is: is})
		}
	}
	if was.Kind == "" || is.Kind == "" {
		note(was.Kind == is.Kind && was.Code.Definition != is.Code.Definition, Redefined)
		return changes
	}
	note(was.Kind != is.Kind, Retyped)
	note(!was.Computed && is.Computed, NowComputed)
	note(was.Computed && !is.Computed, NoLongerComputed)
	note(!was.ForceNew && is.ForceNew, NowForceNew)
	note(was.ForceNew && !is.ForceNew, NoLongerForceNew)
	note(!was.Required && is.Required, NowRequired)
	note(!was.Optional && is.Optional, NowOptional)
	note(!was.Deprecated && is.Deprecated, NowDeprecated)
	note(!was.Sensitive && is.Sensitive, NowSensitive)
	note(was.Sensitive && !is.Sensitive, NoLongerSensitive)
	note(was.Code.Default != is.Code.Default, DefaultChanged)
	note(was.Code.Comparison != is.Code.Comparison, ComparisonChanged)
	note(was.Code.Planning != is.Code.Planning, PlanningChanged)
	note(validatesDifferently(was, is), ValidationChanged)
	note(was.Code.Limits != is.Code.Limits, LimitsChanged)
	note(was.Code.Companions != is.Code.Companions, CompanionsChanged)
	return changes
}

// validatesDifferently compares two lists of values by their members, however they are written.
func validatesDifferently(was, is provider.Attribute) bool {
	if len(was.Allowed) == 0 || len(is.Allowed) == 0 {
		return was.Code.Validation != is.Code.Validation
	}
	return was.IgnoresCase != is.IgnoresCase || !slices.Equal(slices.Sorted(slices.Values(was.Allowed)), slices.Sorted(slices.Values(is.Allowed)))
}

// Within reports whether a path is the named attribute or lies inside it.
func Within(path, name string) bool { return strings.Contains("."+path+".", "."+name+".") }

// Describe words the first two kinds of change in a list from Compare, as Markdown:
// "removed `Computed` from `ttl` and changed how `ttl` is compared".
func Describe(changes []Change) string {
	var phrases []string
	for len(changes) > 0 && len(phrases) < 2 {
		first, sameKind := changes[0], 1
		for sameKind < len(changes) && changes[sameKind].Kind == first.Kind && first.Kind != Retyped {
			sameKind++
		}
		names := "`" + first.Path + "`"
		if sameKind == 2 {
			names += " and `" + changes[1].Path + "`"
		} else if sameKind > 2 {
			names += fmt.Sprintf(" and %d other attributes", sameKind-1)
		}
		phrase := fmt.Sprintf(wording[first.Kind], names)
		switch {
		case first.Kind == Retyped:
			phrase = fmt.Sprintf("changed %s from %s to %s", names, first.Was.Kind, first.Is.Kind)
		case sameKind > 1:
			phrase = strings.NewReplacer(" is compared", " are compared", " is planned", " are planned", " takes", " take").Replace(phrase)
		}
		phrases, changes = append(phrases, phrase), changes[sameKind:]
	}
	return strings.Join(phrases, ", and ")
}
