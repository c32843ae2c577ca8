package config

import (
	"slices"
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

func TestLabelsForResource(t *testing.T) {
	labels := LabelSettings{Resources: map[string][]string{
		"acme_dns_*": {"service/dns"}, "acme_*_zone": {"zones", "service/dns"}, "acme_vm": {"compute"},
	}}
	if got := labels.ForResource("acme_dns_zone"); !slices.Equal(got, []string{"zones", "service/dns"}) {
		t.Errorf("got %q", got)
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
