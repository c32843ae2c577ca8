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
		{"It works with provider < 3.0.", "", ""},
		{"It needs Terraform >= 1.3 and takes > 5 minutes.", "", ""},
	} {
		got := read("It fails", c.body).Versions
		if exact := strings.Join(got.Provider, " "); got.Constraint != c.constraint || exact != c.exact {
			t.Errorf("%q: constraint %q and version %q, want %q and %q", c.body, got.Constraint, exact, c.constraint, c.exact)
		}
	}
}
