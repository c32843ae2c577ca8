package lookup_test

import (
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

func TestAnArgumentThatWasRemoved(t *testing.T) {
	kept := []string{stringEntry("tls_mode"), stringEntry("owner_id"), stringEntry("logs_enabled")}
	r := newBucketProvider(t, append(kept,
		stringEntry("use_tls", `Deprecated: "This is renamed to tls_mode."`), stringEntry("owner_name"), stringEntry("enable_logs"),
		stringEntry("legacy", `Deprecated: "It goes since @ops retired it, see #12."`), stringEntry("max_age"), stringEntry("slip"),
	)...)
	kept = append(kept, blockEntry("expiry", stringEntry("max_age")))
	breaking := bucketWith(append(kept, stringEntry("slip"))...)
	breaking["docs/guides/version-2-upgrade.md"] = "# Upgrading\n\n## Data source: `acme_bucket`\n\n`owner_name` was removed. Use `name`.\n\n" +
		"## Resource: `acme_bucket`\n\n* `owner_name` was removed in favour of `owner_id`.\n"
	r.Commit("Start 2.0 (#2)", breaking)
	r.Tag("v2.0.0")
	r.Commit("Tidy (#3)", bucketWith(kept...))
	r.Tag("v2.1.0")
	lookUp := lookUpIn(t, r)
	for name, want := range map[string]string{
		"use_tls":     "was renamed in `acme_bucket` 2.0.0: use `tls_mode`. You are on 2.1.0. [schema in 1.0.0 v1.0.0] answers",
		"owner_name":  "was removed in `acme_bucket` 2.0.0: use `owner_id`. You are on 2.1.0. [upgrade guide v2.1.0] answers",
		"enable_logs": "was renamed in `acme_bucket` 2.0.0: use `logs_enabled`. You are on 2.1.0. [schema in 1.0.0 v1.0.0] answers",
		"max_age":     "was removed in `acme_bucket` 2.0.0: use `expiry.max_age`. You are on 2.1.0. [schema in 1.0.0 v1.0.0] answers",
		"legacy":      "was removed in `acme_bucket` 2.0.0: “It goes since `@ops` retired it, see `#12.`” You are on 2.1.0. [schema in 1.0.0 v1.0.0] answers",
	} {
		t.Run(name, func(t *testing.T) {
			expectSaid(t, lookUp("", unsupportedArguments("2.1.0", name)), "`"+name+"` "+want, "introduced #2 2.0.0: removed `"+name+"`")
		})
	}
	expectSaid(t, lookUp("", "With `tls_mode` in its place, the plan hangs.\n\n"+unsupportedArguments("2.1.0", "use_tls")))
	// Without notice and in a minor release, it may be a bug.
	expectSaid(t, lookUp("", unsupportedArguments("", "slip")),
		"`slip` was removed in `acme_bucket` 2.1.0. [schema in 2.0.0 v2.0.0]", "introduced #3 2.1.0: removed `slip`")
}

func TestAnArgumentThatOnlyEverRefusedWasNotRemoved(t *testing.T) {
	r := newBucketProvider(t, stringEntry("warp_drive", `Removed: "Use the beta provider."`))
	r.Commit("Drop the stubs (#2)", bucketWith())
	r.Tag("v1.1.0")
	expectSaid(t, lookUpIn(t, r)("", unsupportedArguments("1.1.0", "warp_drive")))
}

func TestATypeThatWasRemoved(t *testing.T) {
	r := newBucketProvider(t)
	r.Commit("Add shelves (#2)", registering("acme_shelf", "acme_rack"))
	r.Tag("v1.1.0")
	breaking := registering("acme_rack")
	breaking["docs/guides/2.0-upgrade-guide.md"] = "## acme_shelf\n\n- Renamed to `acme_rack`\n"
	r.Commit("Drop shelves (#3)", breaking)
	r.Tag("v2.0.0")
	lookUp := lookUpIn(t, r)
	const pull = "introduced #3 2.0.0: removed `acme_shelf`"

	found := lookUp("", unsupportedType("", "acme_shelf"))
	expectSaid(t, found, "`acme_shelf` was renamed in 2.0.0: use `acme_rack`. [upgrade guide v2.0.0] answers", pull)
	if found.Schema == nil || !found.Schema.Removed || len(found.Pulls) == 0 || !found.Pulls[0].Removed {
		t.Errorf("not marked as removed: %+v", found)
	}
	expectSaid(t, lookUp("", "Error: no schema available for acme_rack.top while reading state"))
	expectSaid(t, lookUp("", "Error: no schema available for module.a.acme_shelf.top while reading state; this is a bug in Terraform"),
		"`acme_shelf` was renamed in 2.0.0: use `acme_rack`. Your state still holds it: run `terraform state rm` on it, then import the object as the new type. [upgrade guide v2.0.0] answers", pull)
}

func TestMistakesInTheConfiguration(t *testing.T) {
	r := newBucketProvider(t, stringEntry("max_size"), stringEntry("ssl_mode"), stringEntry("storage_class"), stringEntry("ipv4_range"),
		blockEntry("expiry", stringEntry("grace_days")))
	r.Commit("Document (#2)", gittest.Files{"docs/resources/bucket.md": "* `warp` - (Optional, [Beta](https://acme.example)) Speed.\n"})
	r.Tag("v1.1.0")
	lookUp := lookUpIn(t, r)
	meant := []string{"Did you mean `storage_class`? There is no `storage_calss` in `acme_bucket` at 1.1.0. [schema v1.1.0] answers"}
	for name, want := range map[string][]string{
		"grace_days":    {"`grace_days` belongs inside `expiry` in `acme_bucket`. [schema v1.1.0] answers"},
		"expiry":        {"`expiry` is a block in `acme_bucket`: write `expiry { … }`. [schema v1.1.0] answers"},
		"warp":          {"`warp` is only in the beta provider at 1.1.0: select that one with the block's `provider` argument. [docs v1.1.0] answers"},
		"storage_calss": meant,
		"min_size":      nil,
		"sql_mode":      nil,
		"ipv6_range":    nil,
	} {
		t.Run(name, func(t *testing.T) { expectSaid(t, lookUp("", unsupportedArguments("1.1.0", name)), want...) })
	}
	expectSaid(t, lookUp("", unsupportedType("1.1.0", "acme_buckets")), "Did you mean `acme_bucket`? There is no `acme_buckets` at 1.1.0. [docs v1.1.0] answers")
	expectSaid(t, lookUp("", statedVersion("1.1.0")+"```\nresource \"acme_bucket\" \"a\" {\n  expiry {\n    max_size = 1\n  }\n}\n```\n"+
		"Error: Unsupported argument\n\nAn argument named \"max_size\" is not expected here.\n"),
		"`max_size` belongs at the top level of `acme_bucket`, outside `expiry`. [schema v1.1.0] answers")
}

func TestANameInANeighbouringBlockIsAnotherSetting(t *testing.T) {
	r := newBucketProvider(t, blockEntry("expiry", stringEntry("grace_days")), blockEntry("archive", stringEntry("cold_after")))
	expectSaid(t, lookUpIn(t, r)("", statedVersion("1.0.0")+"```\nresource \"acme_bucket\" \"a\" {\n  archive {\n    grace_days = 1\n  }\n}\n```\n"+
		"Error: Unsupported argument\n\nAn argument named \"grace_days\" is not expected here.\n"))
}

func TestAnIncompleteReadingProvesNoMistake(t *testing.T) {
	r := newBucketProvider(t, stringEntry("storage_class"), blockEntry("expiry", stringEntry("grace_days")), "elsewhere.Key(): elsewhere.Value(),")
	for _, name := range []string{"grace_days", "storage_calss"} {
		expectSaid(t, lookUpIn(t, r)("", unsupportedArguments("1.0.0", name)))
	}
}

func TestABlockThatBecameAnArgument(t *testing.T) {
	r := newBucketProvider(t, blockEntry("label", stringEntry("key")))
	r.Commit("Flatten labels (#2)", bucketWith(`"label": {Type: schema.TypeMap, Optional: true},`))
	r.Tag("v2.0.0")
	expectSaid(t, lookUpIn(t, r)(`acme_bucket: Blocks of type "label" are not expected here`, statedVersion("2.0.0")),
		"`label` became an argument in `acme_bucket` 2.0.0: write `label = { … }`. You are on 2.0.0. [schema v2.0.0] answers")
}

func TestAnArgumentThatCameBackWithAMajorVersion(t *testing.T) {
	r := newBucketProvider(t, stringEntry("guard"))
	r.Commit("Drop guards (#2)", bucketWith())
	r.Tag("v2.0.0")
	r.Commit("Add guards of a new kind (#3)", bucketWith(stringEntry("guard")))
	r.Tag("v3.0.0")
	expectSaid(t, lookUpIn(t, r)("", unsupportedArguments("2.0.0", "guard")),
		"`guard` was removed in `acme_bucket` 2.0.0. The name is back in 3.0.0. You are on 2.0.0. [schema in 1.0.0 v1.0.0] answers", "introduced #2 2.0.0: removed `guard`")
}
