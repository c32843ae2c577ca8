package analysis

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/triage"
)

func TestAKeyIsWarnedOfAndNeverPrinted(t *testing.T) {
	const inconsistent = "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to acme_vault.a, provider " +
		`"registry.terraform.io/acme/acme" produced an unexpected new value: `
	places := map[string]string{
		"error code": "Error: creating Vault: unexpected status 403 with error: KEY: access denied\n\n  with acme_vault.a,",
		"AWS code":   "Error: creating Vault: operation error Vault: Create, https response error StatusCode: 403, api error KEY: not authorized",
		"frame": "panic: runtime error: invalid memory address or nil pointer dereference\n\ngoroutine 1 [running]:\n" +
			"github.com/acme/terraform-provider-acme/internal/vault.KEY(0x0)\n\t/src/terraform-provider-acme/internal/vault/KEY.go:12 +0x1\n",
		"attribute": inconsistent + `.KEY: was cty.StringVal("A"), but now cty.StringVal("a").`,
		"value":     inconsistent + `.tier: was cty.StringVal("KEY"), but now null.`,
		"type":      "Error: Invalid resource type\n\nThe provider acme/acme does not support resource type \"acme_KEY\".",
	}
	var settings config.Settings
	settings.Comment.When = config.WhenClassified
	analyzer, err := New(Options{Repo: "acme/terraform-provider-acme", Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"AKIA" + "QWJRTZKPLMNBVCXD", "ghp_" + "k7q2x9w4v1m8r5t3z6n0b7c2d9f4g1h8j5l3", "k7q2x9w4v1m8r5t3z6n0b7"} {
		for place, text := range places {
			issue := triage.Issue{Title: "It fails", Body: "```\n" + strings.ReplaceAll(text, "KEY", key) + "\n```\n\napi_key = \"" + key + "\""}
			report, err := analyzer.Triage(t.Context(), issue, time.Time{})
			if err != nil {
				t.Fatal(err)
			}
			encoded, err := json.Marshal(report)
			printed := strings.ToLower(string(encoded) + analyzer.Text(report))
			if err != nil || strings.Contains(printed, strings.ToLower(key[4:])) || !strings.Contains(report.Comment, "live credential") {
				t.Errorf("%s as %s: %v\n%s", key[:4], place, err, encoded)
			}
		}
	}
}

func TestTheWarningOutlivesAWithdrawal(t *testing.T) {
	analyzer, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	issue := triage.Issue{Body: "AKIA" + "QWJRTZKPLMNBVCXD", Verdicts: triage.Verdicts{Withdrawn: true}}
	report, err := analyzer.Triage(t.Context(), issue, time.Time{})
	if err != nil || !strings.Contains(report.Comment, "withdrew") || !strings.Contains(report.Comment, "live credential") {
		t.Errorf("%v\n%s", err, report.Comment)
	}
}
