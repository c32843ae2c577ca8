package history_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
)

func TestStoryOfAnAttribute(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Add weight (#2)", record(withAttributes("weight")))
	r.Commit("Update in place (#3)", record(withAttributes("weight"), updatable))
	r.Tag("v1.1.0")
	beforeLast := r.Now
	r.Commit("Send it in lower case (#4)", record(withAttributes("weight"), updatable, reading("lower(&record.TTLPolicy)")))
	provider := open(t, r)

	expect(t, story(t, provider, "acme_dns_record.ttl_policy", later),
		"#4 : changed code that uses `ttl_policy`",
		"#3 1.1.0: removed `ForceNew` from `ttl_policy`",
		"#1 1.0.0: added `acme_dns_record`, with `ttl_policy`")
	expect(t, story(t, provider, " `ACME_dns_record.weight[0]`\r\n", later), "#2 1.1.0: added `weight`")
	expect(t, story(t, provider, "acme_dns_record", beforeLast.AddDate(0, 0, -1)),
		"#3 : removed `ForceNew` from `ttl_policy`", "#2 : added `weight`", "#1 1.0.0: added `acme_dns_record`")
	expect(t, story(t, provider, "acme_dns_record.color", later), "the code of `acme_dns_record` has never mentioned `color`")
}

func TestAMoveIsNotAChange(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Add (#1)", files{"acme/resource_arm_dns_record.go": gittest.Record()})
	r.Commit("Move (#2)", files{"acme/resource_arm_dns_record.go": "", "dns/resource_old_name.go": gittest.Record()})
	r.Commit("Update in place (#3)", files{"dns/resource_old_name.go": gittest.Record(updatable...)})
	renamed := gittest.Record(append([]string{"resourceDNSRecordRead", "readRecord"}, updatable...)...)
	r.Commit("Rename (#4)", files{"dns/resource_old_name.go": "", gittest.RecordFile: renamed})

	expect(t, story(t, open(t, r), "acme_dns_record", later), "#3 : removed `ForceNew` from `ttl_policy`", "#1 : added `acme_dns_record`")
}

const rulesHelper = `package helpers

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func RuleSchema() *schema.Schema {
	return &schema.Schema{
		Type: schema.TypeList,
		Elem: &schema.Resource{
			Schema: map[string]*schema.Schema{
				"max_hops": {
					Type:     schema.TypeInt,
					Optional: true,
				},
			},
		},
	}
}

func Unrelated() int {
	return 1
}
`

func TestStoryFollowsHelpers(t *testing.T) {
	const helper = "internal/services/dns/helpers/rules.go"
	r := gittest.NewProvider(t)
	withRule := record([]string{"// more attributes", `"routing_rule": helpers.RuleSchema(),`})
	withRule[helper] = rulesHelper
	r.Commit("Add rules (#2)", withRule)
	asSet := strings.Replace(rulesHelper, "TypeList", "TypeSet", 1)
	r.Commit("Ignore order (#3)", files{helper: asSet})
	r.Commit("Another resource's (#4)", files{helper: strings.Replace(asSet, "return 1", "return 2", 1)})
	r.Commit("Require hops (#5)", files{helper: strings.Replace(asSet, "Optional", "Required", 1)})
	provider := open(t, r)

	expect(t, story(t, provider, "acme_dns_record.routing_rule", later),
		"#5 : made `routing_rule.max_hops` required", "#3 : changed `routing_rule` from list to set", "#2 : added `routing_rule`")
	expect(t, story(t, provider, "acme_dns_record.max_hops", later),
		"#5 : made `routing_rule.max_hops` required", "#2 : added `routing_rule.max_hops`")
}

func TestBulkCommitsCountOnlyForSchemas(t *testing.T) {
	bulk := func(own files, content string) files {
		for i := range 70 {
			own["internal/other/file_"+strings.Repeat("x", i)+".go"] = "package other // " + content
		}
		return own
	}
	r := gittest.NewProvider(t)
	validated := func(field string) []string {
		return []string{"Optional: true,", "Optional: true,\nValidateFunc: " + field + ","}
	}
	r.Commit("Validate (#2)", record(validated("checks.Policy")))
	r.Commit("Lint (#3)", bulk(record(validated("checks.IsPolicy"), reading("_ = record.TTLPolicy")), "a"))
	r.Commit("Next major (#4)", bulk(record(validated("checks.IsPolicy"), reading("_ = record.TTLPolicy"), updatable), "b"))

	expect(t, story(t, open(t, r), "acme_dns_record.ttl_policy", later),
		"#4 : removed `ForceNew` from `ttl_policy`", "#2 : changed the validation of `ttl_policy`", "#1 1.0.0: added `acme_dns_record`, with `ttl_policy`")
}

func TestLayouts(t *testing.T) {
	code, lookup := gittest.Record(), gittest.Record("Create: createRecord,", "")
	table := func(entry string) string {
		return "package dns\n\nimport \"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema\"\n\n" +
			"var resources = map[string]*schema.Resource{\n\t\"acme_dns_record\": " + entry + ",\n}\n"
	}
	for name, test := range map[string]struct {
		files    files
		patterns []string
		ask      string
	}{
		"suffix":        {files: files{"internal/dns/dns_record_resource_gen.go": code}},
		"prefix":        {files: files{"acme/resource_dns_record.go": code}},
		"whole type":    {files: files{"acme/resource_acme_dns_record.go": code}},
		"own directory": {files: files{"internal/services/dns_record/resource.go": "package p\n", "internal/services/dns_record/schema.go": code}},
		"table":         {files: files{"acme/provider.go": table("resourceDNSRecord()"), "acme/entries.go": code}},
		"shared builder": {files: files{
			"acme/provider.go": table("Build(resourceDNSRecord)"), "acme/entries.go": code, "acme/build.go": "package dns\n\nfunc Build(build func() *schema.Resource) *schema.Resource { return build() }\n",
		}},
		"setting":        {files: files{"src/x/acme_dns_record.impl.go": code}, patterns: []string{"src/*/{type}.impl.go"}},
		"data source":    {files: files{"acme/data_source_dns_record.go": lookup, "acme/resource_dns_record.go": "package acme\n"}, ask: "data."},
		"CRLF and a BOM": {files: files{"acme/resource_dns_record.go": "\ufeff" + strings.ReplaceAll(code, "\n", "\r\n")}},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.New(t)
			r.Commit("Start (#1)", files{"go.mod": "module github.com/acme/terraform-provider-acme/v2\n"})
			r.Commit("Add (#2)", test.files)
			provider := open(t, r).WithResourceFiles(test.patterns)
			expect(t, story(t, provider, test.ask+"acme_dns_record.ttl_policy", later), "#2 : added `acme_dns_record`, with `ttl_policy`")
			expect(t, story(t, provider, "other_dns_record", later),
				"no file of `other_dns_record` was found; for an uncommon layout, set `history.resource_files`")
		})
	}
}

func TestStoryOfARemovedResource(t *testing.T) {
	r := gittest.NewProvider(t)
	r.Commit("Drop records (#2)", files{gittest.RecordFile: ""})
	expect(t, story(t, open(t, r), "acme_dns_record", later), "#2 : removed `acme_dns_record`", "#1 1.0.0: added `acme_dns_record`")
}

func TestParseNameRefusesAllButIdentifiers(t *testing.T) {
	for _, text := range []string{"", "record", "--output=x", "acme_*", "acme_record.@someone", "acme_record.a b", ":(glob)acme_x", strings.Repeat("a_", 500)} {
		if _, err := history.ParseName(text); err == nil {
			t.Errorf("accepted %q", text)
		}
	}
}

func TestAnAddressMayHaveItsLabel(t *testing.T) {
	provider := open(t, gittest.NewProvider(t))
	expect(t, story(t, provider, "acme_dns_record.main.ttl_policy", later), "#1 1.0.0: added `acme_dns_record`, with `ttl_policy`")
}
