package eval_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tftriage/tftriage/internal/rule"
)

const casesDir = "testdata/cases"

// TestRegressionSet runs each RULE.claims.txtar, in which the rule must claim rightly, and
// each RULE.look-alike.txtar, in which it must be silent.
func TestRegressionSet(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(casesDir, "*.txtar"))
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if strings.HasPrefix(string(script), "-- ") {
				t.Error("the case does not say why it exists")
			}
			id, role, _ := strings.Cut(name, ".")
			if !slices.ContainsFunc(rule.All(), func(r rule.Rule) bool { return r.ID == id }) {
				t.Errorf("no rule is called %s", id)
			}
			s := play(t, string(script))
			result, _ := s.run()
			got := links(result)
			expect(t, got, s.want...)
			claimed := slices.ContainsFunc(got, func(line string) bool { return strings.Contains(line, " "+id+" ") })
			if claimed != strings.HasPrefix(role, "claims") {
				t.Errorf("%s made a claim: %v", id, claimed)
			}
			wantsWrong := slices.ContainsFunc(s.want, func(line string) bool { return strings.HasSuffix(line, " wrong") })
			if wantsWrong != strings.Contains(string(script), "Known error:") {
				t.Error(`a case has a line "Known error: ..." if, and only if, it wants a wrong claim`)
			}
		})
	}
}

func TestEachLinkRuleHasACaseAndALookAlike(t *testing.T) {
	for _, r := range rule.All() {
		if family, _, _ := strings.Cut(r.ID, "-"); !slices.Contains([]string{"fix", "cause", "duplicate"}, family) {
			continue
		}
		for _, role := range []string{"claims", "look-alike"} {
			if _, err := os.Stat(filepath.Join(casesDir, r.ID+"."+role+".txtar")); err != nil {
				t.Error(err)
			}
		}
	}
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
