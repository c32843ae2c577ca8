package evidence_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func read(title, body string) evidence.Facts {
	return evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Title: title, Body: body})
}

func TestConstraint(t *testing.T) {
	const field = "### Acme Provider Version\n\n"
	required := func(version string) string {
		return "```hcl\nterraform {\n  required_version = \">= 1.5\"\n  required_providers {\n    random = {\n      version = \"~> 3.1\"\n    }\n" +
			"    acme = {\n      source = \"acme/acme\"\n      version = \"" + version + "\"\n    }\n  }\n}\n```\n"
	}
	for _, c := range []struct{ body, constraint, exact string }{
		{field + "~>4.84.0", "~> 4.84.0", ""},
		{field + "`~> 4`", "~> 4", ""},
		{field + "4.x", "~> 4.0", ""},
		{field + "v4.12.X", "~> 4.12.0", ""},
		{field + ">= 4.1 and < 5", ">= 4.1, < 5", ""},
		{field + "4.84.0", "", "4.84.0"},
		{field + "= 4.84.0", "", "4.84.0"},
		{field + "4.1.0 -> 4.2.0", "", "4.2.0"},
		{field + "4.1.0 => 4.2.0", "", "4.2.0"},
		{field + "~> 4.2\n\n### Configuration\n\n" + required(">= 3.0"), "~> 4.2", ""},
		{"### Terraform Version\n\n~> 1.9", "", ""},
		{required(">=2.0,<3.0.0"), ">= 2.0, < 3.0.0", ""},
		{required("=2.1.0"), "", "2.1.0"},
		{required("~> 2.0-hunter2"), "", ""},
		{required("~> 10.20.30.40"), "", ""},
		{"```\nprovider \"acme\" {\n  version = \"~> 1.44\"\n}\n```", "~> 1.44", ""},
		{"```\n- Finding acme/acme versions matching \"~> 2.3\"...\n- Installing acme/acme v2.9.1...\n```", "~> 2.3", "2.9.1"},
		{"We use the acme provider ~> 4.84.0 and it fails.", "~> 4.84.0", ""},
		{"It fails in acme versions above 2.38.0.", "", ""},
		{required("=2.10.0") + "This should be fixed since version 2.1.0 of the provider, but is not.", "", "2.10.0"},
		{"It is still not fixed in version 2.1.0 of the provider.", "", "2.1.0"},
		{"It works with provider < 3.0.", "", ""},
		{"It needs Terraform >= 1.3 and takes > 5 minutes.", "", ""},
	} {
		got := read("It fails", c.body).Versions
		if exact := strings.Join(got.Provider, " "); got.Constraint != c.constraint || exact != c.exact {
			t.Errorf("%q: constraint %q and version %q, want %q and %q", c.body, got.Constraint, exact, c.constraint, c.exact)
		}
	}
}

// Each text is the prose of a report whose form gives 3.5.0.
func TestLastGoodVersion(t *testing.T) {
	for want, texts := range map[string][]string{
		"3.4.0": {
			"It breaks since going to 3.5.0 (3.4.0 OK).",
			"3.4.0 works (3.5.0 does not).",
			"After going from v3.4.0 to Acme v3.5.0 the plan fails.",
			"I upgraded from version 3.4.0 of the acme provider to 3.5.0.",
			"We bumped the provider from 3.4.0 to the latest version, 3.5.0.",
			"This began after upgrading from 3.4.0.",
			"Before the upgrade we were on 3.4.0.",
			"We were previously using 3.4.0.",
			"### Expected Behavior\n\nThe zone is read, as it is with 3.4.0.",
			"It should behave like in 3.4.0.",
			"### Last working version\n\n3.4.0",
			"### Last Known Good Provider Version\n\nv3.4.0",
			"Last working version: 3.4.0",
			"Working: 3.4.0\nBroken: 3.5.0",
			"| Version | Result |\n|---|---|\n| 3.5.0 | fails |\n| 3.4.0 | passes |",
			"- 3.3.0 ✅\n- 3.4.0 ✅\n- 3.5.0 ❌",
			"3.4.0: OK, 3.5.0: KO",
			"Workaround: use 3.4.0.",
			"As a workaround we stay on 3.4.0.",
			"We had to lock the provider to 3.4.0.",
			"I ended up going back to 3.4.0",
			"Everything is fine with <= 3.4.0.",
			"It works up to and including 3.4.0.",
			"3.4.0 is not impacted.",
			"The same configuration applies cleanly on 3.4.0.",
			"The same code works on 3.4.0.",
			"With 3.4.0 the plan is empty.",
			"With 3.4.0 there are no changes.",
			"3.4.0 doesn't show this behaviour.",
			"I don't get the error with 3.4.0.",
			"It does not crash on 3.4.0.",
			"I could not reproduce it on 3.4.0.",
			"This used to work in 3.4.0.",
			"This is a regression from 3.4.0.",
			"Switching to 3.4.0 avoids the problem.",
			"It was fine until I left 3.4.0, which still works.",
			"```hcl\nprovider \"acme\" {\n  version = \"3.5.0\"\n  # version = \"3.4.0\" # works\n}\n```",
		},
		"3.4": {"It worked in 3.4.", "3.4.x is fine.", "Downgrading to 3.4 helps."},
		"": {
			"It has failed since 3.4.0.",
			"3.4.0 fails too.",
			"I went back to 3.4.0, but it still fails.",
			"Downgrading to 3.4.0 did not help.",
			"The same happens on 3.4.0.",
			"I get the same error with 3.4.0.",
			"The workaround does not work on 3.4.0.",
			"It worked before 3.4.0.",
			"It works with < 3.4.0.",
			"The argument was added in 3.4.0.",
			"It should be fixed in 3.4.0.",
			"I tried 3.4.0 and 3.5.0.",
			"It works with Terraform 1.4.0.",
			"We upgraded the database from 3.3.1 to 3.4.2.",
			"The upgrade of the cluster from 1.27.3 to 1.28.0 fails.",
			"A timeout of 3.4 works.",
			"It fails from 3.4.0 on.",
			"I upgraded from 3.4.0 to 3.5.0, but the same error is there.",
			"Going down from 3.5.0 to 3.4.0 made no difference.",
		},
	} {
		for _, text := range texts {
			got := read("The plan is wrong", "### Provider Version\n\n3.5.0\n\n### Details\n\n"+text).Versions
			if got.LastGood != want || strings.Join(got.Provider, " ") != "3.5.0" {
				t.Errorf("%q: last good %q and version %v, want %q and 3.5.0", text, got.LastGood, got.Provider, want)
			}
		}
	}
}

func TestWhoseVersion(t *testing.T) {
	for _, c := range []struct{ repo, title, body, provider, core string }{
		{"acme", "Apply fails", "### Acme Version\n\n3.2.1", "3.2.1", ""},
		{"acme", "Apply fails", "### Acme Version\n\nAcme v3.2.1", "3.2.1", ""},
		{"vault", "Apply fails", "### Vault Version\n\n1.15.2", "", ""},
		{"acme", "Crash since 4.60", "", "4.60", ""},
		{"acme", "[4.60.1] zones cannot be read", "", "4.60.1", ""},
		{"acme", "acme_zone: 4.60.1 cannot read zones", "", "4.60.1", ""},
		{"acme", "acme_zone broken in 4.60.1", "", "4.60.1", ""},
		{"acme", "Crash 4.60.1", "", "4.60.1", ""},
		{"acme", "1.35 version crash", "", "1.35", ""},
		{"acme", "Zones vanish after upgrade to 5.1", "", "5.1", ""},
		{"acme", "Cannot set the ratio to 0.25", "", "", ""},
		{"acme", "Zones fail on 6.0+", "On 6.11.0 the apply fails.", "6.11.0", ""},
		{"acme", "Apply fails", "Write-only arguments need Terraform 1.11+, which is old.", "", ""},
		{"acme", "Apply fails", "### Terraform and provider versions\n\n1.23.0\n\n### Log\n\n```\nStack trace from the terraform-provider-acme_v1.23.0 plugin:\n```", "1.23.0", ""},
		{"acme", "Apply fails", "### Terraform Version\n\n1.3.8, Acme provider 0.58.1", "0.58.1", "1.3.8"},
		{"acme", "Apply fails", "Acme TF module v1.32.0\nTerraform v1.3.3", "1.32.0", "1.3.3"},
		{"acme", "Apply fails", "See https://registry.terraform.io/providers/acme/acme/2.1.0/docs/resources/zone", "", ""},
		{"acme", "Apply fails", "The acme endpoint /api/v2.1/zones answers 500.", "", ""},
		{"acme", "Apply fails", "It fails on 8.0.32.\n\n```\nresource \"acme_db\" \"a\" {\n  engine_version = \"8.0.32\"\n}\n```", "", ""},
		{"acme", "Apply fails", "We upgraded the database from 14.1.0 to 15.2.0.", "", ""},
		{"acme", "acme 26.4.0 breaks the login", "Provider version is 5.4.0.\n\n### Version\n\n26.4.0", "5.4.0", ""},
		{"keycloak", "Login fails", "Since keycloak was upgraded to 6.4.0 it fails. The provider is at 5.4.0.\n\n### Version\n\n6.4.0", "5.4.0", ""},
		{"proxmox", "Crash on Proxmox VE 8.1.3", "It began with 8.1.3.", "", ""},
		{"gitlab", "Apply fails", "GitLab EE 16.2.1, GitLab provider 16.1.0", "16.1.0", ""},
		{"vault", "Apply fails", "### Versions\n\nVault: 1.15.2\nTerraform: 1.6.0\nProvider: 3.21.0", "3.21.0", "1.6.0"},
		{"helm", "Apply fails", "### Terraform version, provider version and Kubernetes version\n\nHelm provider version: 3.0.0\nKubernetes version: 1.31.1, and/or 1.30.4", "3.0.0", ""},
		{"consul", "Keys change", "Since v0.6.13 the plan is:\n\n~ consul_keys.a\n    key.1.name: \"\" => \"a\"\n\nconsul_keys did change in v0.6.13", "", "0.6.13"},
		{"acme", "Keys change", "Since v0.6.13 they change.\n\n```\nresource \"acme_key\" \"a\" {\n  name = \"${var.name}\"\n}\n```", "0.6.13", ""},
	} {
		got := evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-" + c.repo, Title: c.title, Body: c.body}).Versions
		if strings.Join(got.Provider, " ") != c.provider || strings.Join(got.Core, " ") != c.core {
			t.Errorf("%q, %q: provider %v and core %v, want %q and %q", c.title, c.body, got.Provider, got.Core, c.provider, c.core)
		}
	}
}
