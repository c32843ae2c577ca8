package evidence_test

import (
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func TestMeansDataSource(t *testing.T) {
	const configured = "```hcl\nresource \"acme_pool\" \"a\" {\n}\n```\n"
	for name, c := range map[string]struct {
		title, body   string
		data, certain bool
	}{
		"an address":            {"Apply fails", configured + "```\nError: it failed\n\n  with data.acme_pool.a,\n```", true, true},
		"only the block's line": {"Apply fails", configured + "```\nError: it failed\n\n  on main.tf line 3, in data \"acme_pool\" \"a\":\n```", true, true},
		"output over the title": {"Data source fails", "```\nError: it failed\n\n  with acme_pool.a,\n```", false, true},
		"the title":             {"The acme_pool data source fails", "", true, false},
		"the configuration":     {"Apply fails", configured, false, false},
	} {
		if data, certain := evidence.Extract(evidence.Source{Title: c.title, Body: c.body}).MeansDataSource("acme_pool"); data != c.data || certain != c.certain {
			t.Errorf("%s: got %t, %t", name, data, certain)
		}
	}
}
