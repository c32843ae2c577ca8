package lab

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// This test needs neither tool, so it never skips.
func TestCatalogMarksWhatTheLabProves(t *testing.T) {
	list, err := os.ReadFile(filepath.Join(repositoryRoot, "classifiers", "testdata", "proven.txt"))
	check(t, err)
	marked := strings.Fields(string(list))

	var proved []string
	for _, s := range scenarios {
		proved = append(proved, s.proves...)
	}
	for _, id := range proved {
		if !slices.Contains(marked, id) {
			t.Errorf("a scenario proves %s, but proven.txt does not list it", id)
		}
		if len(remedies[id]) == 0 {
			t.Errorf("a scenario proves %s, which has no remedy", id)
		}
	}
	for _, id := range marked {
		if !slices.Contains(proved, id) {
			t.Errorf("proven.txt lists %s, but no scenario proves it", id)
		}
	}
	for id := range remedies {
		if !slices.Contains(proved, id) {
			t.Errorf("no scenario uses the remedy for %s", id)
		}
	}
}
