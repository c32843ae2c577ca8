package labels_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tftriage/tftriage/internal/labels"
	"github.com/tftriage/tftriage/triage/evidence"
)

// history is a repository of five services with two resources each, where every
// third issue is a feature request and bugs moved from version 3 to 4.
func history() []issue {
	services := []string{"dns", "vault", "queue", "disk", "mail"}
	var issues []issue
	for n := 1; n <= 120; n++ {
		service := services[n%5]
		i := issue{number: n, resources: []string{fmt.Sprintf("acme_%s_%s", service, []string{"rule", "zone"}[n%2])}}
		i.labels = []string{"service/" + service, "waiting-response", "lifecycle/stale", "size/s"}
		if service == services[0] {
			i.labels = append(i.labels, "more-information-needed", "cannot-reproduce", "has-pr", "regression")
		}
		switch {
		case n%3 == 0:
			i.kind, i.labels = evidence.Feature, append(i.labels, "kind/feature")
		case n < 30:
			i.kind, i.class, i.version = evidence.Bug, "perpetual-diff", "3.9.0"
			i.labels = append(i.labels, "kind/bug", "v/3.x (legacy)", "drift")
		default:
			i.kind, i.class, i.version = evidence.Bug, "timeout", "4.1.0"
			i.labels = append(i.labels, "kind/bug", "v/4.x")
		}
		issues = append(issues, i)
	}
	return issues
}

func trained(issues []issue) labels.Suggester {
	model := labels.NewModel()
	for _, i := range slices.Backward(issues) {
		model.Put(i.reading())
	}
	return labels.Suggester{Model: model}
}

func request(resources ...string) issue {
	return issue{number: 200, kind: evidence.Feature, resources: resources}
}

func TestLearnsKindClassResourceAndVersion(t *testing.T) {
	s := trained(history())
	bug := issue{number: 200, kind: evidence.Bug, class: "perpetual-diff", resources: []string{"acme_dns_zone"}, version: "3.2.0"}
	expect(t, s, bug, "kind/bug", "drift", "service/dns", "v/3.x (legacy)")
	expect(t, s, request("acme_mail_rule"), "kind/feature", "service/mail")
}

func TestALabelThatMerelyComesWithATraitIsNotLearned(t *testing.T) {
	s := trained(history())
	expect(t, s, issue{number: 200, kind: evidence.Bug, class: "timeout"}, "kind/bug")
	expect(t, s, issue{number: 200, kind: evidence.Bug, version: "5.0.0"}, "kind/bug")
}

func TestAWaveOfOneCrashTeachesNothingAboutCrashes(t *testing.T) {
	issues := history()
	for n := 121; n < 135; n++ {
		issues = append(issues, issue{number: n, kind: evidence.Bug, class: "crash",
			resources: []string{"acme_cache"}, labels: []string{"kind/bug", "caching"}})
	}
	expect(t, trained(issues), crash, "kind/bug", "crash")
}

func TestDoubtAboutTheServiceMeansSilence(t *testing.T) {
	issues := history()
	for n, label := range []string{"service/dns", "service/dns", "service/dns", "service/mail", "service/mail"} {
		issues = append(issues, issue{number: 121 + n, resources: []string{"acme_mx"}, labels: []string{label}})
	}
	s := trained(issues)
	expect(t, s, request("acme_mx"), "kind/feature")
	expect(t, s, request("acme_unseen"), "kind/feature")
	expect(t, s, request("acme_dns_zone", "acme_mail_rule"), "kind/feature")
	expect(t, s, request("acme_dns_zone", "acme_dns_rule"), "kind/feature", "service/dns")

	routed := request("acme_dns_zone")
	routed.labels = []string{"service/mail"}
	expect(t, s, routed, "kind/feature")

	s.ByResource = map[string][]string{"acme_dns_*": {"networking"}}
	expect(t, s, request("acme_dns_zone"), "networking", "kind/feature")
}

func TestLearnsOnlyFromEarlierIssues(t *testing.T) {
	s := trained(history())
	expect(t, s, issue{number: 30, resources: []string{"acme_dns_rule"}})
	expect(t, s, issue{number: 31, resources: []string{"acme_dns_rule"}}, "service/dns")

	late := request("acme_dns_rule").reading()
	if got := s.Suggest(late, issue{number: 5}.reading().Issue.CreatedAt); len(got) > 0 {
		t.Errorf("as of the fifth issue: %q", got)
	}
}

func TestEditsAndRemovalsAreForgotten(t *testing.T) {
	subject := issue{number: 31, resources: []string{"acme_dns_rule"}}
	s := trained(history())
	s.Model.Remove(10)
	expect(t, s, subject)
	s.Model.Put(history()[9].reading())
	expect(t, s, subject, "service/dns")
	s.Model.Put(issue{number: 10, resources: subject.resources, labels: []string{"service/mail"}}.reading())
	expect(t, s, subject)
}

func TestADeletedLabelIsNotSuggested(t *testing.T) {
	s := trained(history())
	s.Existing = []string{"Service/DNS", "bug"}
	expect(t, s, issue{number: 200, kind: evidence.Bug, class: "timeout", resources: []string{"acme_dns_zone"}}, "bug", "Service/DNS")
}
