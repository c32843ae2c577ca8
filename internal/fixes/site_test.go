package fixes_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/triage/evidence"
)

const readsEmail = "return *record.Owner.Email"

func TestAFixForACrashGuardsOrRemovesWhatFailed(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		message string
		change  files
		want    string
	}{
		"a check":         {"Tidy up", record(guarded), "adds a check of the value that panicked, in `flattenOwner`"},
		"a length check":  {"Tidy up", record([]string{readsEmail, "if len(record.Owner) > 0 {\n\t\t" + readsEmail + "\n\t}"}), "adds a check of the value that panicked, in `flattenOwner`"},
		"a getter":        {"Use the getter", record([]string{"*record.Owner.Email", "record.GetOwner()"}), "rewrote the line that panics, in `flattenOwner`"},
		"only an edit":    {"Fix a panic", record([]string{"*record.Owner.Email", "strings.ToLower(*record.Owner.Email)"}), ""},
		"another value":   {"Fix a panic", record([]string{readsEmail, "if record.Zone == nil {\n\t\tlog()\n\t}\n\t" + readsEmail}), ""},
		"another place":   {"acme_dns_record: fix a crash", record(reading("check(d)")), ""},
		"the same step":   {"acme_dns_record: fix a crash on read", record(reading("check(d)")), "is a fix for a crash in `acme_dns_record`"},
		"function is cut": {"Fix the layout", record([]string{"func flattenOwner(record *Record) string {\n\t" + readsEmail + "\n}\n", ""}), ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.NewProvider(t)
			r.Commit(test.message+" (#2)", test.change)
			if got := claimsIn(t, r, crashed("1.0.0")); test.want == "" {
				expect(t, got)
			} else {
				expect(t, got, "fix #2 : "+test.want)
			}
		})
	}
}

func TestATraceShowsThatAReporterWithoutAVersionLacksTheFix(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Tidy up (#2)", record(guarded, withAttributes("weight", "priority")))
	r.Tag("v1.1.0")
	expect(t, claimsIn(t, r, crashed("")), "fix #2 1.1.0: adds a check of the value that panicked, in `flattenOwner`")
}

func TestACrashInAnotherServiceIsAnotherCrash(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Fix a crash (#2)", record(guarded))
	for dir, want := range map[string]int{"services/privatedns/": 0, "": 1} {
		issue := crashed("1.0.0")
		issue.Facts.Resources = []string{"acme_private_record"}
		issue.Facts.Panics[0].Frame.File = dir + "dns_record_resource.go"
		if got := claimsIn(t, r, issue); len(got) != want {
			t.Errorf("%q: %q", dir, got)
		}
	}
}

func TestAFixAddsTheKeyThatCouldNotBeSet(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Support weights (#2)", record(withAttributes("weight")))
	r.Commit("Support owners (#3)", record(withAttributes("weight", "owner")))
	issue := bug("1.0.0", "Refresh fails", "value-conversion", "owner")
	issue.Facts.Diagnostics = []evidence.Diagnostic{{Summary: "Invalid address to set", Problem: evidence.InvalidAddress, Attribute: "owner"}}
	expect(t, claimsIn(t, r, issue), "fix #3 : added `owner`, which the failing code uses, to the schema")
}

func TestACauseWroteTheLineThatPanics(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Drop owners (#2)", record([]string{readsEmail, `return ""`}))
	r.Tag("v1.1.0")
	r.Commit("Read the owner's address (#3)", record([]string{readsEmail, strings.Replace(readsEmail, "Email", "Email + suffix", 1)}))
	r.Commit("Drop the suffix (#4)", record())
	r.Tag("v1.2.0")
	r.Commit("Add weight (#5)", record(withAttributes("weight")))
	got := claims(trace(t, tracerOf(t, r), crashed("1.2.0"), r.Now))
	expect(t, got, "cause #3 1.2.0: wrote the line that panics, in `flattenOwner`")
}
