package lab

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"
)

// advised is a class of the catalog, or one of its variants.
type advised struct {
	Workarounds []struct {
		ID     string
		Proven bool
	}
	Variants []advised
}

func (a advised) addProven(ids map[string]bool) {
	for _, workaround := range a.Workarounds {
		if workaround.Proven {
			ids[workaround.ID] = true
		}
	}
	for _, variant := range a.Variants {
		variant.addProven(ids)
	}
}

// This test needs neither tool, so it never skips.
func TestCatalogMarksWhatTheLabProves(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(repositoryRoot, "classifiers", "catalog", "*.yml"))
	check(t, err)
	marked := map[string]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		check(t, err)
		var class advised
		check(t, yaml.Unmarshal(text, &class))
		class.addProven(marked)
	}

	var proved []string
	for _, s := range scenarios {
		proved = append(proved, s.proves...)
	}
	for _, id := range proved {
		if !marked[id] {
			t.Errorf("a scenario proves %s, but the catalog does not mark it proven", id)
		}
		if len(remedies[id]) == 0 {
			t.Errorf("a scenario proves %s, which has no remedy", id)
		}
	}
	for id := range marked {
		if !slices.Contains(proved, id) {
			t.Errorf("the catalog marks %s proven, but no scenario proves it", id)
		}
	}
	for id := range remedies {
		if !slices.Contains(proved, id) {
			t.Errorf("no scenario uses the remedy for %s", id)
		}
	}
}
