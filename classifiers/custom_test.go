package classifiers

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

func parseDefinition(t *testing.T, text string) Definition {
	t.Helper()
	var definition Definition
	if err := yaml.Unmarshal([]byte(text), &definition); err != nil {
		t.Fatal(err)
	}
	return definition
}

func ids(classes []triage.Class) []string {
	var names []string
	for _, class := range classes {
		names = append(names, class.ID)
	}
	return names
}

// documented returns the manual's example of a class, its reports, and the built-in
// definitions without it, since a reader who follows the manual adds it to them.
func documented(t *testing.T) (example Definition, reports []report, others []Definition) {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(readDocs(t), 2)
	example = parseDefinition(t, blocks[0][1])
	if err := yaml.Unmarshal([]byte(blocks[1][1]), &reports); err != nil {
		t.Fatal(err)
	}
	return example, reports, slices.DeleteFunc(mustNew(t).Definitions(), func(d Definition) bool { return d.ID == example.ID })
}

func mustExtend(t *testing.T, catalog *Catalog, definitions ...Definition) *Catalog {
	t.Helper()
	extended, err := catalog.extend(definitions)
	if err != nil {
		t.Fatal(err)
	}
	return extended
}

func TestTheDocumentedClassCanBeBuiltIn(t *testing.T) {
	example, reports, others := documented(t)
	catalog := mustExtend(t, &Catalog{}, append(others, example)...)
	expectComplete(t, catalog, example)
	got := catalog.Classify(evidence.Extract(evidence.Source{Body: reports[0].Body}))
	if len(got) != 2 || !slices.Equal([]string{got[0].ID, got[1].ID + "/" + got[1].Variant}, reports[0].Want) {
		t.Errorf("its report gives %+v, want %v", got, reports[0].Want)
	}
}

func TestTheDocumentedKnownIssueOutranksItsClass(t *testing.T) {
	example, _, others := documented(t)
	base := mustExtend(t, &Catalog{}, others...)
	catalog := mustExtend(t, base, example)
	known, builtIn := []string{"spam-action-case", "inconsistent-result"}, []string{"inconsistent-result"}
	for _, test := range []struct {
		resource, attribute string
		versions, want      []string
	}{
		{"acme_mail_rule", "spam_action", []string{"2.4.0"}, known},
		{"acme_mail_box", "spam_action.mode", []string{"2.5.0-beta1"}, known},
		{"acme_mail_rule", "spam_action", []string{"2.6.0"}, builtIn},
		{"acme_mail_rule", "spam_action", nil, builtIn},
		{"acme_mail_rule", "spam_action_id", []string{"2.4.0"}, builtIn},
		{"acme_queue", "spam_action", []string{"2.4.0"}, builtIn},
	} {
		facts := evidence.Facts{
			Versions: evidence.Versions{Provider: test.versions},
			Diagnostics: []evidence.Diagnostic{
				{Summary: "Provider produced inconsistent result after apply", Resource: test.resource, Attribute: test.attribute},
			},
		}
		got := catalog.Classify(facts)
		if !slices.Equal(ids(got), test.want) {
			t.Errorf("%+v gives %v", test, ids(got))
		} else if len(got) == 2 && (len(got[0].Workarounds) != 2 || got[0].Workarounds[0].Text != "write `"+test.attribute+"` in title case.") {
			t.Errorf("%+v gives the workarounds %v", test, got[0].Workarounds)
		}
		if got := ids(base.Classify(facts)); !slices.Equal(got, builtIn) {
			t.Errorf("one repository's class leaked into the built-in catalog: %v", got)
		}
	}
}

func TestAnOwnRuleOfFullWeightWins(t *testing.T) {
	crash := evidence.Facts{
		Title:       "Crash with the legacy gateway",
		Resources:   []string{"acme_gateway"},
		Panics:      []evidence.Panic{{Message: "runtime error: nil pointer dereference"}},
		Diagnostics: []evidence.Diagnostic{{Summary: "Plugin did not respond"}},
	}
	for _, test := range []struct {
		when, want string
		facts      evidence.Facts
	}{
		{"{error: [plugin did not respond]}", "own", crash},
		{"{resource: [acme_gateway]}", "own", crash},
		{"{class: [crash], words: [legacy gateway]}", "own", crash},
		{"{words: [legacy gateway]}", "own", crash},
		{"{words: [legacy gateway]}, weight: 99", "crash", crash},
		{"{words: [legacy gateway]}, weight: 60", "own", evidence.Facts{Title: crash.Title}},
	} {
		catalog := mustNew(t, parseDefinition(t, "{id: own, title: Own, rules: [{when: "+test.when+"}]}"))
		if got := ids(catalog.Classify(test.facts)); len(got) == 0 || got[0] != test.want || len(test.facts.Panics) > 0 && !slices.Contains(got, "crash") {
			t.Errorf("%s gives %v, want %s first", test.when, got, test.want)
		}
	}
}

func TestBadDefinitionsAreExplained(t *testing.T) {
	const head, rules = "id: own\ntitle: Own\n", "rules: [{when: {words: [x]}}]\n"
	when := func(condition string) string { return head + "rules: [{when: {" + condition + "}}]" }
	for text, want := range map[string]string{
		"id: My Class\ntitle: A\n" + rules:            `id: "My Class" is not an ID`,
		"id: fine\ntitle: A\n" + rules:                `id: another class is called "fine"`,
		"id: own\n" + rules:                           "title: a class needs a title",
		head:                                          "rules: a class needs at least one rule",
		head + rules + "needs: [version]":             `needs.0: "version" is unknown; did you mean "versions"?`,
		head + rules + "needs: [zzz]":                 `needs.0: "zzz" is unknown; use one of versions, `,
		head + rules + "hint: a {attributes}":         "hint: {attributes} is not a placeholder; did you mean {attribute}?",
		head + rules + "workarounds: [{id: nowhere}]": `workarounds.0.id: "nowhere" has no text`,
		head + rules + "workarounds: [{id: a, text: a}, {id: a, text: b}]":            `another workaround is called "a"`,
		head + rules + "workarounds: [{id: a, text: a, when: {known: [importible]}}]": `when.known.0: "importible" is unknown; did you mean "importable"?`,
		head + rules + "traits: [defects]":                                            `traits.0: "defects" is unknown`,
		head + rules + "symptom: {name: mine, pattern: x}":                            "give only the name of a built-in symptom",
		head + rules + "variants: [{id: v}]":                                          "variants.0.when: a variant needs",
		head + "rules: [{weight: 101, when: {words: [x]}}]":                           "rules.0.weight: a weight is from 1 to 100",
		when(`provider_version: "> 1"`):                                               "rules.0.when: a rule needs one of",
		when(`words: [x], provider_version: "2.x"`):                                   `provider_version: "2.x" is not a version range`,
		when("class: [perpetual_diff]"):                                               `class.0: "perpetual_diff" is unknown; did you mean "perpetual-diff"?`,
		when("status: [42]"):                                                          "42 is not an HTTP status",
		when(`resource: ["acme_["]`):                                                  "is not a name or a glob",
		when(`error: [ok, "a|b"]`):                                                    "error.1: \"a|b\" is not a valid phrase: alternatives are written (a|b)",
		when(`error: ["... late"]`):                                                   "it needs a word",
		when(`error: ["w ... x ... y ... z"]`):                                        "more than 2 gaps",
		when(`error: ["` + strings.Repeat("(b|c|d|e) ", 12) + `"]`):                   "more than 2000 wordings",
		when(`error: [` + strings.Repeat("x ... y, ", 40) + `last]`):                  "phrases have a gap after the same words",
	} {
		_, err := New(parseDefinition(t, strings.Replace(head, "own", "fine", 1)+rules), parseDefinition(t, text))
		if fault, ok := errors.AsType[*DefinitionError](err); !ok || fault.Index != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v\nwant %s", text, err, want)
		}
	}
}

// Built-in classes and workarounds come and go, and a repository's settings must stay valid.
func TestOwnDefinitionsOutliveChangesToTheCatalog(t *testing.T) {
	catalog := mustNew(t, parseDefinition(t, "{id: deprecation, title: Ours, rules: [{when: {words: [legacy gateway]}}], "+
		"workarounds: [{id: compare-request}, {id: apply-again, text: ours.}]}"))
	own, _ := catalog.Describe("deprecation", evidence.Facts{})
	if own.Title != "Ours" || len(own.Workarounds) != 2 || own.Workarounds[1].Text != "ours." {
		t.Errorf("got %+v", own)
	}
	if builtIn, _ := catalog.Describe("inconsistent-final-plan", evidence.Facts{}); builtIn.Workarounds[0].Text == "ours." {
		t.Error("a repository's workaround changed a built-in class")
	}
}
