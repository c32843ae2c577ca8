package labels_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/labels"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

var _ triage.Labeler = labels.Suggester{}

// issue describes a reading. Issues open an hour apart, in the order of their numbers.
type issue struct {
	number    int
	kind      evidence.Kind
	class     string
	resources []string
	version   string
	labels    []string
}

func (i issue) reading() triage.Reading {
	opened := time.Date(2024, 1, 1, i.number, 0, 0, 0, time.UTC)
	reading := triage.Reading{
		Issue: triage.Issue{Number: i.number, CreatedAt: opened, Labels: i.labels},
		Facts: evidence.Facts{Kind: i.kind, Resources: i.resources},
	}
	if i.version != "" {
		reading.Facts.Versions.Provider = []string{i.version}
	}
	if i.class == "crash" {
		reading.Classes = []triage.Class{{ID: i.class, Labels: []string{"bug", "crash"}}}
	} else if i.class != "" {
		reading.Classes = []triage.Class{{ID: i.class, Labels: []string{"bug"}}}
	}
	return reading
}

func expect(t *testing.T, s labels.Suggester, i issue, want ...string) {
	t.Helper()
	reading := i.reading()
	if got := s.Suggest(reading, reading.Issue.CreatedAt); !slices.Equal(got, want) {
		t.Errorf("Suggest(%+v) = %q, want %q", i, got, want)
	}
}

var crash = issue{number: 900, kind: evidence.Bug, class: "crash", resources: []string{"acme_dns_record"}}

func TestUnknownLabelsGiveTheCatalogsNames(t *testing.T) {
	expect(t, labels.Suggester{}, crash, "bug", "crash")
	expect(t, labels.Suggester{}, issue{kind: evidence.Feature})
}

func TestNoLabelContradictsAFinding(t *testing.T) {
	for name, c := range map[string]struct {
		found triage.Lookup
		want  []string
	}{
		"nothing found":      {triage.Lookup{}, []string{"version-mismatch"}},
		"a cause":            {triage.Lookup{Pulls: []triage.Pull{{Number: 7, Relation: triage.Cause}}}, nil},
		"wrong docs":         {triage.Lookup{Findings: []triage.Finding{{Rule: rule.DocsDiffer}}}, nil},
		"a name that is new": {triage.Lookup{Findings: []triage.Finding{{Rule: rule.NameAdded, Effect: triage.Answers}}}, []string{"question"}},
		"an unknown name":    {triage.Lookup{Findings: []triage.Finding{{Rule: rule.NameAbsent, Effect: triage.Answers}}}, nil},
	} {
		reading := triage.Reading{Classes: []triage.Class{{ID: "schema-mismatch", Labels: []string{"version-mismatch"}}}, Lookup: c.found}
		if got := (labels.Suggester{}).Suggest(reading, time.Time{}); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNamesTakeTheRepositorysSpelling(t *testing.T) {
	for _, spelling := range []string{"Bug", "kind/bug", ":bug: bug", "🐛 bug", "Type: Defect", "T-bug", "type:bug"} {
		existing := []string{"debug", "upstream/bug", "not a bug", "service/crash", spelling}
		expect(t, labels.Suggester{Existing: existing}, crash, spelling)
	}
	expect(t, labels.Suggester{Existing: []string{"kind/bug", "bug"}}, crash, "bug")
	expect(t, labels.Suggester{Existing: []string{"wontfix"}}, crash)
}

func TestLabelsOnTheIssueStand(t *testing.T) {
	labelled := crash
	for _, present := range []string{"BUG", "kind/bug", "enhancement"} {
		labelled.labels = []string{present}
		expect(t, labels.Suggester{}, labelled, "crash")
	}
}

func TestSettingsNameLabels(t *testing.T) {
	s := labels.Suggester{
		Existing:   []string{"bug", "crash", "Panic!", "team/dns", "team/compute"},
		ByClass:    map[string][]string{"crash": {"panic!", "missing"}},
		ByResource: map[string][]string{"acme_dns_*": {"team/dns"}, "acme_vm": {"team/compute"}, "[": {"bug"}},
	}
	expect(t, s, crash, "Panic!", "team/dns")
	s.ByClass["crash"] = nil
	expect(t, s, crash, "team/dns")
}
