package fixes_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

func TestOneOfSeveralChangesToARangeIsNotClaimed(t *testing.T) {
	t.Parallel()
	between := func(bounds string) files {
		return record([]string{"ForceNew: true,", "ForceNew: true,\n\t\t\t\tValidateFunc: validation.StringLenBetween(" + bounds + "),"})
	}
	for raisedBefore, want := range map[bool]int{false: 1, true: 0} {
		r := gittest.NewProvider(t)
		r.Commit("Validate (#2)", between("2, 50"))
		r.Tag("v1.1.0")
		r.Now = r.Now.AddDate(0, 6, 0)
		if raisedBefore {
			r.Commit("Support larger zones (#3)", between("2, 90"))
		}
		r.Commit("Fix the bounds of `ttl_policy` (#4)", between("1, 90"))
		if got := claimsIn(t, r, bug("1.1.0", "ttl_policy is limited to 50", "", "ttl_policy")); len(got) != want {
			t.Errorf("raised before: %v: %q", raisedBefore, got)
		}
	}
}

func TestALikenessThatIsNoneDrawsNoClaim(t *testing.T) {
	t.Parallel()
	ownFix := record(reading("settle(d)"))
	for _, test := range []struct {
		title, class, message string
		change                files
		claims                int
	}{
		{"Wildcard DnsRecord is wrong", "", "Fix dnsrecord wildcards", ownFix, 0},
		{"Wildcard is wrong", "", "Fix wildcard behaviour", ownFix, 0},
		{"Wildcard alias is wrong", "", "Fix wildcard alias", ownFix, 1},
		{"Hits the quota", "throttling", "Fix the retry timeout", ownFix, 0},
		{"Hits the quota", "throttling", "Fix the retry", ownFix, 1},
		{"Cannot import", "import-failure", "Fix the import of zones", record([]string{"its primary zone", "its main zone"}), 0},
	} {
		r := gittest.NewProvider(t)
		r.Commit(test.message+" (#2)", test.change)
		if got := claimsIn(t, r, bug("1.0.0", test.title, test.class)); len(got) != test.claims {
			t.Errorf("%s: %q", test.message, got)
		}
	}
}

func TestAFixForTheSameNameInAnotherBlockIsNotClaimed(t *testing.T) {
	withBlock := []string{"// more attributes", `"health_check": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Optional: true},
	}}},`}
	for subject, want := range map[string]int{"Fix dots in `name`": 1, "Fix dots in the `name` of a `health_check`": 0} {
		r := gittest.NewProvider(t)
		r.Commit("Add checks (#2)", record(withBlock))
		r.Tag("v1.1.0")
		r.Commit(subject+" (#3)", record(withBlock, reading("settle(d)")))
		if got := claimsIn(t, r, bug("1.1.0", "Dots are lost from `name`", "", "name")); len(got) != want {
			t.Errorf("%s: %q", subject, got)
		}
	}
}

func TestUsingAnArgumentProvesTheChangeThatAddedIt(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable, withAttributes("max_weight")))
	r.Tag("v1.1.0")
	for _, test := range []struct {
		title, argument string
		claims          int
	}{
		{"Replaced", "ttl_policy", 1},
		{"Replaced", "max_weight", 0},
		{"Replaced when max_weight is set", "ttl_policy", 0},
	} {
		issue := replaced("")
		issue.Facts.Title, issue.Issue.CreatedAt = test.title, r.Now.AddDate(0, 0, 5)
		issue.Facts.Config = []evidence.Block{{Mode: "resource", Type: "acme_dns_record", Arguments: []evidence.Argument{{Path: test.argument}}}}
		if got := claimsIn(t, r, issue); len(got) != test.claims {
			t.Errorf("%q with %s: %q", test.title, test.argument, got)
		}
	}
}

func TestTheOnlyChangeToAResourceIsACauseOnlyAfterANamedRelease(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Settle first (#2)", record(reading("settle(d)")))
	r.Tag("v1.1.0")
	issue := bug("1.1.0", "Apply fails", "")
	issue.Facts.Prose = "It used to work."
	if got := trace(t, tracerOf(t, r), issue, r.Now); len(claims(got)) != 0 || len(got.Pulls) != 1 || got.Pulls[0].Number != 2 {
		t.Errorf("got %+v", got.Pulls)
	}
	issue.Facts.Versions.LastGood = "1.0.0"
	expect(t, claimsIn(t, r, issue), "cause #2 1.1.0: is the only change to `acme_dns_record`'s own code between 1.0.0 and 1.1.0")
}

func TestTheBackgroundNamesNoSymptom(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Fix a missing diff (#2)", record(reading("settle(d)")))
	r.Now = r.Now.AddDate(2, 0, 0)
	r.Tag("v1.1.0")
	r.Now = r.Now.AddDate(2, 0, 0)
	r.Commit("Fix another missing diff (#3)", record(reading("settle(nil)")))
	pulls := trace(t, tracerOf(t, r), bug("1.1.0", "Shows a change", "perpetual-diff"), later).Pulls
	if len(pulls) == 0 {
		t.Fatal("no background")
	}
	for _, pull := range pulls {
		if strings.Contains(pull.Reason, "diff") {
			t.Error(line(pull))
		}
	}
}

func TestASymptomAloneNeedsTheReportersVersion(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Fix import (#2)", record(reading("settle(d)")))
	r.Tag("v1.1.0")
	for version, want := range map[string]int{"1.0.0": 1, "": 0} {
		issue := bug(version, "Cannot import", "import-failure")
		issue.Issue.CreatedAt = r.Now.AddDate(0, 0, 5)
		if got := claimsIn(t, r, issue); len(got) != want {
			t.Errorf("on %q: %q", version, got)
		}
	}
}

func TestAFixOfTheSameSymptomForAnotherKeyIsNotClaimed(t *testing.T) {
	t.Parallel()
	unsettable := func(key string) triage.Reading {
		issue := bug("1.0.0", "Invalid address to set when refreshing wildcard aliases", "value-conversion", key)
		issue.Facts.Diagnostics = []evidence.Diagnostic{{Summary: "Invalid address to set", Problem: evidence.InvalidAddress, Attribute: key}}
		return issue
	}
	guessed := bug("1.0.0", "Permanent diff in ttl_policy", "perpetual-diff", "ttl_policy")
	guessed.Facts.AttributesGuessed = true
	suppressed := []string{"Required: true,", "Required: true,\nDiffSuppressFunc: suppressCase,"}
	inBlock := []string{"// more attributes", `"geo": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
		"owner": {Type: schema.TypeString, Optional: true},
	}}},`}
	for name, test := range map[string]struct {
		message string
		change  files
		issue   triage.Reading
	}{
		"a key of one word":      {"Fix an invalid address for weight", record(withAttributes("weight")), unsettable("owner")},
		"a common key":           {"Fix an invalid address when refreshing", record(withAttributes("weight")), unsettable("tags")},
		"with words in common":   {"Fix an invalid address for max_weight of wildcard aliases", record(withAttributes("max_weight")), unsettable("tags")},
		"a key in another block": {"Fix an invalid address", record(inBlock), unsettable("owner")},
		"the usual remedy":       {"Fix a permanent diff", record(suppressed), bug("1.0.0", "Shows a change", "perpetual-diff", "ttl_policy")},
		"a key from the title":   {"Fix a permanent diff", record(suppressed), guessed},
	} {
		r := gittest.NewProvider(t)
		r.Commit(test.message+" (#2)", test.change)
		if got := claimsIn(t, r, test.issue); len(got) > 0 {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestAFixForAnAttributeNeedsTheReportersVersion(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Fix a permanent diff in `ttl_policy` (#2)", record(reading("settle(record.TTLPolicy)")))
	r.Tag("v1.1.0")
	for version, want := range map[string]int{"1.0.0": 1, "": 0} {
		issue := bug(version, "Permanent diff in ttl_policy", "perpetual-diff", "ttl_policy")
		issue.Issue.CreatedAt = r.Now.AddDate(0, 0, 5)
		if got := claimsIn(t, r, issue); len(got) != want {
			t.Errorf("on %q: %q", version, got)
		}
	}
}

func TestAFixThatAReleaseBranchGotInAnotherFormIsNotClaimed(t *testing.T) {
	t.Parallel()
	for backported, want := range map[bool]int{false: 1, true: 0} {
		r := gittest.NewProvider(t)
		base := r.Commit("Write a readme (#2)", files{"README.md": "Acme"})
		change := record(withAttributes("weight"))
		if backported {
			change = record(updatable, withAttributes("weight"))
		}
		r.Commit("Prepare the last minor release", change)
		r.Tag("v1.1.0")
		r.Reset(base)
		r.Commit("Update in place (#3)", record(updatable))
		r.Tag("v2.0.0")
		if got := claimsIn(t, r, replaced("1.1.0")); len(got) != want {
			t.Errorf("backported: %v: %q", backported, got)
		}
	}
}

func TestUpdatingOtherArgumentsInPlaceIsNoFix(t *testing.T) {
	t.Parallel()
	forcing := []string{"Required: true,", "Required: true, ForceNew: true,"}
	r := gittest.NewProvider(t)
	r.Commit("Replace on a rename (#2)", record(forcing))
	r.Tag("v1.1.0")
	r.Commit("Fix: do not recreate on a rename, unlike for `ttl_policy` (#3)", record(reading("settle(record.TTLPolicy)")))
	expect(t, claimsIn(t, r, replaced("1.1.0")))
}

func TestAnOldFixIsNotClaimedWithoutAVersion(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	r.Tag("v1.1.0")
	for days, want := range map[int]int{30: 1, 120: 0} {
		issue := replaced("")
		issue.Issue.CreatedAt = r.Now.AddDate(0, 0, days)
		if got := claimsIn(t, r, issue); len(got) != want {
			t.Errorf("after %d days: %q", days, got)
		}
	}
}

func TestAFixForACrashNeedsAReportOfOne(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Fix a crash in `ttl_policy` (#2)", record(reading("settle(record.TTLPolicy)")))
	for prose, want := range map[string]int{"Then it panics.": 1, "The example is out of date.": 0} {
		issue := bug("1.0.0", "Trouble with records", "", "ttl_policy")
		issue.Facts.Prose = prose
		if got := claimsIn(t, r, issue); len(got) != want {
			t.Errorf("%s: %q", prose, got)
		}
	}
}

func TestAChangeInsideABlockIsClaimedOnlyAfterAKnownRelease(t *testing.T) {
	t.Parallel()
	block := func(flag string) files {
		return record([]string{"// more attributes", `"routing": {
				Type:     schema.TypeList,
				Optional: true,
				Elem: &schema.Resource{
					Schema: map[string]*schema.Schema{
						"tier": {
							Type:     schema.TypeString,
							Optional: true,
							` + flag + `
						},
					},
				},
			},`})
	}
	r := gittest.NewProvider(t)
	r.Commit("Support routing (#2)", block(""))
	r.Tag("v1.1.0")
	r.Commit("Read the default (#3)", block("Computed: true,"))
	r.Tag("v1.2.0")
	for version, want := range map[string]int{"1.1.0": 1, "": 0} {
		issue := bug(version, "It is replaced", "unexpected-replacement", "routing")
		issue.Issue.CreatedAt = r.Now.AddDate(0, 0, 10)
		if got := claimsIn(t, r, issue); len(got) != want {
			t.Errorf("on %q: %q", version, got)
		}
	}
}
