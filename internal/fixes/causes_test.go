package fixes_test

import (
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/triage/evidence"
)

func TestOnlyAnUpgradeOfTheProviderHasACause(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("acme_dns_record: fix reads (#2)", record(updatable))
	r.Tag("v1.1.0")
	causes := func(prose string) []string {
		issue := bug("1.1.0", "Apply fails", "", "ttl_policy")
		issue.Facts.Prose = prose
		return claims(trace(t, tracerOf(t, r), issue, r.Now))
	}
	expect(t, causes("It began after upgrading from 1.0.0."), "cause #2 1.1.0: removed `ForceNew` from `ttl_policy`")
	expect(t, causes("It began after upgrading the resolver from 9.18.4 to 9.20.1."))
	r.Now = r.Now.AddDate(1, 0, 0)
	expect(t, causes("It began after upgrading from 1.0.0.")) // a year on, they may have come through any release
}

func TestWhatEnabledAnArgumentDidNotBreakIt(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Support weights (#2)", record(withAttributes("max_weight")))
	r.Tag("v1.1.0")
	issue := bug("1.1.0", "Shows a change", "perpetual-diff", "max_weight")
	issue.Facts.Versions.LastGood = "1.0.0"
	expect(t, claimsIn(t, r, issue), "cause #2 1.1.0: added `max_weight`")
	issue.Facts.Config = []evidence.Block{{Mode: "resource", Type: "acme_dns_record", Arguments: []evidence.Argument{{Path: "max_weight"}}}}
	expect(t, claimsIn(t, r, issue))
}
