package lookup_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

const vaultSource = `package acme

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func Provider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_key_vault": vault()}}
}

func vault() *schema.Resource {
	return &schema.Resource{
		Create: writeVault,
		Update: writeVault,
		Schema: map[string]*schema.Schema{
			"name": {
				Type:         schema.TypeString,
				Required:     true,
				ValidateFunc: checkVaultName,
			},
			"datacenter_id": {Type: schema.TypeString, Optional: true, ForceNew: true},
			"cipher_suite":  {Type: schema.TypeString, Optional: true, ForceNew: true},
			"audit_level":   {Type: schema.TypeString, Optional: true},
			"backup_target": {Type: schema.TypeString, Optional: true, Deprecated: "Use backup_url."},
		},
	}
}

func checkVaultName(v any, k string) ([]string, []error) { return nil, names.Check(v) }

func writeVault(d *schema.ResourceData, meta any) error {
	return meta.(*Client).Put(d.Get("name"), d.Get("datacenter_id"), d.Get("cipher_suite"), d.Get("audit_level"))
}
`

// TestExplainProse covers reports that paste neither a plan nor an error.
func TestExplainProse(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Commit("Add vaults (#1)", gittest.Files{"go.mod": "module github.com/acme/terraform-provider-acme\n", "acme/provider.go": vaultSource})
	repo.Tag("v1.0.0")
	config := func(lines ...string) string {
		return "```hcl\nresource \"acme_key_vault\" \"main\" {\n  name = \"a\"\n  " + strings.Join(lines, "\n  ") + "\n}\n```\n"
	}

	checkFindings(t, analyzerOn(t, repo), repo.Now.AddDate(0, 1, 0), []findingCase{
		{"an edit told after the name", "acme_key_vault is recreated when cipher_suite is changed", "", rule.ForcesReplacement, "`cipher_suite` is `ForceNew`", ""},
		{"a replacement with no edit", "acme_key_vault is recreated because of cipher_suite", "", rule.ForcesReplacement, "`cipher_suite` is `ForceNew`", triage.Context},
		{"a name without its affix", "Changing the datacenter recreates acme_key_vault", "", rule.ForcesReplacement, "`datacenter_id` is `ForceNew`", ""},
		{"a misspelt type", "Changing cipher_suite recreates acme_keyvault", "### Affected Resource(s)\n\nacme_keyvault\n\n" + config(),
			rule.ForcesReplacement, "in `acme_key_vault` 1.0.0", ""},

		{"a diff in what is left out", "audit_level gives acme_key_vault a diff on every plan", config(), rule.SchemaExplainsDiff, "optional but not computed", ""},
		{"a diff in what is set", "audit_level gives acme_key_vault a diff on every plan", config(`audit_level = "all"`), rule.SchemaExplainsDiff, "", ""},

		{"a deprecated argument", "acme_key_vault: backup_target has no effect", config(`backup_target = "a"`), rule.TypeDeprecated, "Use backup_url.", ""},
		{"which the reporter may not use", "acme_key_vault: backup_target has no effect", config(), rule.TypeDeprecated, "", ""},
		{"which need not be sent", "acme_key_vault: backup_target has no effect", "", rule.CreateOmits, "", ""},
		{"a validator known only by name", "Hyphens are not allowed in the acme_key_vault name", "", rule.ValidatorCode, "`checkVaultName`", triage.Context},
	})
}

func TestAReplacementAcrossReleases(t *testing.T) {
	t.Parallel()
	forcing := func(names ...string) string {
		source := strings.ReplaceAll(vaultSource, ", ForceNew: true", "")
		for _, name := range names {
			source = regexp.MustCompile(`("`+name+`": +\{)`).ReplaceAllString(source, "${1}ForceNew: true, ")
		}
		return source
	}
	docs := strings.ReplaceAll(`# acme_key_vault

## Argument Reference

* 'datacenter_id' - (Optional) Where. Changing this forces a new resource to be created.

* 'cipher_suite' - (Optional) How. Changing this forces a new resource to be created.

* 'audit_level' - (Optional) Like 'acme_audit', except that the vault is recreated to apply it.

* 'backup_target' - (Optional) Whither. Changing this forces a new resource to be created.
`, "'", "`")
	repo := gittest.New(t)
	repo.Commit("Add vaults (#1)", gittest.Files{
		"go.mod": "module github.com/acme/terraform-provider-acme\n", "docs/resources/key_vault.md": docs, "acme/provider.go": forcing("cipher_suite", "audit_level"),
	})
	repo.Tag("v0.7.0")
	repo.Now = repo.Now.AddDate(1, 0, 0)
	repo.Commit("Pin backups (#2)", gittest.Files{"acme/provider.go": forcing("cipher_suite", "audit_level", "backup_target")})
	repo.Tag("v0.8.0")
	repo.Now = repo.Now.AddDate(1, 0, 0)
	repo.Commit("Write a readme (#3)", gittest.Files{"README.md": "Acme"})
	repo.Tag("v0.9.0")
	repo.Commit("Pin vaults (#4)", gittest.Files{"acme/provider.go": forcing("cipher_suite", "audit_level", "backup_target", "datacenter_id")})
	repo.Tag("v1.0.0")
	repo.Commit("Change ciphers (#5)", gittest.Files{"acme/provider.go": forcing("audit_level", "backup_target", "datacenter_id")})
	repo.Tag("v1.1.0")

	checkFindings(t, analyzerOn(t, repo), repo.Now.AddDate(0, 1, 0), []findingCase{
		{"newly forced", "Changing datacenter_id recreates acme_key_vault", "", rule.ForcesReplacement, "1.0.0. Up to 0.9.0 it was not", ""},
		{"long forced", "Changing backup_target recreates acme_key_vault", "", rule.ReplacementByDesign, "as its docs say", triage.Answers},
		{"no longer forced", "Changing cipher_suite recreates acme_key_vault", "", rule.ForcesReplacement, "1.0.0. From 1.1.0 it changes in place", ""},
		{"docs in their own words", "Changing audit_level recreates acme_key_vault", "", rule.ForcesReplacement, "the vault is recreated to apply it", ""},
	})
}
