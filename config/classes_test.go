package config

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/triage/evidence"
)

func TestTheExamplesOwnClassesFitTheirReports(t *testing.T) {
	catalog, err := classifiers.New(mustParse(t, read(t, "../examples/triage.yml")).Definitions()...)
	if err != nil {
		t.Fatal(err)
	}
	inconsistent := evidence.Diagnostic{
		Summary: "Provider produced inconsistent result after apply", Problem: evidence.ValueChanged,
		Resource: "acme_dns_record", Attribute: "ttl_policy",
	}
	for _, c := range []struct {
		diagnostic    evidence.Diagnostic
		version, want string
	}{
		{evidence.Diagnostic{Summary: "updating zone: ZoneTransferInProgress"}, "2.4.0", "zone-locked"},
		{inconsistent, "2.5.1", "ttl-policy-case"},
		{inconsistent, "2.6.0", "inconsistent-result"},
	} {
		classes := catalog.Classify(evidence.Facts{
			Kind: evidence.Bug, Diagnostics: []evidence.Diagnostic{c.diagnostic}, Versions: evidence.Versions{Provider: []string{c.version}},
		})
		if len(classes) == 0 || classes[0].ID != c.want {
			t.Errorf("got %+v, want %s first", classes, c.want)
		}
	}
}

const ownClasses = `labels:
  classes:
    zone-locked: [locked]
    crash: [panic]
classes:
  - id: zone-locked
    title: Zone is locked
    rules:
      - when: {status: 423}
known_issues:
  - id: slow-zones
    title: Zones are slow
    rules:
      - when:
          class:
            - timeout
          provider_version: "< 2.6"
`

func TestErrorsInOwnClassesHaveTheirLines(t *testing.T) {
	mustParse(t, ownClasses)
	for _, c := range []struct{ old, wrong, want string }{
		{"crash:", "crahs:", `line 4: labels.classes: unknown class "crahs"; did you mean "crash"?`},
		{"title: Zone is", "titel: Zone is", `line 7: classes[0]: unknown key "titel"; did you mean "title"?`},
		{"    title: Zone is locked\n", "", "line 6: classes[0]: a class needs a title"},
		{"423", "locked", "line 9: classes[0].rules[0].when.status[0]: expected a whole number"},
		{"id: slow-zones", "id: zone-locked", "line 11: known_issues[0].id: another class is called"},
		{"- timeout", "- timeuot", `line 16: known_issues[0].rules[0].when.class[0]: "timeuot" is unknown; did you mean "timeout"?`},
		{"< 2.6", "before 2.6", "line 17: known_issues[0].rules[0].when.provider_version:"},
	} {
		if _, err := ParseSettings([]byte(strings.Replace(ownClasses, c.old, c.wrong, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
