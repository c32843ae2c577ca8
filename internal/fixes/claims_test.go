package fixes_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// claimsIn traces an issue long after the repository's last commit.
func claimsIn(t *testing.T, r *gittest.Repo, issue triage.Reading, duplicates ...triage.Match) []string {
	t.Helper()
	return claims(trace(t, tracerOf(t, r), issue, later, duplicates...))
}

func TestAChangedListOfValuesMustAllowTheRejectedOne(t *testing.T) {
	t.Parallel()
	allowing := func(values string) files {
		return record([]string{`"fmt"`, `"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"`, "ForceNew: true,", "ForceNew: true,\n\t\t\t\tValidateFunc: validation.StringInSlice([]string{" + values + "}, false),"})
	}
	vague := bug("1.1.0", "ttl_policy rejects Adaptive", "strict-validation", "ttl_policy")
	exact := bug("1.1.0", "Plan fails", "strict-validation", "ttl_policy")
	exact.Facts.Diagnostics = []evidence.Diagnostic{{Summary: `expected ttl_policy to be one of ["A" "B"], got Adaptive_V2`, Problem: evidence.NotOneOf}}
	for _, test := range []struct {
		title  string
		change files
		issue  triage.Reading
		claims int
	}{
		{"Support for `Geo` in `ttl_policy`", allowing(`"A", "B", "Geo"`), vague, 0},
		{"Drop a retired value", allowing(`"A"`), vague, 0},
		{"Support for `Adaptive` in `ttl_policy`", allowing(`"A", "B", "Adaptive"`), vague, 1},
		{"Fix the validation of `ttl_policy`", allowing(`"A", "B", "Geo"`), exact, 0},
		{"More values", allowing(`"A", "B", "Adaptive_V2"`), exact, 1},
		{"Leave it to the API", record(), exact, 1},
	} {
		r := gittest.NewProvider(t)
		r.Commit("Validate (#2)", allowing(`"A", "B"`))
		r.Tag("v1.1.0")
		r.Now = r.Now.AddDate(2, 0, 0)
		r.Commit(test.title+" (#3)", test.change)
		if got := claimsIn(t, r, test.issue); len(got) != test.claims {
			t.Errorf("%s: %q", test.title, got)
		}
	}
}

func TestAFixThatSharesOnlyTheAttributeMustBeSoonAndAlone(t *testing.T) {
	t.Parallel()
	issue := bug("1.0.0", "Apply fails", "", "ttl_policy")
	r := gittest.NewProvider(t)
	r.Commit("acme_dns_record: fix `ttl_policy` (#2)", record(reading("settle(d)")))
	expect(t, claimsIn(t, r, issue), "fix #2 : is a fix for `ttl_policy`")
	r.Commit("acme_dns_record: fix `ttl_policy` again (#3)", record(reading("settle(record.TTLPolicy)")))
	expect(t, claimsIn(t, r, issue))

	r = gittest.NewProvider(t)
	r.Now = r.Now.AddDate(2, 0, 0)
	r.Commit("acme_dns_record: fix `ttl_policy` (#2)", record(reading("settle(d)")))
	expect(t, claimsIn(t, r, issue))
}

func TestAFixThatTheReporterHasTriedIsNotClaimed(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Tidy up (#2)", record(updatable))
	r.Tag("v1.1.0")
	for _, c := range []struct {
		version, prose string
		claims         int
	}{
		{"1.0.0", "It happens on every apply.", 1},
		{"1.0.0", "I tested with 1.1 as well.", 0},
		{"", "It happens on every apply.", 1},
		{"", "That was closed as fixed, but my issue remains.", 0},
	} {
		issue := replaced(c.version)
		issue.Facts.Prose, issue.Issue.CreatedAt = c.prose, r.Now.AddDate(0, 0, 5)
		if got := claimsIn(t, r, issue); len(got) != c.claims {
			t.Errorf("%q on %q: %q", c.prose, c.version, got)
		}
	}
}

func TestAnAttributeInPlainWords(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Tidy up (#2)", record(updatable))
	for _, name := range []string{"TTL policy", "ttlPolicy"} {
		issue := bug("1.0.0", "A new "+name+" recreates it", "unexpected-replacement")
		expect(t, claimsIn(t, r, issue), "fix #2 : removed `ForceNew` from `ttl_policy`")
	}
	expect(t, claimsIn(t, r, bug("1.0.0", "A new policy recreates it", "unexpected-replacement")))
}

func TestAnUndoneFixIsNotClaimed(t *testing.T) {
	t.Parallel()
	for title, undo := range map[string]files{
		"acme_dns_record: revert #2": record(withAttributes("weight")),
		"Go back":                    record(),
		"Rework the schema":          record(withAttributes("weight")),
	} {
		r := gittest.NewProvider(t)
		r.Commit("Update in place (#2)", record(updatable))
		r.Commit(title+" (#3)", undo)
		r.Tag("v1.1.0")
		if got := claimsIn(t, r, replaced("1.0.0")); len(got) > 0 {
			t.Errorf("%s: %q", title, got)
		}
		if told := strings.Join(story(t, open(t, r), "acme_dns_record.ttl_policy", later), "\n"); strings.Contains(told, "since reverted") == (title == "Rework the schema") {
			t.Errorf("%s: %s", title, told)
		}
	}
}

func TestNoFixForAReporterWhoMayHaveIt(t *testing.T) {
	t.Parallel()
	start := files{"go.mod": "module github.com/acme/terraform-provider-acme\n", gittest.RecordFile: gittest.Record()}
	t.Run("pre-release", func(t *testing.T) {
		r := gittest.NewProvider(t)
		r.Commit("Update in place (#2)", record(updatable))
		r.Tag("v2.0.0-rc1")
		expect(t, claimsIn(t, r, replaced("2.0.0-rc1")))
	})
	t.Run("no tags", func(t *testing.T) {
		r := gittest.New(t)
		r.Commit("Start (#1)", start)
		r.Commit("Fixes #5 (#2)", record(updatable))
		expect(t, claimsIn(t, r, replaced("1.1.0"), triage.Match{Number: 5}))
	})
	t.Run("rewritten branch", func(t *testing.T) {
		r := gittest.New(t)
		base := r.Commit("Start (#1)", start)
		r.Commit("Update in place (#2)", record(updatable))
		r.Tag("v1.1.0")
		r.Now = r.Now.AddDate(0, 2, 0)
		r.Reset(base)
		r.Commit("Update in place (#2)", record(updatable))
		r.Tag("v1.2.0")
		expect(t, claimsIn(t, r, replaced("1.1.0")))
	})
}

func TestAFixThatLandsAgainIsClaimedUnderItsNewNumber(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	r.Commit(`Revert "Update in place (#2)" (#3)`, record())
	r.Commit("Update in place (#4)", record(updatable))
	expect(t, claimsIn(t, r, replaced("1.0.0")), "fix #4 : removed `ForceNew` from `ttl_policy`")
}

func TestAFixSomewhereInAFreeFormObjectIsNotClaimed(t *testing.T) {
	t.Parallel()
	for attribute, want := range map[string]int{"target_policy": 1, "target_parameters": 0} {
		r := gittest.NewProvider(t)
		r.Commit("acme_dns_record: fix `"+attribute+"` (#2)", record(reading(`settle(d, "`+attribute+`")`)))
		if got := claimsIn(t, r, bug("1.0.0", "Apply fails", "", attribute)); len(got) != want {
			t.Errorf("%s: %q", attribute, got)
		}
	}
}

func TestAnotherBugDrawsNoClaim(t *testing.T) {
	t.Parallel()
	type commit struct {
		message string
		change  files
	}
	ownFix := record(reading("settle(d)"))
	refused := bug("1.0.0", "Plan fails", "", "ttl_policy")
	refused.Facts.Diagnostics = []evidence.Diagnostic{{Summary: "Unsupported attribute", Problem: evidence.UnsupportedAttribute, Attribute: "ttl_policy"}}
	for name, test := range map[string]struct {
		commits []commit
		issue   triage.Reading
	}{
		"the attribute's schema changed in another way": {
			[]commit{{"Fix `ttl_policy`", record([]string{"ForceNew: true,", "ForceNew: true,\nSensitive: true,"})}}, replaced("1.0.0"),
		},
		"a fix for another attribute": {
			[]commit{{"Fix a diff in `max_weight`", ownFix}}, bug("1.0.0", "Shows a change", "perpetual-diff", "ttl_policy"),
		},
		"one likeness, after other fixes": {
			[]commit{{"Fix logging", record(reading("log(d)"))}, {"Fix import", ownFix}}, bug("1.0.0", "Cannot import a wildcard", "import-failure"),
		},
		"a refused argument": {[]commit{{"Fix `ttl_policy`", ownFix}}, refused},
		"a rework of the call that failed": {
			[]commit{{"Use the new client", record([]string{".Get(d.Id())", ".Fetch(d.Id())"})}}, failed("reading the record from its primary zone: 400"),
		},
	} {
		r := gittest.NewProvider(t)
		for _, c := range test.commits {
			r.Commit(c.message, c.change)
		}
		if got := claimsIn(t, r, test.issue); len(got) > 0 {
			t.Errorf("%s: %q", name, got)
		}
	}
}
