package similar_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

type text struct{ title, body string }

func (x text) on(tb testing.TB, number int) triage.Reading {
	return read(tb, triage.Issue{Number: number, CreatedAt: day(number), Title: x.title, Body: x.body})
}

func (x text) titled(title string) text { return text{title, x.body} }

func inconsistent(resource, attribute, problem string) text {
	return text{"Provider produced inconsistent result after apply", fmt.Sprintf("```\nError: Provider produced inconsistent result after apply\n\n"+
		"When applying changes to %s.this, provider \"registry.terraform.io/acme/acme\" produced an unexpected new value: .%s: %s.\n```",
		resource, attribute, problem)}
}

func panicked(function string, line int) text {
	return text{"Plugin crashed", fmt.Sprintf("```\npanic: runtime error: invalid memory address or nil pointer dereference\n\n"+
		"goroutine 7 [running]:\ngithub.com/acme/terraform-provider-acme/internal/dns.%s(0x0)\n\t/src/internal/dns/zone.go:%d +0x5d\n```", function, line)}
}

func failed(message string) text {
	return text{"Apply fails", "```\nError: " + message + "\n\n  with acme_function.this,\n  on main.tf line 3:\n```"}
}

func plannedInside(key string) text {
	return planned("Permanent diff", "~ dial_parameters = {\n~ "+key+" = \"AUTO\" -> \"Auto\"\n}")
}

func plannedInJSON(key string) text {
	return planned("Permanent diff", "~ policy = jsonencode(\n~ {\n~ "+key+" = \"one\" -> \"two\"\n}\n)")
}

var plannedString = planned("Permanent diff", `~ user_data = "AUTO" -> "Auto"`)

func requested(title, description string) text {
	return text{title, "### Description\n\n" + description + "\n\n### New or Affected Resource(s)\n\nacme_cluster\n"}
}

const (
	recased  = `was cty.StringVal("AUTO"), but now cty.StringVal("Auto")`
	emptied  = `was cty.SetValEmpty(cty.String), but now null`
	inObject = `was cty.ObjectVal(map[string]cty.Value{%[1]q:cty.StringVal("A")}), but now cty.ObjectVal(map[string]cty.Value{%[1]q:cty.StringVal("a")})`
	badField = "updating Function: Invalid value for field '%s': the reference is malformed or points outside the project"
	retired  = "creating Function (%s): InvalidParameter: The runtime %s has been retired and is refused for fresh deployments"
)

func TestDuplicateOrLookAlike(t *testing.T) {
	const soon, muchLater = 3, 400
	zone := func(attribute, problem string) text { return inconsistent("acme_zone", attribute, problem) }
	glue := text{"acme_zone ignores glue records for a delegated child", "Glue records of a delegated child never reach the nameserver."}
	for name, c := range map[string]struct {
		earlier, later text
		onDay          int
		// rule is the one that must claim, or empty for a look-alike.
		rule string
	}{
		"same change, other values":     {zone("mode", recased), zone("mode", `was cty.StringVal("eu"), but now cty.StringVal("EU")`), muchLater, rule.DuplicateAttribute},
		"other kind of change":          {zone("mode", recased), zone("mode", emptied), soon, ""},
		"other attribute, days apart":   {zone("peers", emptied), zone("views", emptied), soon, rule.DuplicateRelease},
		"other attribute, later":        {zone("peers", emptied), zone("views", emptied), muchLater, ""},
		"other resource":                {zone("name", recased), inconsistent("acme_disk", "name", recased), soon, ""},
		"other path in an object":       {zone("dial_parameters.queue.size", recased), zone("dial_parameters.task.kind", recased), 120, ""},
		"other path in a manifest":      {zone("manifest.spec.size", recased), zone("manifest.spec.kind", recased), 120, ""},
		"same path in an object":        {zone("manifest.spec[0].size", recased), zone("manifest.spec[1].size", recased), muchLater, rule.DuplicateAttribute},
		"whole objects":                 {zone("body", fmt.Sprintf(inObject, "size")), zone("body", fmt.Sprintf(inObject, "kind")), 120, ""},
		"a string named like an object": {zone("user_data", recased), zone("user_data", recased), muchLater, rule.DuplicateAttribute},
		"plans inside an object":        {plannedInside("size"), plannedInside("kind"), 120, ""},
		"other key, in camel case":      {zone("spec.replicaMode", recased), zone("spec.imagePolicy", recased), 120, ""},
		"other key of a map":            {zone(`settings["alpha"]`, recased), zone(`settings["beta"]`, recased), 120, ""},
		"same key of a map":             {zone(`settings["alpha"]`, recased), zone(`settings["alpha"]`, recased), 120, rule.DuplicateAttribute},
		"plans inside a document":       {plannedInJSON("Action"), plannedInJSON("Principal"), 120, ""},
		"plans of a string so named":    {plannedString, plannedString, 120, rule.DuplicateAttribute},
		"same frame":                    {panicked("flattenPeers", 40), panicked("flattenPeers", 40), muchLater, rule.DuplicateCrash},
		"other frame":                   {panicked("flattenPeers", 40), panicked("expandViews", 40), soon, ""},
		"same error, other names":       {failed(fmt.Sprintf(retired, "billing", "lua5.1")), failed(fmt.Sprintf(retired, "mailer", "lua5.1")), muchLater, rule.DuplicateError},
		"one literal differs":           {failed(fmt.Sprintf(retired, "billing", "lua5.1")), failed(fmt.Sprintf(retired, "billing", "lua5.2")), soon, ""},
		"an error with many causes":     {failed("context deadline exceeded"), failed("context deadline exceeded"), muchLater, ""},
		"a quoted literal differs":      {failed(fmt.Sprintf(retired, "billing", `"lua5.1"`)), failed(fmt.Sprintf(retired, "billing", `"lua5.2"`)), muchLater, ""},
		"a quoted field differs":        {failed(fmt.Sprintf(badField, "spec.network")), failed(fmt.Sprintf(badField, "spec.policy")), muchLater, ""},
		"a quoted field agrees":         {failed(fmt.Sprintf(badField, "spec.disks[0]")), failed(fmt.Sprintf(badField, "spec.disks[2]")), muchLater, rule.DuplicateError},
		"one error for two arguments": {
			failed(fmt.Sprintf(badField, "spec")).titled("Cannot unset log_level"),
			failed(fmt.Sprintf(badField, "spec")).titled("Cannot unset dns_suffix"), muchLater, ""},
		"a vanished object, years apart": {
			inconsistent("acme_zone", "", "Root object was present, but now absent").titled("Upper-case names are lost"),
			inconsistent("acme_zone", "", "Root object was present, but now absent").titled("Fails in a slow region"), muchLater, ""},
		"digits in a service's name": {
			inconsistent("acme_k8_pool", "mode", recased).titled("acme_k8_pool is inconsistent"),
			inconsistent("acme_k8_pool", "mode", recased).titled("K8 pools fail in 2 regions"), muchLater, rule.DuplicateAttribute},
		"one topic, weeks apart": {
			glue,
			text{"Glue records missing from acme_zone", "We delegated a child, and the nameserver has no glue records."}, 40, rule.DuplicateDescription},
		"a title within a year":               {glue, glue, 300, rule.DuplicateDescription},
		"a similar title, years later":        {glue, text{"Glue records missing from acme_zone", "We delegated a child, and the nameserver has no glue records."}, muchLater, ""},
		"an argument that only one speaks of": {glue, glue.titled(glue.title + " with split_horizon"), 40, ""},
		"a vanished object in two titles": {
			text{"acme_zone: Root resource was present, but now absent", ""},
			text{"Root resource was present, but now absent for acme_zone", ""}, 200, ""},
		"only the names in the title": {
			text{"acme_zone and max_record_count set to 0", "Everything is throttled then."},
			text{"acme_zone does not support max_record_count", "The argument is refused."}, muchLater, ""},
		"only the resource and class": {
			text{"Perpetual diff in acme_zone", "Every plan shows a diff on `acme_zone` for `mode`."},
			text{"acme_zone has a perpetual diff", "Our `acme_zone` is changed in every plan."}, muchLater, ""},
		"one request": {
			requested("Support spot node pools", "Spot nodes would cut our bill."),
			requested("Add a spot node pool option", "We want pools of spot nodes."), muchLater, rule.DuplicateRequest},
		"a narrower request": {
			requested("Support spot node pools", "Spot nodes would cut our bill."),
			requested("Support eviction hooks for spot node pools", "We want to drain spot nodes."), soon, ""},
	} {
		matches := atOpening(indexOf(c.earlier.on(t, 1)), c.later.on(t, c.onDay))
		expectRule(t, name, matches, c.rule)
	}
}

func expectRule(t *testing.T, name string, matches triage.Matches, want string) {
	t.Helper()
	var got string
	if len(matches.Duplicates) > 0 {
		got = cmp.Or(matches.Duplicates[0].Rule, "no rule")
	}
	if got != want {
		t.Errorf("%s: want rule %q, got %+v", name, want, matches)
	}
}

func planned(title, change string) text {
	return text{title, "Every plan shows this diff:\n```\n  # acme_zone.this will be updated in-place\n  ~ resource \"acme_zone\" \"this\" {\n      " + change + "\n    }\n```"}
}

func TestAnAttributeWithTwoBugsNeedsMoreEvidence(t *testing.T) {
	added := planned("acme_zone: perpetual diff on log_target", `+ log_target = "archive"`)
	removed := planned("acme_zone: log_target is removed", `- log_target = "stream" -> null`)
	expectDuplicates(t, atOpening(indexOf(added.on(t, 1)), added.on(t, 400)), 1)
	expectDuplicates(t, atOpening(indexOf(added.on(t, 1), removed.on(t, 100)), added.on(t, 400)))
}

func TestABugOfAReleaseThatWorkedIsAnotherBug(t *testing.T) {
	earlier := planned("acme_zone: perpetual diff on log_target", `+ log_target = "archive"`).on(t, 1)
	earlier.Facts.Versions.Provider = []string{"2.9.0"}
	for lastGood, want := range map[string][]int{"2.8.1": {1}, "2.10": nil} {
		later := earlier
		later.Issue.Number, later.Issue.CreatedAt = 400, day(400)
		later.Facts.Versions.Provider, later.Facts.Versions.LastGood = []string{"2.11.0"}, lastGood
		expectDuplicates(t, atOpening(indexOf(earlier), later), want...)
	}
}

func TestAReleaseAloneRelatesNoOtherResource(t *testing.T) {
	earlier := text{"acme_zone loses glue records", "The nameserver has none."}.on(t, 1)
	later := text{"acme_disk mounts slowly", "It takes ages."}.on(t, 2)
	earlier.Facts.Versions.Provider, later.Facts.Versions.Provider = []string{"2.9.0"}, []string{"2.9.0"}
	if got := atOpening(indexOf(earlier), later); len(got.Related) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestOneSharedWordRelatesNothing(t *testing.T) {
	earlier, later := panicked("flattenPeers", 40).titled("crash"), text{"crash", ""}
	if got := atOpening(indexOf(earlier.on(t, 1)), later.on(t, 400)); len(got.Related) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAnErrorInACommentLeadsToItsThread(t *testing.T) {
	pasted := panicked("expandViews", 12)
	index := indexOf(withComments(panicked("flattenPeers", 40).on(t, 1),
		triage.Comment{Body: "+1"}, triage.Comment{Body: "+1"}, triage.Comment{Body: "Same here:\n" + pasted.body}))
	throughComment := func(m triage.Match) bool { return m.Reason == "a comment there has a similar error" }
	subject := pasted.on(t, 2)
	if before := atOpening(index, subject); slices.ContainsFunc(before.Related, throughComment) {
		t.Errorf("saw a later comment: %+v", before)
	}
	if after := index.Match(subject, day(9)); len(after.Duplicates) > 0 || !slices.ContainsFunc(after.Related, throughComment) {
		t.Errorf("want the thread as related, got %+v", after)
	}
}

func TestABugThatAnUpgradeBroughtIsNoneOfMonthsBefore(t *testing.T) {
	report := planned("acme_zone: perpetual diff on log_target", `+ log_target = "archive"`)
	earlier := report.on(t, 1)
	earlier.Facts.Versions.Provider = []string{"2.1.0"}
	for title, want := range map[string][]int{report.title: {1}, report.title + " since 2.11.0": nil} {
		later := report.titled(title).on(t, 400)
		later.Facts.Versions.Provider = []string{"2.11.0"}
		expectDuplicates(t, atOpening(indexOf(earlier), later), want...)
	}
}

func TestTwoEditsThatEachForceAReplacementAreTwoBugs(t *testing.T) {
	earlier := text{"acme_zone: signed DNS tree is recreated when changing the key size", ""}
	later := text{"acme_zone: adding secondary peers, the signed DNS tree is recreated", ""}
	expectDuplicates(t, atOpening(indexOf(earlier.on(t, 1)), later.on(t, 20)))
	expectDuplicates(t, atOpening(indexOf(earlier.on(t, 1)), earlier.on(t, 20)), 1)
}
