package evidence_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/triage/evidence"
)

func TestRefusals(t *testing.T) {
	const argument = "Error: Unsupported argument\n\n  on main.tf line 3, in data \"acme_queue\" \"a\":\n   3:     max_delay = 1\n\nAn argument named \"max_delay\" is not expected here.\n"
	for name, c := range map[string]struct {
		body string
		want evidence.Refusal
	}{
		"the configuration shows the block": {
			"```\ndata \"acme_queue\" \"a\" {\n  retry {\n    max_delay = 1\n  }\n}\n```\n" + argument,
			evidence.Refusal{Problem: evidence.UnsupportedArgument, Resource: "acme_queue", Data: true, Name: "max_delay", Paths: []string{"retry.max_delay"}, Indented: true},
		},
		"the indentation shows the top level": {
			strings.Replace(argument, ":     max", ":   max", 1),
			evidence.Refusal{Problem: evidence.UnsupportedArgument, Resource: "acme_queue", Data: true, Name: "max_delay", Paths: []string{"max_delay"}},
		},
		"cut, in a module": {
			"│ Error: Unsupported block type\n│\n│   on .terraform/modules/q/sub/main.tf line 3, in resource \"acme_queue\" \"a\":\n│    3:     dynamic \"retry\" {\n",
			evidence.Refusal{Problem: evidence.UnsupportedBlock, Resource: "acme_queue", Name: "retry", Indented: true, File: "sub/main.tf"},
		},
		"a reference": {
			"Error: Unsupported attribute\n\n  on main.tf line 3, in resource \"acme_topic\" \"a\":\n   3:   url = acme_queue.a[0].retry[0].last_url\n\n" +
				"This object has no argument, nested block, or exported attribute named \"last_url\".\n",
			evidence.Refusal{Problem: evidence.UnsupportedAttribute, Resource: "acme_queue", Name: "last_url", Paths: []string{"retry.last_url"}},
		},
		"a value": {
			"Error: expected retry.0.mode to be one of [Fixed Linear], got Fixed, Linear\n\n  with acme_queue.a,\n",
			evidence.Refusal{Problem: evidence.NotOneOf, Resource: "acme_queue", Name: "mode", Paths: []string{"retry.mode"}, Value: "Fixed, Linear"},
		},
		"in state": {
			"Error: no schema available for module.my_app.data.acme_queue.a while reading state",
			evidence.Refusal{Problem: evidence.UnsupportedResource, Resource: "acme_queue", Data: true, InState: true},
		},
	} {
		for _, body := range []string{c.body, strings.ReplaceAll(c.body, "\n", "\r\n")} {
			got := evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Body: body}).Refusals()
			if diff := cmp.Diff([]evidence.Refusal{c.want}, got); diff != "" {
				t.Errorf("%s (-want +got)\n%s", name, diff)
			}
		}
	}
}
