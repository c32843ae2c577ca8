package classifiers

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// advise gives the leading class of an issue, with advice that fits the rest of a report.
func advise(t *testing.T, title, body string, report triage.Report) triage.Class {
	t.Helper()
	report.Facts = evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Title: title, Body: body})
	if report.Classes = mustNew(t).Classify(report.Facts); len(report.Classes) == 0 {
		t.Fatalf("no class for %s\n%s", title, body)
	}
	classes, _ := mustNew(t).Advise(report)
	return classes[0]
}

func hasSpecificAdvice(class triage.Class) bool {
	return slices.ContainsFunc(class.Workarounds, func(w triage.Workaround) bool { return w.Specific })
}

func fenced(text string) string { return "\n```\n" + text + "\n```\n" }

func failure(message string) string {
	return fenced("Error: " + message + "\n\n  with acme_queue.a,")
}

func resultError(address, problem string) string {
	return fenced("Error: Provider produced inconsistent result after apply\n\nWhen applying changes to " + address +
		`, provider "registry.terraform.io/acme/acme" produced an unexpected new value: ` + problem + ".")
}

func replacement(lines string) string {
	return fenced("  # acme_queue.a must be replaced\n-/+ resource \"acme_queue\" \"a\" {\n" + lines + "    }")
}

func TestAdviceIsGivenOnlyWhereItApplies(t *testing.T) {
	var (
		exists    = failure("creating queue: status code: 409, already exists")
		identity  = failure("Unexpected Identity Change")
		absent    = resultError("acme_queue.a", "Root object was present, but now absent")
		changed   = `.tier: was cty.StringVal("a"), but now cty.StringVal("b")`
		slow      = failure("waiting for queue create: timeout while waiting for state to become 'READY'")
		throttled = "status code: 429, rate limit exceeded"
		checksum  = fenced("Error: Failed to install provider\n\nthe package doesn't match any of the checksums")
		zone      = "      ~ zone = \"a\" -> \"b\" # forces replacement\n"
		modifying = fenced("acme_queue.a: Modifying... [id=7]")
		published = fenced("module \"m\" {\n  source = \"acme/m/acme\"\n}")
		retry     = "      - retry {\n          - mode = \"a\" -> null\n        }\n"
		retier    = fenced("~ acme_queue.a\n    tier: \"A\" => \"a\"")
	)
	diff := func(address, lines string) string {
		return "A perpetual diff:" + fenced("  # "+address+" will be updated in-place\n  ~ resource \"acme_queue\" \"a\" {\n"+lines+"    }")
	}
	rewritten := func(mode string) string {
		return diff("acme_queue.a", "      - retry {\n          - mode = \"a\" -> null\n          - wait = 1 -> null\n        }\n"+
			"      + retry {\n          + mode = \""+mode+"\"\n          + wait = 1\n        }\n")
	}
	crashIn := func(function string) string {
		return fenced("panic: boom\n\ngoroutine 7 [running]:\ngithub.com/acme/terraform-provider-acme/acme." + function + "()\n\t/src/acme/queue.go:4 +0x1d")
	}
	schema := func(s triage.Schema) triage.Lookup { return triage.Lookup{Resource: "acme_queue", Schema: &s} }
	var none triage.Lookup
	for _, test := range []struct {
		name, body string
		lookup     triage.Lookup
		step       string
		given      bool
	}{
		{"an importer is assumed", exists, none, "terraform import acme_queue.a ID", true},
		{"no importer", exists, schema(triage.Schema{NoImporter: true}), "import", false},
		{"another type's schema", exists, triage.Lookup{Resource: "acme_zone", Schema: &triage.Schema{NoImporter: true}}, "import", true},
		{"import was tried", exists + "I tried to import it, with no luck.", none, "import", false},
		{"an object that went missing", absent, none, "import", true},
		{"one that a second run created", absent + "Running it again worked.", none, "import", false},
		{"state rm with an importer", identity, schema(triage.Schema{Importer: true}), "state rm acme_queue.a", true},
		{"state rm unchecked", identity, none, "state rm", false},
		{"a removed type", identity, schema(triage.Schema{Importer: true, Removed: true}), "state rm", false},
		{"Stacks", identity + "We use Terraform Stacks.", schema(triage.Schema{Importer: true}), "state rm", false},
		{"lost on create", absent, none, "import", true},
		{"lost on update", modifying + absent, none, "import", false},
		{"an update, by the provider's code", absent, triage.Lookup{Resource: "acme_queue", Operation: "update"}, "import", false},
		{"a crash in create", crashIn("resourceQueueCreate"), none, "import", true},
		{"a crash in a plan", crashIn("queueCustomizeDiff"), none, "import", false},
		{"untaint after create", resultError("acme_queue.a", changed), none, "untaint acme_queue.a", true},
		{"untaint after update", modifying + resultError("acme_queue.a", changed), none, "untaint", false},
		{"untaint of what was never stored", failure("creating queue: 404 not found") + "It is a race condition.", none, "untaint", false},
		{"untaint after a failed wait", failure("waiting for queue create: 404 not found"), none, "untaint", true},
		{"already is no read", failure("creating queue: 400 role already detached") + "It is a race condition.", none, "untaint", false},
		{"untaint of a lost object", absent, none, "untaint", false},
		{"untaint in Stacks", resultError("acme_queue.a", changed) + "We use Terraform Stacks.", none, "untaint", false},
		{"a data source", fenced("Error: reading queue: not found\n\n  with data.acme_queue.a,") + "It was deleted manually.", none, "state rm", false},
		{"a block of one's own", diff("acme_queue.a", retry), none, "copy the `retry` block", true},
		{"a block in a published module", diff("module.m.acme_queue.a", retry) + published, none, "`retry`", false},
		{"a value in a published module", resultError("module.m.acme_queue.a", changed) + published, none, "`tier`", false},
		{"depends_on in a published module", fenced("Error: another operation is in progress\n\n  with module.m.acme_queue.a,") + published, none, "depends_on", false},
		{"a set that is rewritten", rewritten("a"), none, "as the provider reads it back", false},
		{"a set with one field to blame", rewritten("A"), none, "write `retry.mode`", true},
		{"ignore_changes in 0.11", fenced("Terraform v0.11.14") + retier, none, `ignore_changes = ["tier"]`, true},
		{"a local module", resultError("module.m.acme_queue.a", changed) + fenced("module \"m\" {\n  source = \"./m\"\n}"), none, "ignore_changes", true},
		{"a published module", resultError("module.m.acme_queue.a", changed) + published, none, "ignore_changes", false},
		{"computed only", resultError("acme_queue.a", changed), schema(triage.Schema{ComputedOnly: []string{"tier"}}), "tier", false},
		{"one cause", replacement(zone), none, "ignore_changes = [zone]", true},
		{"two causes", replacement(zone + strings.Replace(zone, "zone", "tier", 1)), none, "ignore_changes", false},
		{"no cause shown", replacement(""), none, "ignore_changes", false},
		{"ignored already", replacement(zone) + fenced("resource \"acme_queue\" \"a\" {\n  lifecycle {\n    ignore_changes = [zone]\n  }\n}"), none, "ignore_changes", false},
		{"timeouts", slow, schema(triage.Schema{Timeouts: true}), "`timeouts`", true},
		{"timeouts unchecked", slow, none, "`timeouts`", false},
		{"timeouts are the bug", slow + "The timeout is ignored.", schema(triage.Schema{Timeouts: true}), "`timeouts`", false},
		{"a lock file", fenced("Terraform v1.9.8") + checksum, none, "providers lock", true},
		{"the first lock file", fenced("Terraform v0.14.11") + checksum, none, "providers lock", true},
		{"no lock file yet", fenced("Terraform v0.11.14") + checksum, none, "providers lock", false},
		{"the provider is throttled", failure(throttled), none, "-parallelism", true},
		{"the backend is throttled", fenced("Error: Failed to get existing workspaces: " + throttled), none, "-parallelism", false},
		{"the state cannot be fetched", fenced("Error refreshing state: " + throttled), none, "-parallelism", false},
		{"the state cannot be saved", fenced("Error: Error saving state: " + throttled), none, "-parallelism", false},
		{"the lock is busy", fenced("Error: Error acquiring the state lock\n\nError message: another operation is in progress"), none, "-parallelism", false},
		{"a refresh in 0.11", fenced("Error refreshing state: 1 error(s) occurred:\n\n* acme_queue.a: " + throttled), none, "-parallelism", true},
	} {
		class := advise(t, "", test.body, triage.Report{Lookup: test.lookup})
		var texts string
		for _, workaround := range class.Workarounds {
			texts += workaround.Text + "\n"
		}
		if strings.Contains(texts, test.step) != test.given {
			t.Errorf("%s: want %q given: %v, but %s advises:\n%s", test.name, test.step, test.given, class.ID, texts)
		}
	}
}

func TestAdviceIsSpecificOnlyWhenValuesBackIt(t *testing.T) {
	for problem, want := range map[string]bool{
		`.tier: was cty.StringVal("hot"), but now cty.StringVal("Hot")`: true,
		"Root object was present, but now absent":                       false,
	} {
		report := triage.Report{Lookup: triage.Lookup{Resource: "acme_queue", Schema: &triage.Schema{Importer: true}}}
		if class := advise(t, "", resultError("acme_queue.a", problem), report); class.Workarounds[0].Specific != want {
			t.Errorf("%s: %+v", problem, class)
		}
	}
	// Without the schema, nothing tells whether a hidden attribute can be set.
	hidden := ".token: inconsistent values for sensitive attribute"
	if class := advise(t, "", resultError("acme_queue.a", hidden), triage.Report{}); len(class.Workarounds) == 0 || hasSpecificAdvice(class) {
		t.Errorf("an assumption is taken for a fact: %+v", class)
	}
	if class := advise(t, "", finalPlanError(hidden), triage.Report{}); len(class.Workarounds) == 0 || hasSpecificAdvice(class) {
		t.Errorf("a hidden value in a final plan: %+v", class.Workarounds)
	}
	if class := advise(t, "", finalPlanError(hidden)+finalPlanError(".ttl: was null, but now cty.NumberIntVal(5)"), triage.Report{}); !hasSpecificAdvice(class) {
		t.Errorf("a hidden value beside a printed one: %+v", class.Workarounds)
	}
	if class := advise(t, "Provider produced inconsistent final plan", "", triage.Report{}); hasSpecificAdvice(class) {
		t.Errorf("a title alone is taken for a diagnosis: %+v", class)
	}
}

func TestCommandsTakeAddressesFromTheConfiguration(t *testing.T) {
	queue := func(name, inside string) string {
		return fenced("resource \"acme_queue\" \"" + name + "\" {\n  " + inside + "\n}")
	}
	exists := fenced("Error: creating queue: status code: 409, already exists")
	replanned := fenced(finalPlanError(`.target: was cty.StringVal("a"), but now cty.StringVal("b")`))
	gateway := func(target string) string {
		return fenced("resource \"acme_gateway\" \"a\" {\n  target = " + target + "\n}")
	}
	for body, want := range map[string]string{
		exists + queue("jobs", `name = "a"`):                            "import acme_queue.jobs ID",
		exists + queue("jobs", "count = 2"):                             "import 'acme_queue.jobs[KEY]' ID",
		exists + queue("a", `name = "a"`) + queue("b", `name = "b"`):    "import acme_queue.NAME ID",
		replanned + gateway("acme_zone.main.url"):                       "apply -target=acme_zone.main`",
		replanned + gateway(`"${acme_zone.a.url}/${acme_zone.b.path}"`): "apply -target`",
	} {
		if got := fmt.Sprint(advise(t, "acme_queue fails", body, triage.Report{}).Workarounds); !strings.Contains(got, want) {
			t.Errorf("%s\ngives %s, want %s", body, got, want)
		}
	}
}

func TestAFindingReplacesTheCatalogsWords(t *testing.T) {
	body := replacement("      ~ zone = \"a\" -> \"b\" # forces replacement\n")
	for effect, keepsAdvice := range map[triage.Effect]bool{"": true, triage.Context: true, triage.Answers: false} {
		class := advise(t, "", body, triage.Report{Findings: []triage.Finding{{Effect: effect}}})
		if class.Hint != "" || len(class.Workarounds) > 0 != keepsAdvice {
			t.Errorf("beside a finding with the effect %q: %+v", effect, class)
		}
	}
}

func TestAdviceFollowsWhatHistoryFound(t *testing.T) {
	added := func(release string) triage.Pull { return triage.Pull{Relation: triage.Introduced, Release: release} }
	removed := func(release string) triage.Pull {
		return triage.Pull{Relation: triage.Introduced, Release: release, Removed: true}
	}
	body := fenced("Error: Unsupported argument\n\nAn argument named \"tier\" is not expected here.")
	for want, report := range map[string]triage.Report{
		"if it was added":                         {Pulls: []triage.Pull{added("2.9.0"), removed("2.0.0")}},
		"upgrade the provider to 2.10.0 or later": {Pulls: []triage.Pull{added("2.9.0"), added("2.10.0"), added("2.5.0")}},
		"until a release has it":                  {Pulls: []triage.Pull{added(""), added("2.9.0")}},
		"the notes of 2.0.0":                      {Pulls: []triage.Pull{removed("2.3.0"), removed("2.0.0")}},
		"[]":                                      {LowMinimum: &triage.LowMinimum{}},
	} {
		if got := fmt.Sprint(advise(t, "", body, report).Workarounds); !strings.Contains(got, want) {
			t.Errorf("%+v gives %s, want %q", report.Pulls, got, want)
		}
	}
}

func TestARewrittenBlockIsNotCalledNullOrEmpty(t *testing.T) {
	body := replacement("      - retry { # forces replacement\n          - mode = \"a\" -> null\n        }\n      + retry { # forces replacement\n          + mode = \"a\"\n        }\n")
	if class := advise(t, "", body, triage.Report{}); !strings.Contains(class.Reason, "removed and added again") {
		t.Errorf("got %+v", class)
	}
}
