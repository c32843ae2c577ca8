package fixes_test

import (
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

func TestAFixToDeleteIsNotClaimedForAnErrorOfRead(t *testing.T) {
	t.Parallel()
	for function, want := range map[string]int{"resourceDNSRecordSettle": 1, "resourceDNSRecordDelete": 0} {
		withFunction := func(body string) files {
			return record([]string{"func flattenOwner", "func " + function + "() {\n\t" + body + "\n}\n\nfunc flattenOwner"})
		}
		r := gittest.NewProvider(t)
		r.Commit("Add a step (#2)", withFunction("poll()"))
		r.Tag("v1.1.0")
		r.Commit("Fix wildcard alias (#3)", withFunction("pollAll()"))
		issue := failed("reading the record from its primary zone: 400")
		issue.Facts.Title, issue.Facts.Versions.Provider = "Wildcard alias fails", []string{"1.1.0"}
		if got := claimsIn(t, r, issue); len(got) != want {
			t.Errorf("%s: %q", function, got)
		}
	}
}

func TestAChangeToAHelperMustBeAFixForThisType(t *testing.T) {
	t.Parallel()
	helper := func(body string) files {
		return files{"internal/services/dns/settle.go": "package dns\n\nfunc settle(d *schema.ResourceData) {\n\t" + body + "\n}\n"}
	}
	const retried, policy = "retry(wait)", `d.Get("ttl_policy")`
	for _, test := range []struct {
		message, body, class string
		attributes           []string
		claims               int
	}{
		{"Fix the helper", retried, "eventual-consistency", nil, 1},
		{"Tidy the helper", retried, "eventual-consistency", nil, 0},
		{"acme_dns_record: fix `ttl_policy`", policy, "", []string{"ttl_policy"}, 1},
		{"acme_dns_zone: fix `ttl_policy`", policy, "", []string{"ttl_policy"}, 0},
	} {
		r := gittest.NewProvider(t)
		r.Commit("Add a helper (#2)", helper("wait()"))
		r.Commit("Use it (#3)", record(reading("settle(d)")))
		r.Tag("v1.1.0")
		r.Commit(test.message+" (#4)", helper(test.body))
		if got := claimsIn(t, r, bug("1.1.0", "Apply fails", test.class, test.attributes...)); len(got) != test.claims {
			t.Errorf("%s: %q", test.message, got)
		}
	}
}
