package triage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// advising gives every issue one class, with the workaround of its name.
type advising string

func (a advising) Classify(evidence.Facts) []triage.Class {
	return []triage.Class{{ID: "any", Workarounds: []triage.Workaround{{ID: string(a), Text: "guess."}}}}
}

func (advising) Describe(string, evidence.Facts) (triage.Class, bool) { return triage.Class{}, false }

const match, try = "match-provider-version", "try-other-release"

func TestTheCatalogHasTheAdviceThatHistoryRewrites(t *testing.T) {
	catalog, err := classifiers.New()
	if err != nil {
		t.Fatal(err)
	}
	for class, id := range map[string]string{"schema-mismatch": match, "value-conversion": try} {
		described, _ := catalog.Describe(class, evidence.Facts{})
		if !slices.ContainsFunc(described.Workarounds, func(w triage.Workaround) bool { return w.ID == id }) {
			t.Errorf("%s lacks %s", class, id)
		}
	}
}

func TestAdviceFollowsWhatHistoryFound(t *testing.T) {
	added := func(release string) triage.Pull { return triage.Pull{Relation: triage.Introduced, Release: release} }
	removed := func(release string) triage.Pull {
		return triage.Pull{Relation: triage.Introduced, Release: release, Removed: true}
	}
	for _, test := range []struct {
		id    advising
		pulls []triage.Pull
		want  string
	}{
		{match, nil, "guess."},
		{match, []triage.Pull{added("2.9.0"), added("2.10.0"), added("2.5.0")}, "upgrade the provider to 2.10.0 or later"},
		{match, []triage.Pull{added(""), added("2.9.0")}, "until a release has it"},
		{match, []triage.Pull{removed("2.3.0"), removed("2.0.0")}, "the notes of 2.0.0"},
		{match, []triage.Pull{added("2.9.0"), removed("2.0.0")}, "guess."},
		{try, []triage.Pull{{Relation: triage.Fix}}, "guess."},
		{try, []triage.Pull{{Relation: triage.Fix, Release: "2.6.0"}}, "[]"},
	} {
		a := triage.Analyzer{Classifier: test.id, History: history{pulls: test.pulls}}
		report := a.Triage(t.Context(), a.Read(newIssue(), opened), opened)
		if got := fmt.Sprint(report.Workarounds); !strings.Contains(got, test.want) {
			t.Errorf("%s with %+v gives %s, want %q", test.id, test.pulls, got, test.want)
		}
	}
}
