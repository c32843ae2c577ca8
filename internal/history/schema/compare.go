package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Kind is a way in which an attribute changed.
type Kind int

// The kinds of change, the most telling first.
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
	// From and To are the types of a Retyped attribute, where both are known.
	From, To string
}

var knownTypes = []string{"string", "bool", "int", "float", "number", "list", "set", "map", "object", "dynamic"}

// Compare lists how a schema changed, the most telling change first. A block that
// came or went stands for all inside it.
func Compare(before, after Schema) []Change {
	var changes []Change
	for path, is := range after {
		if was, existed := before[path]; existed {
			changes = append(changes, compareAttribute(path, was, is)...)
		} else if lacks(before, path) {
			changes = append(changes, Change{Path: path, Kind: Added})
		}
	}
	for path := range before {
		if _, remains := after[path]; !remains && lacks(after, path) {
			changes = append(changes, Change{Path: path, Kind: Removed})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Path, b.Path))
	})
	return changes
}

// lacks reports that a schema has a path's parent, and certainly not the path.
func lacks(s Schema, path string) bool {
	_, hasParent := s[parentOf(path)]
	return (hasParent || parentOf(path) == "") && !s.Unknown(path)
}

func compareAttribute(path string, was, is Attribute) []Change {
	var changes []Change
	note := func(happened bool, kind Kind) {
		if happened {
			changes = append(changes, Change{Path: path, Kind: kind})
		}
	}
	if was.opaque || is.opaque {
		note(was.opaque && is.opaque && was.traits[helperCall] != is.traits[helperCall], Redefined)
		return changes
	}
	if from, to := was.traits[valueType], is.traits[valueType]; from != to &&
		slices.Contains(knownTypes, from) && slices.Contains(knownTypes, to) {
		changes = append(changes, Change{Path: path, Kind: Retyped, From: from, To: to})
	}
	// A trait that depends on a condition is neither surely on nor surely off.
	gained := func(t trait) bool { return was.traits[t] == "" && is.traits[t] == "true" }
	lost := func(t trait) bool { return was.traits[t] == "true" && is.traits[t] == "" }
	differs := func(t trait) bool {
		return was.traits[t] != is.traits[t] || was.bodies[t] != is.bodies[t] && was.bodies[t] != "" && is.bodies[t] != ""
	}
	note(gained(computed), NowComputed)
	note(lost(computed), NoLongerComputed)
	note(gained(forceNew), NowForceNew)
	note(lost(forceNew), NoLongerForceNew)
	note(gained(required), NowRequired)
	note(gained(optional), NowOptional)
	note(gained(deprecated), NowDeprecated)
	note(gained(sensitive), NowSensitive)
	note(lost(sensitive), NoLongerSensitive)
	note(differs(defaultValue), DefaultChanged)
	note(differs(comparison), ComparisonChanged)
	note(differs(planning), PlanningChanged)
	note(differs(validation), ValidationChanged)
	note(differs(itemLimits), LimitsChanged)
	note(differs(companions), CompanionsChanged)
	return changes
}

// Describe words the first two kinds of change in a list from Compare, as Markdown:
// "removed `Computed` from `ttl` and changed how `ttl` is compared".
func Describe(changes []Change) string {
	var phrases []string
	for len(changes) > 0 && len(phrases) < 2 {
		first, alike := changes[0], 1
		for alike < len(changes) && changes[alike].Kind == first.Kind && first.Kind != Retyped {
			alike++
		}
		names := "`" + first.Path + "`"
		if alike == 2 {
			names += " and `" + changes[1].Path + "`"
		} else if alike > 2 {
			names += fmt.Sprintf(" and %d other attributes", alike-1)
		}
		phrase := fmt.Sprintf(wording[first.Kind], names)
		switch {
		case first.Kind == Retyped:
			phrase = fmt.Sprintf("changed %s from %s to %s", names, first.From, first.To)
		case alike > 1:
			phrase = strings.NewReplacer(" is compared", " are compared", " is planned", " are planned", " takes", " take").Replace(phrase)
		}
		phrases, changes = append(phrases, phrase), changes[alike:]
	}
	return strings.Join(phrases, ", and ")
}
