package redact

import (
	"slices"
	"strings"
)

// freeForms are the usual last words in the names of attributes that take an object of any
// shape. Terraform prints the keys of such an object just as it prints a schema's names.
var freeForms = []string{
	"manifest", "object", "body", "data", "env", "secrets", "values", "parameters",
	"input", "inputs", "output", "outputs", "vars", "headers", "payload", "replace",
}

// IsFreeForm reports whether the names below a dotted path may be a user's own keys.
func IsFreeForm(path string) bool {
	return slices.Contains(freeForms, path[strings.LastIndexAny(path, "._")+1:])
}

// WithoutKeys ends a dotted path at its first free-form attribute.
func WithoutKeys(path string) string {
	steps := strings.Split(path, ".")
	if i := slices.IndexFunc(steps, IsFreeForm); i >= 0 {
		return strings.Join(steps[:i+1], ".")
	}
	return path
}
