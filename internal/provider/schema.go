package provider

import (
	"slices"
	"strings"
)

// Type is a resource, a data source, or the provider's own block.
type Type struct {
	Name string `json:"type"`
	Data bool   `json:"data"`
	// Complete reports that no attribute can have been missed.
	Complete bool `json:"complete"`
	// Framework is false for a type that is written with the plugin SDK.
	Framework bool `json:"framework"`
	// Importer and Timeouts say whether it can be imported, and takes a timeouts block.
	Importer Answer `json:"importer"`
	Timeouts Answer `json:"timeouts"`
	// ModifiesPlan marks a type with code of its own, CustomizeDiff or ModifyPlan, that
	// can force a replacement or hide a difference whatever its attributes say.
	ModifiesPlan bool   `json:"modifies_plan"`
	Deprecation  string `json:"deprecation,omitempty"`
	// Position is where the type is defined.
	Position
	// Attributes hold blocks too, and are sorted by path.
	Attributes []Attribute `json:"attributes"`
	// Operations are the functions that carry out "create", "read", "update", "delete",
	// "import", "plan" and "upgrade", as far as the repository holds them. The provider's
	// own block has "configure".
	Operations []Operation `json:"-"`

	// completeAtTop is Complete for the top level alone.
	completeAtTop bool
}

// Answer is yes, no, or unknown when the code that decides could not be followed.
type Answer string

// The answers.
const (
	Yes     Answer = "yes"
	No      Answer = "no"
	Unknown Answer = "unknown"
)

// Operation is one thing that Terraform asks of a type, and the code that does it.
type Operation struct {
	Name string
	// Function names the declaration that starts at Position: "resourceZoneRead" or "Zone.Read".
	Function string
	Position
}

// Attribute is an attribute or a block.
type Attribute struct {
	// Path is dotted, without indexes.
	Path string `json:"path"`
	// Kind is "string", "bool", "number", "list", "set", "map", "object" or "dynamic".
	// It is empty if the definition could not be followed, and then the rest is unknown too.
	Kind string `json:"kind"`
	// Element is the kind of a collection's members.
	Element string `json:"element,omitempty"`
	// Block marks what is written as a block, without "=".
	Block      bool `json:"block"`
	Required   bool `json:"required"`
	Optional   bool `json:"optional"`
	Computed   bool `json:"computed"`
	Sensitive  bool `json:"sensitive"`
	Deprecated bool `json:"deprecated"`
	// Removed marks what the first SDK kept in a schema only to refuse it with a message.
	Removed bool `json:"removed,omitempty"`
	// ForceNew is the SDK's ForceNew, or the framework's RequiresReplace.
	ForceNew bool `json:"force_new"`
	// MayForceNew marks a replacement that depends on the values, as with RequiresReplaceIf.
	MayForceNew bool `json:"may_force_new,omitempty"`
	// Deprecation is the provider's message.
	Deprecation string `json:"deprecation,omitempty"`
	// Default is a constant as HCL writes it, or DynamicDefault.
	Default string `json:"default,omitempty"`
	// Allowed are the only values that validation accepts, of the attribute or of its members.
	Allowed     []string `json:"allowed,omitempty"`
	IgnoresCase bool     `json:"ignores_case,omitempty"`
	// SuppressesDiff marks an attribute with code that treats some different values as equal.
	SuppressesDiff bool `json:"suppresses_diff,omitempty"`
	// OwnHash marks a set whose members are told apart by the provider's own function.
	OwnHash  bool `json:"own_hash,omitempty"`
	MaxItems int  `json:"max_items,omitempty"`
	// Partial reports that there may be more inside it than was read.
	Partial bool `json:"partial,omitempty"`
	// Position is where its name is written.
	Position
	// Code identifies the code behind the attribute, for comparing two releases.
	Code Code `json:"-"`
}

// DynamicDefault stands for a default that code computes.
const DynamicDefault = "(dynamic)"

// Code holds a fingerprint for each part of an attribute's behaviour. One changes with
// the code, but not with its layout or place, and is empty where there is no such code.
type Code struct {
	Validation, Comparison, Planning, Default, Limits, Companions string
	// Definition is the call that stands in for a definition which could not be followed.
	Definition string
	// Functions names the provider's own functions that those parts use.
	Functions []string
}

// Settable reports that a configuration may set it.
func (a Attribute) Settable() bool { return a.Required || a.Optional }

// Attribute returns the one with exactly this path.
func (t *Type) Attribute(path string) (Attribute, bool) {
	i, found := slices.BinarySearchFunc(t.Attributes, path, func(a Attribute, path string) int { return strings.Compare(a.Path, path) })
	if !found {
		return Attribute{}, false
	}
	return t.Attributes[i], true
}

// Find returns what a name can mean: the attribute with that path if there is one, or
// else the nested ones whose paths end with it.
func (t *Type) Find(name string) []Attribute {
	if a, ok := t.Attribute(name); ok {
		return []Attribute{a}
	}
	return t.Ending(name)
}

// Ending returns every attribute whose path is the name or ends with it.
func (t *Type) Ending(name string) []Attribute {
	var found []Attribute
	for _, a := range t.Attributes {
		if a.Path == name || strings.HasSuffix(a.Path, "."+name) {
			found = append(found, a)
		}
	}
	return found
}

// Lacks reports that the type certainly has nothing at this path.
func (t *Type) Lacks(path string) bool {
	if _, ok := t.Attribute(path); ok {
		return false
	}
	for i := strings.LastIndexByte(path, '.'); i > 0; i = strings.LastIndexByte(path[:i], '.') {
		if parent, ok := t.Attribute(path[:i]); ok {
			return !parent.Partial
		}
	}
	return t.completeAtTop || t.Complete
}
