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

func TestChangeInASentence(t *testing.T) {
	facts := read("Zones", "Each plan has `~ tier = \"Basic\" -> \"basic\" # forces replacement`, though I set `ttl = 60`.")
	if len(facts.Changes) != 1 || facts.Changes[0].Action != "replace" || strings.Join(facts.Attributes, " ") != "tier" || facts.AttributesGuessed {
		t.Errorf("got changes %+v of %v, want a replacement for tier", facts.Changes, facts.Attributes)
	}
}
