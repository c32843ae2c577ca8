package config

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"
)

var update = flag.Bool("update", false, "rewrite the published schema")

const publishedSchema = "../docs/triage.schema.json"

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	want, err := json.MarshalIndent(settingsSchema(), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile(publishedSchema, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(string(want), read(t, publishedSchema)); diff != "" {
		t.Errorf("run go test ./config -update (-want +got):\n%s", diff)
	}
}

// eachKey visits every key of the file, with its dotted path.
func eachKey(schema *jsonschema.Schema, path string, visit func(string, *jsonschema.Schema)) {
	if schema.Items != nil {
		eachKey(schema.Items, path, visit)
	}
	for key, property := range schema.Properties {
		visit(child(path, key), property)
		eachKey(property, child(path, key), visit)
	}
}

func TestEveryKeyHasADescription(t *testing.T) {
	eachKey(settingsSchema(), "", func(path string, key *jsonschema.Schema) {
		if key.Description == "" {
			t.Errorf("%s has no doc tag and no entry in definitionDocs", path)
		}
	})
}

func TestTheManualHasEveryKeyAndOnlyValidExamples(t *testing.T) {
	manual := read(t, "../docs/settings.md")
	for key, schema := range settingsSchema().Properties {
		paths := []string{key}
		if schema.Properties != nil {
			paths = nil
			eachKey(schema, key, func(path string, _ *jsonschema.Schema) { paths = append(paths, path) })
		}
		for _, path := range paths {
			if !strings.Contains(manual, "| `"+path+"` |") {
				t.Errorf("docs/settings.md has no row for %s", path)
			}
		}
	}
	for _, rest := range strings.Split(manual+read(t, "../docs/bug-classes.md")+read(t, "../docs/digest.md"), "```yaml\n")[1:] {
		example, _, _ := strings.Cut(rest, "```")
		mustParse(t, example)
	}
}

// An editor uses a general validator, which must agree with ParseSettings.
func TestAGeneralValidatorAgrees(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(read(t, publishedSchema)), &schema); err != nil {
		t.Fatal(err)
	}
	validator, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for file, valid := range map[string]bool{
		read(t, "../examples/triage.yml"): true,
		everyKey:                          true,
		"lables: {}":                      false,
		"mode: loud":                      false,
		"digest: {hour: 24}":              false,
		"comment: {hide: [everything]}":   false,
		"labels: {apply: {bug: true}}":    false,
	} {
		var document any
		if err := yaml.Unmarshal([]byte(file), &document); err != nil {
			t.Fatal(err)
		}
		_, ours := ParseSettings([]byte(file))
		if theirs := validator.Validate(document); (theirs == nil) != valid || (ours == nil) != valid {
			t.Errorf("%.40q: validator: %v; ParseSettings: %v", file, theirs, ours)
		}
	}
}
