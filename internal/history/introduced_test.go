package history_test

import (
	"fmt"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

func unsupported(version string, arguments ...string) triage.Reading {
	r := bug(version, "Validation fails", "schema-mismatch", arguments...)
	for _, argument := range arguments {
		r.Facts.Diagnostics = append(r.Facts.Diagnostics, evidence.Diagnostic{
			Problem: evidence.UnsupportedArgument, Resource: "acme_dns_record", Attribute: argument,
		})
	}
	return r
}

// grown adds max_weight in 1.1.0 and geo_code in 1.2.0.
func grown(t *testing.T) *gittest.Repo {
	r := gittest.NewProvider(t)
	r.Commit("Document geo_code (#2)", files{"docs/record.md": "geo_code"})
	r.Commit("Add weights (#3)", record(withAttributes("max_weight")))
	r.Tag("v1.1.0")
	r.Commit("Add regions (#4)", record(withAttributes("max_weight", "geo_code")))
	r.Tag("v1.2.0")
	return r
}

func TestIntroduced(t *testing.T) {
	r := grown(t)
	tracer := history.Tracer{Provider: open(t, r)}
	expect(t, claims(trace(t, tracer, unsupported("1.0.0", "max_weight", "geo_code"), r.Now)),
		"introduced #4 1.2.0: added `geo_code`", "introduced #3 1.1.0: added `max_weight`")
	expect(t, claims(trace(t, tracer, unsupported("1.0.0", "max_weight", "geo_code"), r.Now.AddDate(0, 0, -1))),
		"introduced #4 : added `geo_code`", "introduced #3 1.1.0: added `max_weight`")
	expect(t, claims(trace(t, tracer, unsupported("", "max_weight"), r.Now)), "introduced #3 1.1.0: added `max_weight`")

	// The reporter has it, or probably has, so the version is not the trouble.
	expect(t, claims(trace(t, tracer, unsupported("1.1.0", "max_weight"), r.Now)))
	expect(t, claims(trace(t, tracer, unsupported("", "max_weight"), later)))
	expect(t, claims(trace(t, tracer, unsupported("1.0.0", "never_was"), r.Now)))
}

func TestARequestForWhatExists(t *testing.T) {
	tracer := history.Tracer{Provider: open(t, grown(t))}
	request := func(title string) []string {
		r := bug("", title, "")
		r.Facts.Kind = evidence.Feature
		return claims(trace(t, tracer, r, later))
	}
	expect(t, request("Support for `geo_code` in acme_dns_record"), "introduced #4 1.2.0: added `geo_code`")
	expect(t, request("New resource: acme_dns_record"), "introduced #1 1.0.0: added `acme_dns_record`")
	expect(t, request("Support for Antarctica in `geo_code`"))
	expect(t, request("Support for updating `geo_code`"))
	expect(t, request("Support for `geo_code` and `geo_bias`"))
	expect(t, request("Support for failover in acme_dns_record"))
}

func TestATypeIsIntroducedWhenItIsRegistered(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Draft zones (#2)", files{"internal/services/dns/zone_resource.go": "package dns\n\nfunc resourceZone() {}\n"})
	r.Tag("v1.1.0")
	r.Commit("Enable zones (#3)", files{"internal/services/dns/registration.go": "package dns\n\nvar all = table{\n\t\"acme_zone\": resourceZone(),\n}\n"})
	r.Tag("v1.2.0")
	issue := bug("1.1.0", "Invalid resource type", "schema-mismatch")
	issue.Facts.Diagnostics = []evidence.Diagnostic{{Problem: evidence.UnsupportedResource, Resource: "acme_zone"}}
	expect(t, claims(trace(t, history.Tracer{Provider: open(t, r)}, issue, later)), "introduced #3 1.2.0: added `acme_zone`")
}

func TestAnAttributeThatMovedIsNotNew(t *testing.T) {
	r := gittest.NewProvider(t)
	withRule := record([]string{"// more attributes", `"routing_rule": helpers.RuleSchema(),`})
	withRule["internal/services/dns/helpers/all.go"] = rulesHelper
	r.Commit("Add rules (#2)", withRule)
	r.Tag("v1.1.0")
	r.Commit("Split (#3)", files{"internal/services/dns/helpers/all.go": "package helpers\n", "internal/services/dns/helpers/rules.go": rulesHelper})
	r.Tag("v1.2.0")
	expect(t, claims(trace(t, history.Tracer{Provider: open(t, r)}, unsupported("1.0.0", "max_hops"), later)),
		"introduced #2 1.1.0: added `routing_rule.max_hops`")
}

func TestRemoved(t *testing.T) {
	flagged := reading("if !features.TwoPointOh() {\n\t\tr.Schema[\"geo_code\"] = &schema.Schema{Type: schema.TypeInt}\n\t}")
	r := grown(t)
	r.Commit("Keep regions until 2.0 (#5)", record(withAttributes("max_weight"), flagged))
	r.Tag("v1.3.0")
	r.Commit("Drop weights (#6)", record(flagged))
	r.Tag("v2.0.0")
	r.Commit("Delete dead code (#7)", record())
	r.Tag("v2.1.0")
	tracer := history.Tracer{Provider: open(t, r)}

	found := trace(t, tracer, unsupported("2.1.0", "max_weight", "geo_code"), later)
	expect(t, claims(found), "introduced #6 2.0.0: removed `max_weight`", "introduced #5 2.0.0: removed `geo_code`")
	if !found.Pulls[0].Removed {
		t.Error("not marked as removed")
	}
}

func TestARemovedType(t *testing.T) {
	issue := bug("", "Invalid resource type", "schema-mismatch")
	issue.Facts.Diagnostics = []evidence.Diagnostic{{Problem: evidence.UnsupportedResource, Resource: "acme_dns_record"}}
	for tag, want := range map[string][]string{"v2.0.0": {"introduced #2 2.0.0: removed `acme_dns_record`"}, "v2.3.0": nil} {
		r := gittest.NewProvider(t)
		r.Commit("Delete records (#2)", files{gittest.RecordFile: ""})
		r.Tag(tag)
		expect(t, claims(trace(t, history.Tracer{Provider: open(t, r)}, issue, later)), want...)
	}
}

func TestLowMinimum(t *testing.T) {
	requires := func(constraint string) files {
		return files{"modules/record/versions.tf": fmt.Sprintf("terraform {\r\n  required_providers {\r\n    acme = %s\r\n  }\r\n}\r\n", constraint)}
	}
	m := gittest.New(t)
	m.Commit("Start", files{
		"modules/record/main.tf": "resource \"acme_dns_record\" \"a\" {\n  geo_code = 1\n}\n",
		"modules/record/zone.tf": "resource \"acme_zone\" \"a\" {}\n",
	})
	m.Commit("Require", requires(`{ source = "acme/acme", version = ">= 1.0, < 2" }`))
	m.Tag("v9.0.0")
	m.Commit("Raise", requires(`">= 1.2.0"`))
	module, err := history.OpenModule(t.Context(), m.Dir)
	if err != nil {
		t.Fatal(err)
	}
	upstreams := history.Tracer{Provider: open(t, grown(t)), Upstream: "acme/terraform-provider-acme", Module: module}

	issue := unsupported("1.0.0", "max_weight", "geo_code")
	issue.Facts.Output = "on .terraform/modules/dns/modules/record/main.tf line 3"
	if low := trace(t, upstreams, issue, later).LowMinimum; low != nil {
		t.Errorf("the default branch's minimum is enough, yet got %+v", low)
	}
	issue.Facts.Versions.Module = []string{"9.0.0"}
	found := trace(t, upstreams, issue, later)
	if want := (triage.LowMinimum{Provider: "acme", Allowed: ">= 1.0, < 2", Needed: "1.2.0"}); found.LowMinimum == nil || *found.LowMinimum != want {
		t.Errorf("got %+v, want %+v", found.LowMinimum, want)
	}
	if repo := found.Pulls[0].Repo; repo != "acme/terraform-provider-acme" {
		t.Errorf("pull request of %q", repo)
	}
	issue.Facts.Output = "on .terraform/modules/theirs/modules/record/zone.tf line 3"
	if low := trace(t, upstreams, issue, later).LowMinimum; low != nil {
		t.Errorf("blamed the module for another's file of the same name: %+v", low)
	}
	issue.Facts.Output = "on main.tf line 3"
	if low := trace(t, upstreams, issue, later).LowMinimum; low != nil {
		t.Errorf("blamed the module for the reporter's own file: %+v", low)
	}
}

func TestARequestForATypeThatTheReporterHas(t *testing.T) {
	issue := bug("1.1.0", "New resource: acme_dns_record", "")
	issue.Facts.Kind = evidence.Feature
	expect(t, claimsIn(t, grown(t), issue), "introduced #1 1.0.0: added `acme_dns_record`")
}

func TestAnAttributeAddedAgainAfterARevert(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Add weight (#2)", record(withAttributes("weight")))
	r.Commit("Settle (#3)", record(withAttributes("weight"), reading("settle(d)")))
	r.Commit(`Revert "Add weight (#2)" (#4)`, record())
	r.Tag("v1.1.0")
	r.Commit("Add weight again (#5)", record(withAttributes("weight"), reading("weigh(d)")))
	r.Tag("v1.2.0")
	expect(t, claimsIn(t, r, unsupported("1.0.0", "weight")), "introduced #5 1.2.0: added `weight`")
}

func TestABackportIsNoUseToAReporterOnANewerLine(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Switch("old")
	r.Switch("main")
	r.Commit("Break things (#2)", files{"a.go": "package a\n"})
	r.Tag("v2.0.0")
	r.Commit("Add weight (#3)", record(withAttributes("weight")))
	r.Tag("v2.1.0")
	r.Switch("old")
	r.Commit("Add weight (#3)", record(withAttributes("weight")))
	r.Tag("v1.1.0")
	expect(t, claimsIn(t, r, unsupported("2.0.0", "weight")), "introduced #3 2.1.0: added `weight`")
	expect(t, claimsIn(t, r, unsupported("1.0.0", "weight")), "introduced #3 1.1.0: added `weight`")
}
