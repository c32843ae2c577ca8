// Package attr holds what the reading of an issue, and the searches of issues and of
// history, all know about attributes' names.
package attr

import (
	"slices"
	"strings"
)

var common = []string{
	"id", "name", "tags", "labels", "location", "region", "project", "type", "enabled", "value", "description",
	"resource_group_name", "timeouts", "key", "state", "status", "version",
}

// IsCommon reports a name that is in so many resources and sentences that a match says little.
func IsCommon(name string) bool { return slices.Contains(common, name) }

// Leaf returns the last name in a dotted path.
func Leaf(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// Related reports two paths of which one is the other, lies in it, or is its end.
func Related(a, b string) bool {
	return strings.Contains("."+a+".", "."+b+".") || strings.Contains("."+b+".", "."+a+".")
}
