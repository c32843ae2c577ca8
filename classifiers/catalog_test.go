package classifiers

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func mustNew(tb testing.TB, extra ...Definition) *Catalog {
	tb.Helper()
	catalog, err := New(extra...)
	if err != nil {
		tb.Fatal(err)
	}
	return catalog
}

func TestEveryClassIsComplete(t *testing.T) {
	catalog := mustNew(t)
	for _, definition := range catalog.Definitions() {
		if _, err := fs.Stat(catalogFiles, "catalog/"+definition.ID+".yml"); err != nil {
			t.Errorf("%s is not in a file of its name", definition.ID)
		}
		expectComplete(t, catalog, definition)
	}
}

func expectComplete(t *testing.T, catalog *Catalog, definition Definition) {
	t.Helper()
	// Even with no facts at all there is something to say.
	class, _ := catalog.Describe(definition.ID, evidence.Facts{})
	if definition.Meaning == "" || class.Reason == "" || class.Hint == "" || len(class.Labels) == 0 {
		t.Errorf("%s lacks a meaning, a reason, a hint or labels: %+v", definition.ID, class)
	}
}

func TestWorkaroundsContinueASentenceAndStateTheirRisks(t *testing.T) {
	risks := map[string][]string{
		"`ignore_changes = ": {"hides"},
		"state rm":           {"lost", "deletes", "creates it again"},
		"init -upgrade":      {"also upgrades your other providers"},
		"untaint":            {"destroys", "replaces", "hides"},
	}
	for _, workaround := range mustNew(t).workarounds {
		text := workaround.Text
		if !isLower(text[0]) || !strings.HasSuffix(text, ".") || strings.Count(text, ". ") > 1 {
			t.Errorf("%s is not one or two sentences that start in lower case: %s", workaround.ID, text)
		}
		if strings.Contains(text, "`terraform ") {
			t.Errorf("%s names the tool instead of using {tool}", workaround.ID)
		}
		if workaround.Then != nil {
			text += " " + workaround.Then.Text
		}
		if !isGiven(t, workaround.ID) {
			continue
		}
		// No issue shows that a create would succeed, or what else goes with the object. Terraform 0.14 also lacks the flag.
		if strings.Contains(text, "-replace") || strings.Contains(text, "{tool} taint") {
			t.Errorf("%s advises replacing the resource", workaround.ID)
		}
		if strings.Contains(text, "ADDRESS") || strings.Contains(text, "state rm") && (workaround.When == nil || len(workaround.When.Known) == 0) {
			t.Errorf("%s lacks an address, or forgets a resource without a known fact", workaround.ID)
		}
		for step, warnings := range risks {
			warned := false
			for _, warning := range warnings {
				warned = warned || strings.Contains(text, warning)
			}
			if strings.Contains(text, step) && !warned {
				t.Errorf("%s advises %s without its risk", workaround.ID, step)
			}
		}
	}
}

// isGiven reports a workaround that some built-in class lists.
func isGiven(t *testing.T, id string) (given bool) {
	t.Helper()
	for _, definition := range mustNew(t).Definitions() {
		eachWorkaround(definition, func(_ place, listed Workaround) { given = given || listed.ID == id })
	}
	return given
}
