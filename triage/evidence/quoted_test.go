package evidence_test

import (
	"strings"
	"testing"
)

func TestErrorsWithoutALabel(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{"The apply fails with `zone is locked by another job` every time.", "zone is locked by another job"},
		{`I get the error "record type is not supported" on create.`, "record type is not supported"},
		{`We hit a "quota was exceeded" error.`, "quota was exceeded"},
		{"Then I see `reading zone: record not found`.", "reading zone: record not found"},
		{"I ran it and got `expected tier to be one of [a b], got c`", "expected tier to be one of [a b], got c"},
		{"Fails with `{\"message\":\"You need more rights\",\"title\":\"Access denied\"}`", `{"message":"You need more rights","title":"Access denied"}`},
		{"A plan ends with:\n\nobject has an unparsed element: map[a:b]\n\nThanks", "object has an unparsed element: map[a:b]"},
		{"I get this error\n\n```\nzone could not be\nlocked\n```", "zone could not be locked"},
		{"It stops with this error:\n\n> the zone is invalid here", "the zone is invalid here"},
		{"```\nupdating zone: unable to lock it\n```", "updating zone: unable to lock it"},
		{"### Error output\n\n```\nthe zone does not exist\n```", "the zone does not exist"},
		{"It fails with 'zone is not allowed here'.", "zone is not allowed here"},
		{"The error is: json: cannot unmarshal a string", "json: cannot unmarshal a string"},
		{"Running it gives: Error reading zone: end of input", "Error reading zone: end of input"},
		{"### Actual Behavior\n\nFailed to create zone: name in use", "Failed to create zone: name in use"},
		{"```\nacme_zone.a: Creating...\nfailed to create zone: name in use\n```", "failed to create zone: name in use"},

		{"### Actual Behavior\n\nTwo things: the apply fails, and an error is logged.", ""},
		{"There is no error when I set `ttl to a higher value`.", ""},
		{"The error comes from `terraform apply -auto-approve`.", ""},
		{"It fails with `name = \"not found here\"` in the file.", ""},
		{"It should fail with `zone name is invalid`.", ""},
		{"The docs say \"the name must be unique\".", ""},
		{"To see the error:\n\n1. Run this: apply\n2. Wait", ""},
		{"This gives an error:\n\n```\nttl = \"invalid value here\"\n```", ""},
		{"The error is made here:\n\n```go\nreturn fmt.Errorf(\"reading zone: %w\", err)\n```", ""},
		{"### Expected Behavior\n\nAn error like `zone name is invalid`", ""},
	} {
		var got []string
		for _, d := range read("Zones", c.body).Diagnostics {
			got = append(got, d.Summary)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q: got %q, want %q", c.body, got, c.want)
		}
	}
}

func TestPlanFragments(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{"Each plan has `~ tier = \"Basic\" -> \"basic\" # forces replacement`, though I set `ttl = 60`.", "replace tier"},
		{"The plan shows ~ ttl = 300 -> 60 each time.", "update ttl"},
		{`# acme_zone.a will be updated in-place ~ resource "acme_zone" "a" { id = "1" ~ ttl = 1 -> 2 ~ tags = { ~ team_name = "a" -> "b" } }`, "update ttl"},
		{"```\n  + note = \"x\"\n    # (3 unchanged attributes hidden)\n```", "update note"},
		{"Every plan shows:\n```\n  + note = \"x\"\n```", "update note"},
		{"- rule {\n- port = 1 -> null\n- kind = \"a\" -> null\n}\n+ rule {\n+ port = 2\n+ kind = \"a\"\n}", "update rule.port"},
		{"I changed this:\n```diff\n- ttl = 1\n+ ttl = 2\n```", ""},
		{"I set ttl = 1 -> it fails.", ""},
	} {
		var got []string
		for _, change := range read("Zones", c.body).Changes {
			got = append(got, change.Action)
			for _, a := range change.Attributes {
				got = append(got, a.Path)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %q, want %q", c.body, got, c.want)
		}
	}
}

func TestADetailAloneNamesItsAttribute(t *testing.T) {
	for _, detail := range []string{`"tier": required field is not set`, `Inappropriate value for attribute "tier": string required.`} {
		if got := read("It fails", "```\n"+detail+"\n```").Attributes; len(got) != 1 || got[0] != "tier" {
			t.Errorf("%s gives %v", detail, got)
		}
	}
}
