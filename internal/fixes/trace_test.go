package fixes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/fixes"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

func replaced(version string) triage.Reading {
	return bug(version, "Changing the policy recreates the record", "unexpected-replacement", "ttl_policy")
}

func crashed(version string) triage.Reading {
	r := bug(version, "The plugin crashed", "crash")
	before, _, _ := strings.Cut(record()[gittest.RecordFile], "return *record.Owner.Email")
	r.Facts.Panics = []evidence.Panic{{Message: "runtime error: invalid memory address or nil pointer dereference", Frame: evidence.Frame{
		Function: "flattenOwner", File: "/build/src/" + gittest.RecordFile, Line: strings.Count(before, "\n") + 1,
	}}}
	return r
}

func failed(detail string, codes ...string) triage.Reading {
	r := bug("1.0.0", "Refresh fails in a secondary zone", "api-rejection")
	r.Facts.Diagnostics = []evidence.Diagnostic{{Summary: detail, Codes: codes}}
	return r
}

func TestFixClaims(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		message string
		change  files
		issue   triage.Reading
		want    string
	}{
		"schema ends the symptom": {"Tidy up", record(updatable), replaced("1.0.0"), "removed `ForceNew` from `ttl_policy`"},
		"fix names the attribute": {"acme_dns_record: fix `ttl_policy`", record(reading("settle(d)")),
			bug("1.0.0", "Shows a change", "perpetual-diff", "ttl_policy"), "is a fix for `ttl_policy`"},
		"error code": {"Fix reads", record(reading(`retryOn("ZoneTransferPending")`)), failed("reading", "ZoneTransferPending"),
			"deals with the error `ZoneTransferPending`"},
		"failed call": {"Fix reads", record([]string{".Get(d.Id())", ".GetAnywhere(d.Id())"}),
			failed("reading the record from its primary zone: 400"), "rewrote the call that failed, in `resourceDNSRecordRead`"},
		"usual remedy": {"Tidy up", record(reading("locks.ByID(d.Id())")), bug("1.0.0", "Fails now and then", "eventual-consistency"),
			"changed how `acme_dns_record` deals with timing"},
		"no version": {"Tidy up", record(updatable), replaced(""), "removed `ForceNew` from `ttl_policy`"},
		"same description": {"acme_dns_record: fix import of wildcards", record(reading("unescape(d)")),
			bug("1.0.0", "Cannot import a wildcard", "import-failure"), "is a fix for import in `acme_dns_record`"},
		"statements moved": {"Do not read `ttl_policy` first", record([]string{
			`d.Set("name", record.Name)`, `d.Set("ttl_policy", record.TTLPolicy)`, `d.Set("ttl_policy", record.TTLPolicy)`, `d.Set("name", record.Name)`,
		}), replaced("1.0.0"), "is a fix for `ttl_policy`"},
		"closes the issue": {"Rework reads, fixes #900", files{"client.go": "package p\n"}, replaced("1.0.0"), "says that it fixes this issue"},

		"only the same resource": {"acme_dns_record: fix a bug", record(reading("settle(d)")), replaced("1.0.0"), ""},
		"another symptom":        {"acme_dns_record: fix a crash in `ttl_policy`", record(reading("check(record.TTLPolicy)")), replaced("1.0.0"), ""},
		"a feature":              {"acme_dns_record: support for adaptive `ttl_policy`", record(reading("adapt(record.TTLPolicy)")), replaced("1.0.0"), ""},
		"not called a fix":       {"Explain a failed import of wildcards", record(reading("explain(d)")), bug("1.0.0", "Cannot import a wildcard", "import-failure"), ""},
		"already has it":         {"Tidy up", record(updatable), replaced("1.1.0"), ""},
		"a partial fix":          {"Partially fixes #900", files{"client.go": "package p\n"}, replaced("1.0.0"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.NewProvider(t)
			r.Commit(test.message+" (#2)", test.change)
			r.Tag("v1.1.0")
			got := claims(trace(t, tracerOf(t, r), test.issue, r.Now.AddDate(0, 2, 0)))
			if test.want == "" {
				expect(t, got)
			} else {
				expect(t, got, "fix #2 1.1.0: "+test.want)
			}
		})
	}
}

func TestOneLikenessCountsOnlySoonAfterTheRelease(t *testing.T) {
	t.Parallel()
	for months, want := range map[int]int{1: 1, 4: 0} {
		r := gittest.NewProvider(t)
		r.Now = r.Now.AddDate(0, months, 0)
		r.Commit("acme_dns_record: fix import (#2)", record(reading("settle(d)")))
		if got := claimsIn(t, r, bug("1.0.0", "Cannot import a wildcard", "import-failure")); len(got) != want {
			t.Errorf("after %d months: %q", months, got)
		}
	}
}

func TestAReporterWithoutAVersionProbablyHasAnOldFix(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Update in place (#2)", record(updatable))
	r.Tag("v1.1.0")
	r.Now = r.Now.AddDate(0, 6, 0)
	r.Tag("v1.2.0")
	expect(t, claims(trace(t, tracerOf(t, r), replaced(""), r.Now)))
}

func TestAFixThroughTime(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	unmerged := r.Now
	r.Commit("Update in place (#2)", record(updatable))
	unreleased := r.Now
	r.Tag("v1.1.0")
	released := r.Now
	r.Commit(`Revert "Update in place (#2)" (#3)`, record())
	tracer := tracerOf(t, r)

	expect(t, claims(trace(t, tracer, replaced("1.0.0"), unmerged)))
	expect(t, claims(trace(t, tracer, replaced(""), unreleased)), "fix #2 : removed `ForceNew` from `ttl_policy`")
	expect(t, claims(trace(t, tracer, replaced("1.1.0"), unreleased))) // The clone is behind the reporter.
	expect(t, claims(trace(t, tracer, replaced("1.0.0"), released)), "fix #2 1.1.0: removed `ForceNew` from `ttl_policy`")
	expect(t, claims(trace(t, tracer, replaced("1.0.0"), r.Now)))
}

func TestTheFixOfADuplicate(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Rework the client (#2)\n\nResolves #50", files{"client.go": "package p\n"})
	r.Tag("v1.1.0")
	tracer := tracerOf(t, r)
	expect(t, claims(trace(t, tracer, replaced("1.0.0"), later, triage.Match{Number: 50})), "fix #2 1.1.0: says that it fixes #50")
	expect(t, claims(trace(t, tracer, replaced("1.1.0"), later, triage.Match{Number: 50})))
}

func TestChangelogWordsCountOnceTheyArePublished(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Address feedback (#2)", record(reading("settle(d)")))
	merged := r.Now
	r.Commit("Release notes", files{"CHANGELOG.md": "## 1.1.0\n\nBUG FIXES:\n\n* `acme_dns_record` - no diff in `ttl_policy`, thanks @someone [GH-2]\n"})
	r.Tag("v1.1.0")
	tracer, issue := tracerOf(t, r), bug("1.0.0", "Shows a change", "perpetual-diff", "ttl_policy")
	expect(t, claims(trace(t, tracer, issue, merged)))
	expect(t, claims(trace(t, tracer, issue, later)), "fix #2 1.1.0: is a fix for `ttl_policy`")
}

func TestALikelyChangeLeadsTheBackground(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("acme_dns_record: fix a bug (#2)", record(reading("settle(d)")))
	r.Commit("Support for weights (#3)", record(reading("settle(d)"), withAttributes("weight")))
	var got []string
	for _, p := range trace(t, tracerOf(t, r), replaced("1.0.0"), later).Pulls {
		got = append(got, fmt.Sprint(p.Relation, " ", p.Number))
	}
	expect(t, got, "history 2", "history 1")
}

func TestCause(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	r.Commit("Normalise (#2)", record(reading("lower(&record.TTLPolicy)")))
	r.Tag("v1.1.0")
	r.Commit("Add weight (#3)", record(reading("lower(&record.TTLPolicy)"), withAttributes("weight")))
	r.Tag("v1.2.0")
	tracer := tracerOf(t, r)

	issue := bug("1.2.0", "Shows a change", "perpetual-diff", "ttl_policy")
	expect(t, claims(trace(t, tracer, issue, r.Now)))
	issue.Facts.Versions.LastGood = "1.0.0"
	expect(t, claims(trace(t, tracer, issue, r.Now)), "cause #2 1.1.0: changed code that uses `ttl_policy`")

	vague := bug("1.2.0", "Stopped working after the upgrade", "")
	expect(t, claims(trace(t, tracer, vague, r.Now)))
	// Months on, the reporter may have come from any older release.
	expect(t, claims(trace(t, tracer, vague, later)))

	r.Commit(`Revert "Normalise (#2)" (#4)`, record(withAttributes("weight")))
	expect(t, claims(trace(t, tracerOf(t, r), issue, r.Now)),
		"fix #4 : reverted #2, the likely cause", "cause #2 1.1.0: changed code that uses `ttl_policy`")
}

func TestOpenPulls(t *testing.T) {
	t.Parallel()
	r := gittest.NewProvider(t)
	pull := func(number int, path, patch string) fixes.OpenPull {
		file, _ := fixes.ReadPatch(path, patch)
		return fixes.OpenPull{Number: number, OpenedAt: r.Now, Files: []fixes.OpenFile{file}}
	}
	inSchema := "@@ -18,4 +18,3 @@ func resourceDNSRecord() *schema.Resource {\n \t\"ttl_policy\": {\n-\t\tForceNew: true,\n \t},\n"
	future := pull(8, gittest.RecordFile, inSchema)
	future.OpenedAt = later
	tracer := fixes.Tracer{Repo: open(t, r), Open: []fixes.OpenPull{
		pull(1, gittest.RecordFile, inSchema), // merged since
		pull(5, gittest.RecordFile, inSchema),
		pull(6, "internal/services/dns/zone_resource.go", inSchema),
		pull(7, gittest.RecordFile, "@@ -1 +1 @@ func flattenOwner(r *Record) string {\n-\treturn *record.Owner.Email\n+\treturn owner(record)\n"),
		future,
	}}
	expect(t, claims(trace(t, tracer, replaced("1.0.0"), r.Now)), "open #5 : changes code that uses `ttl_policy`")
	expect(t, claims(trace(t, tracer, crashed("1.0.0"), r.Now)), "open #7 : changes `flattenOwner`, where the panic is")
}
