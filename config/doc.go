// Package config reads the two kinds of settings: the operator's, from the
// environment (Server), and a repository's, from .github/triage.yml (Settings).
//
// The Settings type is the only description of that file. A JSON Schema is drawn
// from its tags (schema.go), for editors and for ParseSettings alike, which checks
// a file's shape against it (shape.go) and then what the values mean (meaning.go,
// classes.go). Every fault has a line.
package config
