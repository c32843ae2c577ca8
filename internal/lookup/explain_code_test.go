package lookup_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/rule"
)

// poolSource is a provider whose code has one planted bug for each of several arguments.
var poolSource = strings.ReplaceAll(`package acme

import (
	"regexp"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func Provider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_pool": pool(), "acme_ticket": ticket(), "acme_bulk": bulk()}}
}

func pool() *schema.Resource {
	return &schema.Resource{
		Create:   createPool,
		Read:     readPool,
		Update:   updatePool,
		Delete:   deletePool,
		Importer: &schema.ResourceImporter{},
		Schema: map[string]*schema.Schema{
			"name": {
				Type:         schema.TypeString,
				Required:     true,
				ValidateFunc: validatePoolName,
			},
			"tags":          {Type: schema.TypeMap, Optional: true},
			"node_count":    {Type: schema.TypeInt, Optional: true},
			"disk_type":     {Type: schema.TypeString, Optional: true},
			"idle_minutes":  {Type: schema.TypeInt, Optional: true},
			"lease_duration": {Type: schema.TypeInt, Optional: true},
			"auto_repair":   {Type: schema.TypeBool, Optional: true, Default: true},
			"auto_upgrade":  {Type: schema.TypeBool, Optional: true},
			"log_bucket":    {Type: schema.TypeString, Optional: true},
			"dns_suffix":    {Type: schema.TypeString, Optional: true},
			"spot_price":    {Type: schema.TypeString, Optional: true},
			"force_destroy": {Type: schema.TypeBool, Optional: true},
			"seed_image":    {Type: schema.TypeString, Optional: true, ForceNew: true},
			"admin_secret":  {Type: schema.TypeString, Optional: true, ForceNew: true},
			"join_token":    {Type: schema.TypeString, Computed: true},
			"api_address":   {Type: schema.TypeString, Computed: true},
			"probe": {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"probe_port": {Type: schema.TypeInt, Optional: true},
				"probe_tls": {Type: schema.TypeBool, Optional: true},
				"probe_path": {Type: schema.TypeString, Optional: true},
			}}},
			// new argument
		},
	}
}

func validatePoolName(v any, k string) ([]string, []error) {
	if !regexp.MustCompile('^[a-z]+$').MatchString(v.(string)) {
		return nil, []error{errBadName}
	}
	return nil, nil
}

func request(d *schema.ResourceData) *Pool {
	p := &Pool{
		Name:      d.Get("name").(string),
		NodeCount: d.Get("node_count").(int),
		DiskType:  d.Get("disk_type").(string),
		Probe:     newProbe(d.Get("probe.0.probe_port"), d.Get("probe.0.probe_path")),
	}
	if v, ok := d.GetOk("auto_repair"); ok {
		p.AutoRepair = v.(bool)
	}
	if v, ok := d.GetOk("auto_upgrade"); ok {
		p.AutoUpgrade = v.(bool)
	} else {
		p.ClearAutoUpgrade = true
	}
	if v, ok := d.GetOk("log_bucket"); ok {
		p.LogBucket = v.(string)
	}
	if v, ok := d.GetOk("probe.0.probe_tls"); ok {
		p.Probe.TLS = v.(bool)
	}
	p.Suffix = d.Get("dns_suffix").(string)
	return p
}

func createPool(d *schema.ResourceData, meta any) error {
	p := request(d)
	p.Idle, p.Seed, p.Secret = d.Get("idle_minutes"), d.Get("seed_image"), d.Get("admin_secret")
	meta.(*Client).Put(p, d.Get("tags"), d.Get("lease_duration"))
	return readPool(d, meta)
}

func updatePool(d *schema.ResourceData, meta any) error {
	meta.(*Client).Put(request(d)) // update
	return readPool(d, meta)
}

func deletePool(d *schema.ResourceData, meta any) error {
	return meta.(*Client).Remove(d.Id(), d.Get("force_destroy"))
}

func readPool(d *schema.ResourceData, meta any) error {
	p := meta.(*Client).Fetch(d.Id())
	d.Set("name", p.Name)
	d.Set("node_count", p.NodeCount)
	d.Set("disk_type", p.DiskType)
	d.Set("idle_minutes", p.Idle)
	d.Set("auto_repair", p.AutoRepair)
	d.Set("auto_upgrade", p.AutoUpgrade)
	d.Set("log_bucket", p.LogBucket)
	d.Set("api_address", p.Address)
	d.Set("admin_secret", d.Get("admin_secret"))
	d.Set("probe", []any{map[string]any{"probe_port": p.Probe.Port, "probe_tls": p.Probe.TLS}})
	return p.Tags.Store(d)
}

func ticket() *schema.Resource {
	return &schema.Resource{
		Create:             createTicket,
		Read:               readTicket,
		DeprecationMessage: "Use acme_pass instead.",
		Schema:             map[string]*schema.Schema{"holder": {Type: schema.TypeString, Required: true, ForceNew: true}},
	}
}

func createTicket(d *schema.ResourceData, meta any) error { return nil }

func readTicket(d *schema.ResourceData, meta any) error {
	if gone(d.Id()) {
		d.SetId("")
	}
	return nil
}

// bulk hands its arguments to a library, and so names none.
func bulk() *schema.Resource {
	return &schema.Resource{
		Create: writeBulk,
		Read:   writeBulk,
		Update: writeBulk,
		Schema: map[string]*schema.Schema{
			"batch_size": {Type: schema.TypeInt, Optional: true},
			"batch_mode": {Type: schema.TypeString, Optional: true},
		},
	}
}

func writeBulk(d *schema.ResourceData, meta any) error { return meta.(*Client).Sync(d) }
`, "'", "`")

var poolDocs = strings.ReplaceAll(`# acme_pool

## Argument Reference

* 'auto_upgrade' - (Optional) Whether to upgrade. Defaults to 'true'.

* 'auto_repair' - (Optional) Whether to repair. Defaults to 'true'.

* 'node_count' - (Optional) How many nodes. It cannot be lowered in a 'preemptible' pool. Without that, a preemptible upgrade will fail.

* 'spot_price' - (Optional) The most to pay. Can only be set if 'disk_type' is 'Local'.

* 'log_bucket' - (Optional) Where to log. Cannot be used with 'dns_suffix'.
`, "'", "`")

func poolConfig(lines ...string) string {
	return "```hcl\nresource \"acme_pool\" \"main\" {\n  " + strings.Join(lines, "\n  ") + "\n}\n```\n"
}

func TestExplainCode(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Commit("Add pools (#1)", gittest.Files{"go.mod": "module github.com/acme/terraform-provider-acme\n", "acme/provider.go": poolSource})
	repo.Tag("v0.9.0")
	source := strings.Replace(poolSource, "// new argument", `"ip_family": {Type: schema.TypeString, Optional: true, Default: "v4"},`, 1)
	repo.Commit("Add families (#2)", gittest.Files{"acme/provider.go": source, "docs/resources/pool.md": poolDocs})
	repo.Tag("v1.0.0")
	repo.Commit("Tidy (#3)", gittest.Files{"acme/provider.go": strings.NewReplacer("request(d)) // update", `request(d), d.Get("idle_minutes"))`, "^[a-z]+$", "^[a-z-]+$").Replace(source)})
	repo.Tag("v1.1.0")
	refused := func(message string) string {
		return fencedOutput(errorWith("acme_pool", "writing the pool: StatusCode=400: "+message))
	}

	checkFindings(t, analyzerOn(t, repo), repo.Now.AddDate(0, 1, 0), []findingCase{
		{"an argument that nothing sends", "acme_pool: spot_price has no effect", "", rule.CreateOmits, "`spot_price` is accepted, but never sent", ""},
		{"an argument for the delete", "acme_pool: force_destroy has no effect", "", rule.CreateOmits, "", ""},
		{"code that names no argument", "acme_bulk: batch_size has no effect", "", rule.CreateOmits, "", ""},

		{"an update that skips it", "Changing idle_minutes of acme_pool has no effect", "", rule.UpdateOmits, "only create sends it. That code first uses `idle_minutes` in 1.1.0", ""},
		{"an argument known by its last word", "Changing the duration of acme_pool has no effect", poolConfig("lease_duration = 1"), rule.UpdateOmits, "never uses `lease_duration`", ""},
		{"an update that sends it from a helper", "Changing node_count of acme_pool has no effect", "", rule.UpdateOmits, "", ""},
		{"an argument that forces a replacement", "Changing seed_image of acme_pool has no effect", "", rule.UpdateOmits, "", ""},
		{"a report that is not about an update", "acme_pool fails with idle_minutes", "", rule.UpdateOmits, "", ""},

		{"an import that lacks it", "dns_suffix is missing after importing acme_pool", "", rule.ReadOmits, "never gets `dns_suffix` from the API", ""},
		{"an import that forces a replacement", "An imported acme_pool is always recreated", "", rule.ReadOmits, "`admin_secret` or `seed_image`", ""},
		{"an import, with the configuration", "An imported acme_pool is always recreated", poolConfig(`seed_image = "a"`), rule.ReadOmits, "never gets `seed_image` from", ""},
		{"an import of what is read", "disk_type is missing after importing acme_pool", "", rule.ReadOmits, "", ""},
		{"tags that a library reads", "`tags` are missing after importing acme_pool", "", rule.ReadOmits, "", ""},
		{"a block that is stored without it", "probe_path gives acme_pool a diff on every plan", poolConfig("probe {", `  probe_path = "/"`, "}"),
			rule.ReadOmits, "stores `probe` without `probe_path`", ""},
		{"an export that stays empty", "join_token of acme_pool is always null", "", rule.ReadOmits, "never sets `join_token`", ""},
		{"an export that is set", "api_address of acme_pool is always null", "", rule.ReadOmits, "", ""},

		{"a read that keeps a deleted object", "Plan fails with 404 after acme_pool is manually deleted", "", rule.ReadKeepsObject, "never drops a missing object", ""},
		{"a read that drops it", "Plan fails with 404 after acme_ticket is manually deleted", "", rule.ReadKeepsObject, "", ""},

		{"a false that is skipped", "acme_pool ignores auto_repair = false", "", rule.EmptyDropped, "`auto_repair = false` is treated as unset", ""},
		{"a false that has its own branch", "acme_pool ignores auto_upgrade = false", "", rule.EmptyDropped, "", ""},
		{"a false in the reported block", "Bug: acme_pool ignores false in `probe`", poolConfig("probe {", "  probe_tls = false", "}"), rule.EmptyDropped, "`probe_tls = false`", ""},
		{"a false that plays no part", "Changing `probe` of acme_pool has no effect", poolConfig("probe {", "  probe_tls = false", "}"), rule.EmptyDropped, "", ""},
		{"a zero that is sent", "acme_pool ignores node_count = 0", "", rule.EmptyDropped, "", ""},
		{"a removal that is skipped", "Bug: cannot remove log_bucket from acme_pool", "", rule.EmptyDropped, "sends `log_bucket` only while it is set", ""},

		{"an argument that the API cannot change", "Update fails", refused("diskType cannot be changed"), rule.NotForceNew, "`disk_type` is not `ForceNew`", ""},
		{"an argument that the provider fills in", "Create fails", poolConfig(`name = "a"`) + refused("diskType is not allowed here"), rule.SendsUnasked, "fills in `disk_type`", ""},
		{"an argument that the reporter set", "Create fails", poolConfig(`disk_type = "a"`) + refused("diskType is not allowed here"), rule.SendsUnasked, "", ""},
		{"an argument that the API wants", "Create fails", poolConfig(`name = "a"`) + refused("diskType is required"), rule.SendsUnasked, "", ""},
		{"a limit that the docs give", "Error with node_count in a preemptible acme_pool", "", rule.DocsNote, "It cannot be lowered in a `preemptible` pool", ""},
		{"a limit that the configuration breaks", "Create fails", poolConfig(`spot_price = "1"`, `disk_type = "Remote"`) + refused("bad spotPrice"), rule.DocsNote, "only be set if", ""},
		{"a limit that it obeys", "Create fails", poolConfig(`spot_price = "1"`, `disk_type = "Local"`) + refused("bad spotPrice"), rule.DocsNote, "", ""},
		{"a conflict that it has", "Create fails", poolConfig(`log_bucket = "a"`, `dns_suffix = "b"`) + refused("bad logBucket"), rule.DocsNote, "Cannot be used with", ""},
		{"a conflict that it avoids", "Create fails", poolConfig(`log_bucket = "a"`) + refused("bad logBucket"), rule.DocsNote, "", ""},
		{"an argument's name within another type's", "Error with acme_node_count in a preemptible acme_pool", "", rule.DocsNote, "", ""},
		{"a sentence that misleads alone", "A preemptible upgrade of acme_pool ignores node_count", "", rule.DocsNote, "It cannot be lowered", ""},
		{"a limit on something else", "Error with node_count in a large acme_pool", "", rule.DocsNote, "", ""},

		{"docs with another default", "acme_pool: auto_upgrade is off by default, which is a bug", "", rule.DefaultDiffers, "the schema has no default", ""},
		{"docs with the same default", "acme_pool: auto_repair is on by default, which is a bug", "", rule.DefaultDiffers, "", ""},
		{"a new argument with a default", "ip_family gives acme_pool a diff on every plan", "", rule.NewDefault, "`ip_family` is new since 0.9.0", ""},
		{"an old argument with a default", "auto_repair gives acme_pool a diff on every plan", "", rule.NewDefault, "", ""},
		{"a disputed name", "Hyphens are not allowed in the acme_pool name", "", rule.ValidatorCode, "^[a-z]+$", ""},
		{"a check that a later release changed", "Hyphens are not allowed in the acme_pool name", "", rule.ValidatorCode, "1.1.0 changed that to", ""},
		{"the name of a block", "Hyphens are not allowed in an acme_pool probe name", "", rule.ValidatorCode, "", ""},

		{"a type with no update", "Changing acme_ticket forces a replacement", "", rule.ForcesReplacement, "There is no update function", ""},
		{"a deprecated type", "acme_ticket fails", "", rule.TypeDeprecated, "Use acme_pass instead.", ""},
		{"a deprecation that the reporter knows", "The deprecated acme_ticket fails", "", rule.TypeDeprecated, "", ""},
	})
}
