// Package classifiers sorts an issue's facts into bug classes, and fills in their
// advice. The classes are data: catalog/ holds one YAML file for each, and a
// repository can add its own in the same format.
//
// The facts become clues: errors, panics, planned changes and sentences. Each is
// searched once for all phrases of all classes, with a trie of words. A class has
// weighted rules over those clues, and is named when they add up to even odds.
// README.md describes the format.
package classifiers

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed catalog/*.yml
var catalogFiles embed.FS

//go:embed retired.yml
var retiredFile []byte

// Catalog is a set of classes. It implements triage.Classifier, and is safe for
// concurrent use.
type Catalog struct {
	// classes are in the order to weigh them: each after those that it builds on.
	classes     []*class
	workarounds map[string]*workaround
	indexes     []*phraseIndex
}

// class is a Definition that is ready to apply.
type class struct {
	Definition
	rules       []*rule
	variants    []variant
	workarounds []*workaround
	// custom marks a repository's own class.
	custom bool
}

type variant struct {
	Variant
	when        []condition
	workarounds []*workaround
}

var builtIn = sync.OnceValues(func() (*Catalog, error) {
	definitions, err := readDefinitions(catalogFiles)
	if err != nil {
		return nil, err
	}
	var retired []Workaround
	if err := yaml.Unmarshal(retiredFile, &retired); err != nil {
		return nil, err
	}
	return (&Catalog{}).extend(definitions, retired...)
})

// New returns the built-in classes together with a repository's own. An error in
// one of those is a *DefinitionError. Only the first call reads the built-in ones.
func New(extra ...Definition) (*Catalog, error) {
	catalog, err := builtIn()
	if err != nil || len(extra) == 0 {
		return catalog, err
	}
	return catalog.extend(extra)
}

// Definitions lists the classes by ID. The caller must not change their slices.
func (c *Catalog) Definitions() []Definition {
	definitions := make([]Definition, len(c.classes))
	for i, class := range c.classes {
		definitions[i] = class.Definition
	}
	slices.SortFunc(definitions, func(a, b Definition) int { return strings.Compare(a.ID, b.ID) })
	return definitions
}

func (c *Catalog) class(id string) *class {
	for _, class := range c.classes {
		if class.ID == id {
			return class
		}
	}
	return nil
}

func readDefinitions(files fs.FS) ([]Definition, error) {
	names, err := fs.Glob(files, "catalog/*.yml")
	if err != nil {
		return nil, err
	}
	definitions := make([]Definition, len(names))
	for i, name := range names {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		decoder := yaml.NewDecoder(bytes.NewReader(content))
		decoder.KnownFields(true)
		if err := decoder.Decode(&definitions[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return definitions, nil
}
