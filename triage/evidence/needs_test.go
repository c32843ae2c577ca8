package evidence_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

func TestSupplies(t *testing.T) {
	for need, texts := range map[evidence.Need]map[string]bool{
		evidence.NeedVersions: {
			"The apply fails.":                                    false,
			"### Terraform Version\n\n1.9.8":                      false,
			"The server at 10.0.0.1 refuses us.":                  false,
			"### Terraform Version\n\n0.9.11":                     true,
			"### Provider Version\n\nlatest":                      true,
			"Built from master.":                                  true,
			"### Terraform (and Acme Provider) Version\n\n1.36.0": true,
			"We use the newest provider.":                         true,
			"It began with 2.x.":                                  true,
			"```\nmodule \"a\" {\n  version = \"~> 4\"\n}\n```":   true,
			"Log: https://gist.github.com/acme/1":                 true,
		},
		evidence.NeedError: {
			"The apply fails with an error.":                          false,
			"```\nTerraform v1.9.8\non linux_amd64\n```":              false,
			"Run `terraform apply -auto-approve`, and `ttl` is lost.": false,
			"The API answers with a 409.":                             true,
			"It complains that the zone is locked.":                   true,
			"It fails with `zone is not ready`.":                      true,
			"It fails with: zone is not ready":                        true,
			"I get this error: zone is not ready":                     true,
			"```\nthe zone could not be made in time\n```":            true,
			"![screenshot](https://example.com/user-images.1.png)":    true,
		},
		evidence.NeedPlan: {
			"The plan is never empty.":               false,
			"The plan shows `ttl = 30 -> 60` again.": true,
		},
		evidence.NeedConfiguration: {
			"Make a zone and apply.":                    false,
			"Set `ttl = 30` and apply.":                 true,
			"See https://example.com/acme/reproduction": true,
		},
		evidence.NeedStackTrace: {
			"panic: runtime error: invalid memory address or nil pointer dereference":                                              false,
			"resource \"acme_zone\" \"a\" {\n  ttl = 1\n}\n### Crash log\n[crash.log](https://example.com/acme/files/1/crash.log)": true,
			"### Debug Output\n\nhttps://example.com/acme/run":                                                                     true,
			"### References\n\nhttps://example.com/acme/run":                                                                       false,
			"It panics in zone.go:31.":            true,
			"It runs out of memory, and crashes.": true,
		},
	} {
		for text, want := range texts {
			for place, source := range map[string]evidence.Source{
				"body":  {Body: text},
				"CRLF":  {Body: strings.ReplaceAll(text, "\n", "\r\n")},
				"reply": {Body: "Help.", Replies: []string{text}},
			} {
				source.Repo = "acme/terraform-provider-acme"
				if got := evidence.Extract(source).Supplies(need); got != want {
					t.Errorf("%s in the %s %q: got %v", need, place, text, got)
				}
			}
		}
	}
}
