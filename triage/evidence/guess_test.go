package evidence_test

import (
	"fmt"
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func TestAnotherTypesAttributeIsNotGuessed(t *testing.T) {
	for title, want := range map[string]string{
		"acme_gate is replaced since outer_id of acme_fence changed":              "[]",
		"acme_gate is replaced by the `outer_id` attribute from the `acme_fence`": "[]",
		"acme_gate is replaced when acme_fence.main.outer_id changes":             "[]",
		"acme_gate is replaced when acme_fence's `outer_id` changes":              "[]",
		"acme_gate is replaced when post_id is the outer_id of acme_fence":        "[post_id]",
		"outer_id of acme_gate forces replacement":                                "[outer_id]",
		"acme_gate is replaced when acme_gate.main.outer_id changes":              "[outer_id]",
		"acme_gate is replaced for an outer_id of zero":                           "[outer_id]",
	} {
		facts := evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Title: title})
		if got := fmt.Sprint(facts.Attributes); got != want {
			t.Errorf("%q gives %s, want %s", title, got, want)
		}
	}
}
