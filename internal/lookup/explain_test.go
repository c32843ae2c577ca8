package lookup_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/lookup"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
)

const diskSource = `package acme

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func Provider() *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{
			"features": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"keep_attached_disks": {Type: schema.TypeBool, Optional: true, Default: true},
			}}},
		},
		ResourcesMap: map[string]*schema.Resource{"acme_disk": disk(), "acme_lease": lease()},
	}
}

func remove(d *schema.ResourceData, meta any) error {
	return fmt.Errorf("removing the disk: %w", meta.(*Client).Remove(d.Id()))
}

func lease() *schema.Resource {
	return &schema.Resource{Create: create /* importer */}
}

func disk() *schema.Resource {
	return &schema.Resource{
		Create:        create,
		Delete:        remove,
		Read:          readDisk,
		Importer:      &schema.ResourceImporter{},
		CustomizeDiff: customdiff.ForceNewIfChange("size_gb", shrinks),
		Schema: map[string]*schema.Schema{
			"zone_name":    {Type: schema.TypeString, Required: true, ForceNew: true},
			"sector_size":  {Type: schema.TypeInt, Optional: true, ForceNew: true},
			"size_gb":      {Type: schema.TypeInt, Optional: true},
			"storage_tier": {Type: schema.TypeString, Optional: true},
			"host_name":    {Type: schema.TypeString, Optional: true, Computed: true, DiffSuppressFunc: anyCase},
			"cache_mode":   {Type: schema.TypeString, Optional: true, Default: "none"},
			"dns_servers":  {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"proxy": {Type: schema.TypeList, Optional: true, MaxItems: 1, DiffSuppressFunc: sameProxy, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"proxy_host": {Type: schema.TypeString, Optional: true},
			}}},
			"serial_no":    {Type: schema.TypeString, Computed: true},
			"mount": {Type: schema.TypeSet, Optional: true, Set: hashMount, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"path": {Type: schema.TypeString, Required: true},
			}}},
		},
	}
}

func readDisk(d *schema.ResourceData, meta any) error {
	if missing(d.Id()) {
		d.SetId("")
	}
	return nil
}
`

var diskDocs = strings.ReplaceAll(`# acme_disk

~> **Note:** A 'mount' block cannot be used in conjunction with 'acme_disk_mount': each would overwrite the other.

## Argument Reference

* 'zone_name' - (Required) The zone. Changing this forces a new resource to be created.

* 'sector_size' - (Optional) The size of a sector.

* 'storage_tier' - (Optional) The tier.

-> **Note:** 'storage_tier' can be set only if 'cache_mode' is 'none'.

## Import

'''shell
terraform import acme_disk.main /accounts/a1/diskPools/p1/disks/d1
'''
`, "'", "`")

func diskPlan(action string, lines ...string) string {
	return fencedOutput("  # acme_disk.main " + action + "\n  ~ resource \"acme_disk\" \"main\" {\n      " + strings.Join(lines, "\n      ") + "\n    }")
}

func importOf(typ, id, message string) string {
	return fencedOutput("$ terraform import " + typ + ".main " + id + "\nError: " + message)
}

const diskConfig = "```hcl\nresource \"acme_disk\" \"main\" {\n  zone_name = \"north\"\n}\n```\n"

// findingCase is a report on 1.0.0, with what one rule must say of it, and to what effect.
// With nothing to say, the rule must make no finding.
type findingCase struct {
	name, title, body string
	rule, says        string
	effect            triage.Effect
}

func checkFindings(t *testing.T, analyzer triage.Analyzer, at time.Time, cases []findingCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			report := analyzer.Triage(t.Context(), analyzer.Read(triage.Issue{Title: c.title, Body: onVersion("1.0.0") + c.body, CreatedAt: at}, at), at)
			i := slices.IndexFunc(report.Findings, func(f triage.Finding) bool { return f.Rule == c.rule })
			if found := i >= 0; found != (c.says != "") || report.Faults != nil {
				t.Fatalf("findings: %+v\nclasses: %+v\nerrors: %v", report.Findings, report.Classes, report.Faults)
			} else if !found {
				return
			}
			f := report.Findings[i]
			if !strings.Contains(f.Claim+" "+f.Detail, c.says) || f.Effect != c.effect || f.Links[0].Tag != "v1.0.0" || f.Links[0].Line == 0 {
				t.Errorf("got %+v", f)
			}
		})
	}
}

func analyzerOn(t *testing.T, repo *gittest.Repo) triage.Analyzer {
	t.Helper()
	clone, err := history.Open(t.Context(), repo.Dir, history.Options{})
	if err != nil {
		t.Fatal(err)
	}
	catalog, err := classifiers.New()
	if err != nil {
		t.Fatal(err)
	}
	return triage.Analyzer{Repo: "acme/terraform-provider-acme", Classifier: catalog, Source: lookup.Source{Provider: clone}}
}

func TestExplain(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Commit("Add disks (#1)", gittest.Files{
		"go.mod": "module github.com/acme/terraform-provider-acme\n", "acme/provider.go": diskSource, "docs/resources/disk.md": diskDocs,
		"docs/index.md": "# Acme\n\nThe `features` block supports:\n\n* `keep_attached_disks` - (Optional) Refuse to delete a disk that is attached, @ops. Defaults to `true`.\n",
	})
	repo.Tag("v1.0.0")
	repo.Commit("Import leases (#2)", gittest.Files{"acme/provider.go": strings.Replace(diskSource, " /* importer */", ", Importer: &schema.ResourceImporter{}, Timeouts: &schema.ResourceTimeout{Create: schema.DefaultTimeout(time.Hour)}", 1)})
	repo.Tag("v1.1.0")
	analyzer := analyzerOn(t, repo)
	const replaced, updated = "must be replaced", "will be updated in-place"

	checkFindings(t, analyzer, repo.Now.AddDate(0, 1, 0), []findingCase{
		{"an edit that the docs warn of", "Changing zone_name recreates acme_disk", diskPlan(replaced, `~ zone_name = "north" -> "south" # forces replacement`),
			rule.ReplacementByDesign, "By design: changing `zone_name` forces a new resource in `acme_disk` 1.0.0", triage.Answers},
		{"an edit that the reporter wants in place", "Changing zone_name recreates acme_disk", "The API moves it in place.\n\n" + diskPlan(replaced, `~ zone_name = "north" -> "south" # forces replacement`),
			rule.ReplacementByDesign, "", ""},
		{"an edit that the portal makes in place", "Changing zone_name recreates acme_disk", "I can do this in the portal.",
			rule.ForcesReplacement, "`zone_name` is `ForceNew`", ""},
		{"an edit that was made in the portal", "Changing zone_name recreates acme_disk", "I changed it in the portal.",
			rule.ForcesReplacement, "`zone_name` is `ForceNew`", triage.Context},
		{"a replacement that nobody asked for", "acme_disk is recreated on every apply", diskPlan(replaced, `~ zone_name = "zones/north" -> "north" # forces replacement`),
			rule.ReplacementByDesign, "", ""},
		{"an edit that only changes letter case", "Changing zone_name recreates acme_disk", diskPlan(replaced, `~ zone_name = "North" -> "north" # forces replacement`),
			rule.ReplacementByDesign, "", ""},
		{"a replacement that the docs omit", "Changing sector_size recreates acme_disk", "",
			rule.ForcesReplacement, "although its docs do not say", ""},
		{"a replacement by plan-time code", "acme_disk is replaced unexpectedly", diskPlan(replaced, `~ size_gb = 20 -> 10 # forces replacement`),
			rule.ForcesReplacement, "`size_gb` is not `ForceNew`", ""},

		{"a value that only the API has", "acme_disk shows a diff on every plan", diskPlan(updated, `- storage_tier = "hot" -> null`),
			rule.SchemaExplainsDiff, "`storage_tier` is optional but not computed", ""},
		{"letter case", "acme_disk shows a diff on every plan", diskPlan(updated, `~ storage_tier = "HOT" -> "hot"`),
			rule.SchemaExplainsDiff, "has no diff suppression in `acme_disk` 1.0.0, so letter case counts", ""},
		{"letter case that the schema already ignores", "acme_disk shows a diff on every plan", diskPlan(updated, `~ host_name = "A" -> "a"`),
			rule.SchemaExplainsDiff, "", ""},
		{"letter case that the block's function may ignore", "acme_disk shows a diff on every plan", diskPlan(updated, "~ proxy {", `  ~ proxy_host = "A" -> "a"`, "}"),
			rule.SchemaExplainsDiff, "", ""},
		{"a member that the resource does not list", "acme_disk shows a diff on every plan", diskPlan(updated, "- mount {", `  - path = "/a" -> null`, "}"),
			rule.SchemaExplainsDiff, "", ""},
		{"a plan's change that the report is not about", "dns_servers gives acme_disk a diff on every plan", diskPlan(updated, `- storage_tier = "hot" -> null`),
			rule.SchemaExplainsDiff, "", ""},
		{"a false that the plan drops beside a real change", "acme_disk shows a diff on every plan", diskPlan(updated, `- size_gb = 0 -> null`, `~ storage_tier = "HOT" -> "hot"`),
			rule.SchemaExplainsDiff, "`storage_tier` has no diff suppression", ""},
		{"a default", "acme_disk shows a diff on every plan", diskConfig + diskPlan(updated, `~ cache_mode = "read" -> "none"`),
			rule.SchemaExplainsDiff, "`cache_mode` defaults to `\"none\"`", ""},
		{"a set's element", "Apply fails", fencedOutput("Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for acme_disk.main to include new values learned so far " +
			`during apply, provider "registry.terraform.io/acme/acme" produced an invalid new value for .mount: planned set element ` +
			`cty.ObjectVal(map[string]cty.Value{"path":cty.UnknownVal(cty.String)}) does not correlate with any element in actual.`),
			rule.SchemaExplainsDiff, "`mount` is a set with its own hash", ""},

		{"an unknown value that forces a replacement", "acme_disk is replaced unexpectedly", diskPlan(replaced, `~ zone_name = "north" -> (known after apply) # forces replacement`),
			rule.SchemaExplainsDiff, "the unknown value comes from the configuration", ""},
		{"an order that only words tell of", "Reordering dns_servers gives acme_disk a diff on every plan", "",
			rule.SchemaExplainsDiff, "`dns_servers` is a list, not a set,", ""},
		{"a diff that words do not describe", "dns_servers gives acme_disk a diff on every plan", "",
			rule.SchemaExplainsDiff, "", ""},
		{"a removal that plans nothing", "Bug: cannot remove host_name from acme_disk", "",
			rule.SchemaExplainsDiff, "so leaving it out plans no change", ""},
		{"a removal that comes back", "Cannot remove storage_tier: acme_disk shows a diff on every plan", diskPlan(updated, `- storage_tier = "hot" -> null`),
			rule.SchemaExplainsDiff, "", ""},
		{"a removal that the schema allows", "Bug: cannot remove storage_tier from acme_disk", "",
			rule.SchemaExplainsDiff, "", ""},

		{"an object that is absent after apply", "Apply fails", fencedOutput("Error: Provider produced inconsistent result after apply\n\nWhen applying changes to acme_disk.main, " +
			`provider "registry.terraform.io/acme/acme" produced an unexpected new value: Root object was present, but now absent.`),
			rule.ReadDropsObject, "`readDisk` can drop the object from state", ""},
		{"a key that the schema lacks", "Refresh fails", fencedOutput(errorWith("acme_disk", `Invalid address to set: []string{"mount", "0", "read_only"}`)),
			rule.SetsUnknownKey, "The schema lacks `mount.read_only`", ""},
		{"a key that the paste cuts short", "acme_disk fails to refresh", fencedOutput(`Error: Invalid address to set: []string{"storage_t`),
			rule.SetsUnknownKey, "", ""},
		{"a key that the schema has", "Refresh fails", fencedOutput(errorWith("acme_disk", `Invalid address to set: []string{"mount", "0", "path"}`)),
			rule.SetsUnknownKey, "", ""},
		{"a wait that cannot be lengthened", "Create fails", fencedOutput(errorWith("acme_disk", "timeout while waiting for state to become 'ready' (timeout: 4m0s)")),
			rule.NoTimeouts, "", ""},
		{"a wait that a later release can lengthen", "Create fails", fencedOutput(errorWith("acme_lease", "timeout while waiting for state to become 'ready' (timeout: 4m0s)")),
			rule.NoTimeouts, "1.1.0 added a `timeouts` block", ""},

		{"a spelling that was tried too", "Cannot import acme_disk", importOf("acme_disk", "/accounts/x/diskpools/y/disks/z", "parsing the ID: a segment is missing") +
			importOf("acme_disk", "/accounts/x/diskPools/y/disks/z", "Cannot import non-existent remote object"),
			rule.ImportFormat, "", ""},
		{"an ID of another shape", "Cannot import acme_disk", importOf("acme_disk", "d1", "Cannot import non-existent remote object"),
			rule.ImportFormat, "is documented as `/accounts/a1/diskPools/p1/disks/d1`", ""},
		{"an ID that cannot be parsed", "Cannot import acme_disk", importOf("acme_disk", "/accounts/x/disks/z", "parsing the ID: a segment is missing"),
			rule.ImportFormat, "is documented as", triage.Answers},
		{"an ID in another letter case", "Cannot import acme_disk", importOf("acme_disk", "/accounts/x/diskpools/y/disks/z", "parsing the ID: a segment is missing"),
			rule.ImportFormat, "the docs spell `diskPools`", triage.Answers},
		{"an ID that was tried in both spellings", "Cannot import acme_disk",
			importOf("acme_disk", "/accounts/x/diskpools/y/disks/z", "parsing the ID: a segment is missing") + "Respelt:\n" + fencedOutput("Error: Cannot import non-existent remote object"),
			rule.ImportFormat, "", ""},
		{"an ID of the example's shape", "Cannot import acme_disk", importOf("acme_disk", "/tenants/x/pools/y/volumes/z", "Cannot import non-existent remote object"),
			rule.ImportFormat, "", ""},
		{"an ID as documented", "Cannot import acme_disk", importOf("acme_disk", "/accounts/x/diskPools/y/disks/z", "Cannot import non-existent remote object"),
			rule.ImportFormat, "", ""},
		{"a later step that fails on an ID", "An imported acme_disk cannot be destroyed after import", fencedOutput("acme_disk.main: Destroying... [id=d1]\n" + errorWith("acme_disk", "removing the disk: unexpected ID format")),
			rule.ImportFormat, "", ""},
		{"no importer yet", "Cannot import acme_lease", importOf("acme_lease", "l1", "resource acme_lease doesn't support import"),
			rule.NoImporter, "it has no importer. 1.1.0 added one", triage.Answers},

		{"a warning against two owners", "acme_disk and acme_disk_mount undo each other on every apply", "### Affected Resource(s)\n\nacme_disk\nacme_disk_mount\n",
			rule.DocsNote, "cannot be used in conjunction with `acme_disk_mount`", ""},
		{"a note that ties two arguments", "Setting storage_tier on acme_disk fails", fencedOutput(errorWith("acme_disk", "creating disk: StatusCode=400: not allowed with this cacheMode")),
			rule.DocsNote, "can be set only if `cache_mode`", ""},
		{"a note on the argument that the API blames", "Create fails", fencedOutput(errorWith("acme_disk", "creating disk: StatusCode=400: bad storageTier")),
			rule.DocsNote, "can be set only if `cache_mode`", ""},
		{"a note on something else", "Setting storage_tier on acme_disk fails", fencedOutput(errorWith("acme_disk", "creating disk: StatusCode=400: the name is taken")),
			rule.DocsNote, "", ""},

		{"an error that names a setting", "Destroy fails", fencedOutput(errorWith("acme_disk", "deleting disk: it is attached, and the provider has keep_attached_disks on")),
			rule.ProviderSetting, "`features.keep_attached_disks` governs this: “Refuse to delete a disk that is attached, `@ops.`", triage.Context},
		{"a setting that the reporter knows", "keep_attached_disks is ignored", fencedOutput(errorWith("acme_disk", "deleting disk: the provider has keep_attached_disks on")),
			rule.ProviderSetting, "", ""},
	})

	t.Run("a fact must hold in all the releases that fit", func(t *testing.T) {
		repo.Commit("Compare tiers loosely (#3)", gittest.Files{"acme/provider.go": strings.Replace(diskSource, `"cache_mode":   {Type: schema.TypeString, Optional: true, Default: "none"}`,
			`"cache_mode":   {Type: schema.TypeString, Optional: true}`, 1)})
		repo.Tag("v1.2.0")
		repo.Commit("Release (#4)", gittest.Files{"README.md": "Acme"})
		repo.Tag("v2.0.0")
		analyzer, at := analyzerOn(t, repo), repo.Now.AddDate(0, 1, 0)
		for name, want := range map[string]bool{"storage_tier": true, "cache_mode": false} {
			body := "```hcl\nprovider \"acme\" {\n  version = \"~> 1.0\"\n}\n```\n" + diskPlan(updated, "- "+name+` = "hot" -> null`)
			report := analyzer.Triage(t.Context(), analyzer.Read(triage.Issue{Title: "acme_disk shows a diff on every plan", Body: body, CreatedAt: at}, at), at)
			if got := slices.ContainsFunc(report.Findings, func(f triage.Finding) bool { return strings.Contains(f.Detail, "1.0.0 to 1.2.0") }); got != want {
				t.Errorf("%s: %+v", name, report.Findings)
			}
		}
	})

	t.Run("what advice learns", func(t *testing.T) {
		at := repo.Now
		s := analyzer.Triage(t.Context(), analyzer.Read(triage.Issue{Title: "acme_disk fails", Body: onVersion("1.0.0"), CreatedAt: at}, at), at).Lookup.Schema
		if s == nil || !s.Importer || !s.NoTimeouts || !slices.Equal(s.ComputedOnly, []string{"serial_no"}) || !slices.Equal(s.ForcesNew, []string{"sector_size", "zone_name"}) {
			t.Errorf("got %+v", s)
		}
	})
}
