package config

import (
	"strings"
	"testing"
)

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"bug", "Bug", true},
		{"bug", "bugs", false},
		{"*", "service/dns", true},
		{"service/*", "service/dns/zones", true},
		{"service/*", "my-service/dns", false},
		{"*[bot]", "helper[bot]", true},
		{"*[bot]", "helperb", false},
		{"acme_*_record", "acme_dns_a_record", true},
		{"a*a", "a", false},
		{"*dns*zone*", "acme_zone_dns", false},
	} {
		if got := matches(c.pattern, c.name); got != c.want {
			t.Errorf("matches(%q, %q) = %t", c.pattern, c.name, got)
		}
	}
}

func TestIgnore(t *testing.T) {
	ignore := IgnoreSettings{Authors: []string{"@Planner"}, Labels: []string{"epic*"}}
	if !ignore.Matches("planner", nil) || !ignore.Matches("reporter", []string{"bug", "Epic: DNS"}) {
		t.Error("an ignored issue was not matched")
	}
	if ignore.Matches("reporter", []string{"bug"}) {
		t.Error("an ordinary issue was matched")
	}
}

func TestDefaultsApplyNoLabelAndSendNothingToAModel(t *testing.T) {
	settings := DefaultSettings()
	if settings.Labels.MayApply("bug") || settings.Model.Enabled || !settings.Comment.Shows(SectionLabels) {
		t.Errorf("got %+v", settings)
	}
}

func TestPatternsThatWouldMatchNothingAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"labels:\n  apply: bug, crash":               "line 2: labels.apply: write several entries as [a, b]",
		"labels:\n  apply: true":                     `write ["*"] for all`,
		"ignore:\n  authors: [ann bo]":               "line 2: ignore.authors[0]: expected one login",
		"labels:\n  resources:\n    ^acme_.*: [dns]": "line 3: labels.resources.^acme_.*: expected a resource type",
	} {
		if _, err := ParseSettings([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}
