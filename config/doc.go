// Package config reads a repository's settings, from .github/triage.yml.
//
// The Settings type is the only description of that file. A JSON Schema is drawn
// from its tags (schema.go), for editors and for ParseSettings alike, which checks
// a file's shape against it (shape.go) and then what the values mean (meaning.go,
// classes.go). Every problem is reported with its line.
package config
