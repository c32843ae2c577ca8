package classifiers

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

func finalPlanError(problem string) string {
	return "Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for acme_gateway.a to include new values " +
		`learned so far during apply, provider "registry.terraform.io/acme/acme" produced an invalid new value for ` + problem + ".\n\n"
}

func TestReasonsGiveTheEvidence(t *testing.T) {
	sensitive := finalPlanError(".certificate: inconsistent values for sensitive attribute")
	element := finalPlanError(`.listener: planned set element cty.ObjectVal(map[string]cty.Value{"key_id":cty.UnknownVal(cty.String), ` +
		`"name":cty.StringVal("private-name")}) does not correlate with any element in actual`)
	for body, want := range map[string]string{
		finalPlanError(`.mode: was cty.StringVal("AUTO"), but now cty.StringVal("Auto")`): "The provider planned one value, then another " +
			"during apply. They differ only in letter case.",
		element + element: "A planned set element matches none at apply. Its `key_id` was unknown at plan time.",
		"Error: Provider produced inconsistent final plan\n\nIt goes:\n\n" + sensitive + element: "In `certificate`, a sensitive value changed between plan and apply. " +
			"In `listener`, a planned set element matches none at apply. Its `key_id` was unknown at plan time.",
		sensitive + strings.Replace(sensitive, "certificate", "password", 1): "A sensitive value changed between plan and apply. " +
			"The same error is shown for `password`.",
		"Error: creating queue: StatusCode: 400, api error InvalidTier: private-name": "The remote API refused the provider's request. " +
			"The response was HTTP 400, `InvalidTier`.",
	} {
		if got := classify(t, "", body); len(got) != 1 || got[0].Reason != want {
			t.Errorf("%s\ngives %+v\nwant the one reason %s", body, got, want)
		}
	}
}

func TestAdviceIsFilledIn(t *testing.T) {
	facts := evidence.Facts{
		Resources:  []string{"acme_queue"},
		Attributes: []string{"retry.attempts"},
		Versions:   evidence.Versions{Tool: "OpenTofu", LastGood: "2.3.1"},
	}
	advice := func() string {
		class, _ := mustNew(t).Describe("perpetual-diff", facts)
		var texts []string
		for _, workaround := range class.Workarounds {
			texts = append(texts, workaround.Text)
		}
		return strings.Join(texts, "\n")
	}
	for _, want := range []string{"write `retry.attempts`", "`ignore_changes = [retry]`", "of `acme_queue`", "back to 2.3.1", "`tofu init"} {
		if !strings.Contains(advice(), want) {
			t.Errorf("%q is not in:\n%s", want, advice())
		}
	}
	facts = evidence.Facts{Attributes: []string{"a` @someone"}}
	if got := advice(); strings.Contains(got, "someone") || strings.Contains(got, "go back") {
		t.Errorf("without sound facts the advice is:\n%s", got)
	}
	if _, ok := mustNew(t).Describe("no-such-class", facts); ok {
		t.Error("an unknown class was described")
	}
}

func TestOneMissingFactIsAskedForAtATime(t *testing.T) {
	const title = "Provider panics on an empty block"
	trace := "panic: boom\n\ngoroutine 7 [running]:\ngithub.com/acme/terraform-provider-acme/acme.read()\n\t/src/acme/queue.go:4 +0x1d"
	versions := "Terraform v1.9.8\n+ provider registry.terraform.io/acme/acme v2.4.0"
	for _, step := range []struct {
		body    string
		replies []string
		want    string
	}{
		{"", nil, "Please paste the stack trace, from the `panic:` line on, as text."},
		{"", []string{trace}, "Please add the output of `terraform version`, which lists the provider versions too."},
		{versions, []string{trace}, ""},
	} {
		if got := classify(t, title, step.body, step.replies...); len(got) != 1 || got[0].Request != step.want {
			t.Errorf("%+v gives %+v", step, got)
		}
	}
}

func TestAListOfVersionsIsNotTheOutputOfARun(t *testing.T) {
	const title, versions = "Destroy hangs", "```\nTerraform v1.9.8\non linux_amd64\n+ provider registry.terraform.io/acme/acme v2.4.0\n```\n"
	if got := classify(t, title, versions); len(got) != 1 || !strings.Contains(got[0].Request, "output of the run") {
		t.Errorf("with only versions: %+v", got)
	}
	run := "```\nacme_queue.a: Still destroying... [id=7, 40m0s elapsed]\n```"
	if got := classify(t, title, versions, run); len(got) != 1 || got[0].Request != "" {
		t.Errorf("after a reply with the output: %+v", got)
	}
}

func TestCommandsNameTheAddressButNotItsKeys(t *testing.T) {
	for address, want := range map[string]string{
		`module.shop.acme_queue.a`:            "`terraform state rm module.shop.acme_queue.a`",
		`module.shop["private"].acme_queue.a`: "`terraform state rm 'module.shop[KEY].acme_queue.a'`",
		`module.shop[0].acme_queue.a[1]`:      "`terraform state rm 'module.shop[KEY].acme_queue.a[KEY]'`",
		`acme_queue.a["private"]`:             "`terraform state rm 'acme_queue.a[KEY]'`",
	} {
		got := classify(t, "Plan fails once the queue is deleted by hand", "Error: reading queue: 404 Not Found\n\n  with "+address+",\n")
		if len(got) != 1 || !strings.Contains(got[0].Workarounds[0].Text, want) {
			t.Errorf("%s gives %+v, want %s", address, got, want)
		}
	}
}

func TestIgnoringANestedAttributeSaysWhatElseIsHidden(t *testing.T) {
	for attribute, warned := range map[string]bool{"retry.attempts": true, "retry": false} {
		class, _ := mustNew(t).Describe("perpetual-diff", evidence.Facts{Attributes: []string{attribute}})
		if text := class.Workarounds[1].Text; strings.Contains(text, "covers all of `retry`") != warned {
			t.Errorf("for %s the advice is: %s", attribute, text)
		}
	}
}

func TestKeysOfAFreeFormObjectAreNotNamed(t *testing.T) {
	const object = `cty.ObjectVal(map[string]cty.Value{"hush":cty.UnknownVal(cty.String)})`
	for _, problem := range []string{
		`.rule: planned set element cty.ObjectVal(map[string]cty.Value{"body":` + object + `})`,
		`.values: planned set element ` + object,
	} {
		got := classify(t, "", finalPlanError(problem+" does not correlate with any element in actual"))
		if len(got) != 1 || strings.Contains(got[0].Reason, "hush") {
			t.Errorf("%s gives %+v", problem, got)
		}
	}
}

func TestADataSourceIsNotImportedOrUntainted(t *testing.T) {
	for message, step := range map[string]string{
		"status code: 409, already exists":           "terraform import",
		"status code: 404, not found after creation": "terraform untaint",
	} {
		for address, advised := range map[string]bool{
			"acme_queue.a": true, "module.data.acme_queue.a": true, "data.acme_queue.a": false, "module.shop[0].data.acme_queue.a": false,
		} {
			got := classify(t, "", "Error: "+message+"\n\n  with "+address+",\n")
			if len(got) == 0 || strings.Contains(fmt.Sprint(got[0].Workarounds), step) != advised {
				t.Errorf("%s with %s gives %+v", message, address, got)
			}
		}
	}
}

func TestGoingBackStatesTheRiskOfWhatIsPinned(t *testing.T) {
	for repo, want := range map[string]string{"acme/terraform-provider-acme": "older provider", "acme/terraform-acme-network": "older module"} {
		facts := evidence.Extract(evidence.Source{Repo: repo, Body: "It fails with an error in 5.0.0. Version 4.2.1 works."})
		class, _ := mustNew(t).Describe("crash", facts)
		if text := class.Workarounds[0].Text; !strings.Contains(text, "4.2.1") || !strings.Contains(text, want) {
			t.Errorf("in %s the advice is: %s", repo, text)
		}
	}
}

func TestAToleratedWarningIsNotTreatedAsAFailure(t *testing.T) {
	for _, fault := range []string{"an invalid plan", "an unexpected new value"} {
		got := classify(t, "", "```\n2025-01-02T10:00:00.000Z [WARN]  Provider \"registry.terraform.io/acme/acme\" produced "+fault+
			" for acme_queue.a, but we are tolerating it because it is using the legacy plugin SDK.\n"+
			"    The following problems may be the cause of any confusing errors from downstream operations:\n"+
			"      - .zone: was null, but now cty.StringVal(\"\")\n```")
		if len(got) != 1 || !strings.Contains(got[0].Workarounds[0].Text, "needs no action") {
			t.Errorf("%s gives %+v", fault, got)
		}
	}
}

func TestOwnAdviceEndsBeforeWhatNeedsAManagedResource(t *testing.T) {
	catalog := mustNew(t, parseDefinition(t, "{id: own, title: Own, rules: [{when: {error: [zone]}}], "+
		"workarounds: [{id: own, text: 'wait. Or add `ignore_changes = [{argument}]`.'}]}"))
	for place, want := range map[string]string{
		`in resource "acme_queue" "a":`: "wait. Or add an `ignore_changes` entry for the affected argument.",
		`in provider "acme":`:           "wait.",
	} {
		got := catalog.Classify(evidence.Extract(evidence.Source{Body: "Error: no such zone\n\n  on main.tf line 1, " + place + "\n"}))
		if len(got) == 0 || got[0].Workarounds[0].Text != want {
			t.Errorf("%s gives %+v", place, got)
		}
	}
}

func TestIgnoringAnAttributeOfASingleBlockLeavesItsNeighbours(t *testing.T) {
	plan := fenced("  # acme_queue.a will be updated in-place\n  ~ resource \"acme_queue\" \"a\" {\n      ~ retry {\n          ~ mode = \"FIXED\" -> \"fixed\"\n        }\n    }")
	lookup := triage.Lookup{Resource: "acme_queue", Attributes: []string{"retry.mode"}, Schema: &triage.Schema{SingleBlocks: []string{"retry"}}}
	text := advise(t, "A diff on every plan", plan, triage.Report{Lookup: lookup}).Workarounds[1].Text
	if !strings.Contains(text, "`ignore_changes = [retry[0].mode]`") || strings.Contains(text, "covers all") {
		t.Error(text)
	}
}

func TestNoAdviceToSetWhatCannotOrShouldNotBeSet(t *testing.T) {
	plan := func(line string) string {
		return fenced("  # acme_queue.a will be updated in-place\n  ~ resource \"acme_queue\" \"a\" {\n      " + line + "\n    }")
	}
	if class := advise(t, "A diff on every plan", plan(`~ tags_all = {} -> null`), triage.Report{}); len(class.Workarounds) > 0 {
		t.Errorf("tags_all: %+v", class.Workarounds)
	}
	if class := advise(t, "Cannot remove tier: a diff on every plan", plan(`- tier = "hot" -> null`), triage.Report{}); hasSpecificAdvice(class) {
		t.Errorf("a removal that is wanted: %+v", class)
	}
}
