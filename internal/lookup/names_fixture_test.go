package lookup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/triage"
)

// bucketWith is the source of acme_bucket, with more entries in its schema.
func bucketWith(entries ...string) gittest.Files {
	return gittest.Files{"acme/resource_bucket.go": `package acme

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
	"example.com/elsewhere"
)

func resourceBucket() *schema.Resource {
	return &schema.Resource{Create: elsewhere.Create, Delete: elsewhere.Delete, Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Required: true},
		` + strings.Join(entries, "\n\t\t") + `
	}}
}

func resourcePlain() *schema.Resource {
	return &schema.Resource{Create: elsewhere.Create, Delete: elsewhere.Delete, Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString, Required: true}}}
}
`}
}

func stringEntry(name string, fields ...string) string {
	return fmt.Sprintf("%q: {Type: schema.TypeString, Optional: true, %s},", name, strings.Join(fields, ", "))
}

func blockEntry(name string, entries ...string) string {
	return fmt.Sprintf("%q: {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{\n%s\n}}},", name, strings.Join(entries, "\n"))
}

// registering lists acme_bucket and other types in the provider's table.
func registering(types ...string) gittest.Files {
	table := ""
	for _, name := range types {
		table += fmt.Sprintf("\t\t%q: resourcePlain(),\n", name)
	}
	return gittest.Files{"acme/provider.go": `package acme

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func Provider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"acme_bucket": resourceBucket(),
` + table + "\t}}\n}\n"}
}

// newBucketProvider has acme_bucket in 1.0.0, from pull request 1.
func newBucketProvider(t testing.TB, entries ...string) *gittest.Repo {
	r := gittest.New(t)
	files := bucketWith(entries...)
	files["go.mod"], files["acme/provider.go"] = "module github.com/acme/terraform-provider-acme\n", registering()["acme/provider.go"]
	r.Commit("Add buckets (#1)", files)
	r.Tag("v1.0.0")
	return r
}

// newGrowingProvider adds max_size in 1.1.0, geo_code in 1.2.0, and cold_after without a release.
func newGrowingProvider(t testing.TB) *gittest.Repo {
	r := newBucketProvider(t)
	r.Commit("Document geo_code (#2)", gittest.Files{"docs/resources/bucket.md": "* `geo_code` - (Optional) A place.\n"})
	r.Commit("Add sizes (#3)", bucketWith(stringEntry("max_size")))
	r.Tag("v1.1.0")
	r.Commit("Add regions (#4)", bucketWith(stringEntry("max_size"), stringEntry("geo_code")))
	r.Tag("v1.2.0")
	r.Commit("Add archiving (#5)", bucketWith(stringEntry("max_size"), stringEntry("geo_code"), stringEntry("cold_after")))
	return r
}

func statedVersion(version string) string {
	if version == "" {
		return ""
	}
	return "### Provider Version\n\n" + version + "\n\n"
}

// unsupportedArguments is a report whose errors refuse arguments at the top level of acme_bucket.
func unsupportedArguments(version string, names ...string) string {
	body := statedVersion(version) + "### Output\n\n"
	for _, name := range names {
		body += fmt.Sprintf("```\nError: Unsupported argument\n\n  on main.tf line 2, in resource \"acme_bucket\" \"a\":\n   2:   %s = 1\n\n"+
			"An argument named %[1]q is not expected here.\n```\n", name)
	}
	return body
}

func unsupportedType(version, name string) string {
	return statedVersion(version) + fmt.Sprintf("### Output\n\n```\nError: Invalid resource type\n\nThe provider acme/acme does not support resource type\n%q.\n```\n", name)
}

// expectSaid compares a lookup's findings, each with its links and effect, and then its pull requests.
func expectSaid(t *testing.T, found triage.Lookup, want ...string) {
	t.Helper()
	var got []string
	for _, f := range found.Findings {
		line := f.Claim + " " + f.Detail
		for _, link := range f.Links {
			line += " [" + link.Text + " " + link.Tag[:min(len(link.Tag), 8)] + "]"
		}
		if len(f.Links) > 0 && !strings.HasPrefix(f.Links[0].Tag, "v") {
			line = f.Claim + " " + f.Detail + " [commit]"
		}
		if f.Effect != triage.Context {
			got = append(got, strings.TrimSpace(line+" "+string(f.Effect)))
		}
	}
	for _, p := range found.Pulls {
		got = append(got, fmt.Sprintf("%s #%d %s: %s", p.Relation, p.Number, p.Release, p.Reason))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
