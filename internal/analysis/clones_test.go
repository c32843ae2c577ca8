package analysis

import (
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/triage"
)

func TestAModulesIssueIsTracedInItsOwnCloneAndInTheRightProvider(t *testing.T) {
	open := func(r *gittest.Repo, name string) Clone {
		repo, err := history.Open(t.Context(), r.Dir, history.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return Clone{Repo: repo, FullName: name}
	}
	module, other, acme := gittest.New(t), gittest.New(t), gittest.NewProvider(t)
	module.Commit("Start", gittest.Files{"main.tf": "\n"})
	module.Tag("v3.0.0")
	module.Commit("Pin the policy (#2)\n\nFixes #7", gittest.Files{"main.tf": "# pinned\n"})
	other.Commit("Start (#1)", gittest.Files{"go.mod": "module github.com/acme/terraform-provider-other\n"})
	acme.Commit("Update in place (#3)", gittest.Files{gittest.RecordFile: gittest.Record("ForceNew: true,", "")})
	analyzer, err := New(Options{Repo: "acme/terraform-acme-dns", Clones: Clones{
		Own:       open(module, ""),
		Upstreams: []Clone{open(other, "acme/terraform-provider-other"), open(acme, "acme/terraform-provider-acme")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	report, err := analyzer.Triage(t.Context(), triage.Issue{
		Number: 7, Title: "Changing `ttl_policy` recreates acme_dns_record",
		Body: "+ provider registry.terraform.io/acme/acme v1.0.0\n\n  # acme_dns_record.a must be replaced\n" +
			"-/+ resource \"acme_dns_record\" \"a\" {\n      ~ ttl_policy = \"a\" -> \"b\" # forces replacement\n    }\n",
	}, acme.Now.AddDate(0, 1, 0))
	if err != nil || len(report.Pulls) < 2 {
		t.Fatalf("got %+v, %v", report.Pulls, err)
	}
	if own, upstream := report.Pulls[0], report.Pulls[1]; own.Number != 2 || own.Repo != "" || upstream.Number != 3 || upstream.Repo != "acme/terraform-provider-acme" {
		t.Errorf("got %+v", report.Pulls)
	}
}
