package ctytext

import (
	"regexp"

	"github.com/zclconf/go-cty/cty"
)

// attributeName is what providers may call an attribute. The keys of any other
// object are a user's own text, and stay out of paths.
var attributeName = regexp.MustCompile(`^[a-z_][a-z0-9_]{0,79}$`)

// generatedName is a hash or a key, in which letters and digits alternate.
var generatedName = regexp.MustCompile(`(?:\d+[a-z]+){3}|\d{6}`)

func attributePath(parent, name string) string {
	switch {
	case !attributeName.MatchString(name) || generatedName.MatchString(name):
		return parent
	case parent == "":
		return name
	}
	return parent + "." + name
}

func isSequence(value cty.Value) bool {
	return value.Type().IsListType() || value.Type().IsSetType() || value.Type().IsTupleType()
}

func isKeyed(value cty.Value) bool {
	return value.Type().IsObjectType() || value.Type().IsMapType()
}

// isEmpty takes a known, unmarked value that is not null.
func isEmpty(value cty.Value) bool {
	if value.Type() == cty.String {
		return value.AsString() == ""
	}
	return value.CanIterateElements() && value.LengthInt() == 0
}

// Blanks lists the attributes of a value that hold nothing, as paths like those
// of a Difference. When Terraform prints only one side of a set element that it
// could not match, these are the suspects.
type Blanks struct {
	Unknown, Null, Empty []string
}

// FindBlanks returns the unknown, null and empty attributes of value, each once.
func FindBlanks(value cty.Value) Blanks {
	var blanks Blanks
	type entry struct {
		list *[]string
		path string
	}
	seen := map[entry]bool{}
	add := func(list *[]string, path string) {
		if path != "" && !seen[entry{list, path}] {
			seen[entry{list, path}] = true
			*list = append(*list, path)
		}
	}
	var walk func(path string, value cty.Value)
	walk = func(path string, value cty.Value) {
		switch value, _ = value.Unmark(); {
		case !value.IsKnown():
			add(&blanks.Unknown, path)
		case value.IsNull():
			add(&blanks.Null, path)
		case isEmpty(value):
			add(&blanks.Empty, path)
		case value.Type().IsObjectType():
			for name, attribute := range value.Elements() {
				walk(attributePath(path, name.AsString()), attribute)
			}
		case value.CanIterateElements():
			for _, element := range value.Elements() {
				walk(path, element)
			}
		}
	}
	if !isNil(value) {
		walk("", value)
	}
	return blanks
}

// isNil reports cty.NilVal, which stands for what could not be read.
func isNil(value cty.Value) bool {
	return value.Type() == cty.NilType
}
