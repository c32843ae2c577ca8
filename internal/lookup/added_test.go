package lookup_test

import (
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

func TestAnArgumentThatWasAddedLater(t *testing.T) {
	lookUp := lookUpIn(t, newGrowingProvider(t))
	const sizes = "introduced #3 1.1.0: added `max_size`"
	for name, c := range map[string]struct {
		title, body string
		want        []string
	}{
		"the newest leads": {"", unsupportedArguments("1.0.0", "max_size", "geo_code"), []string{
			"`geo_code` was added in 1.2.0 to `acme_bucket`, and `max_size` in 1.1.0: upgrade the provider. You are on 1.0.0. [docs v1.2.0] answers",
			"introduced #4 1.2.0: added `geo_code`", sizes,
		}},
		"no version": {"", unsupportedArguments("", "max_size"), []string{
			"`max_size` was added in 1.1.0 to `acme_bucket`: upgrade the provider. [schema v1.1.0] answers", sizes,
		}},
		"only a title": {`acme_bucket: An argument named "max_size" is not expected here`, "", []string{
			"`max_size` was added in 1.1.0 to `acme_bucket`: upgrade the provider. [schema v1.1.0] answers", sizes,
		}},
		"a cut error": {"Plan fails", statedVersion("1.0.0") + "```\nresource \"acme_bucket\" \"a\" {\n  count = 2\n  max_size = 1\n}\n```\nError: Unsupported argument\n", []string{
			"`max_size` was added in 1.1.0 to `acme_bucket`: upgrade the provider. You are on 1.0.0. [schema v1.1.0] answers", sizes,
		}},
		"no error": {"Trouble with acme_bucket", statedVersion("1.0.0") + "```\nresource \"acme_bucket\" \"a\" {\n  max_size = 1\n}\n```\n", []string{
			"`max_size` was added in 1.1.0 to `acme_bucket`, which is later than the version that you give. You are on 1.0.0. [schema v1.1.0]", sizes,
		}},
		"another error": {"Trouble with acme_bucket", statedVersion("1.0.0") + "```\nresource \"acme_bucket\" \"a\" {\n  max_size = 1\n}\n```\nError: quota reached\n", nil},
		"not released": {"", unsupportedArguments("1.2.0", "cold_after"), []string{
			"`cold_after` is merged, but not yet released in `acme_bucket`. [commit]", "introduced #5 : added `cold_after`",
		}},
		"the stated version has it": {"", unsupportedArguments("1.2.0", "max_size"), []string{
			"`max_size` was added in 1.1.0 to `acme_bucket`, and 1.2.0 has it. An older provider probably ran: check `terraform version` where the error occurs. [schema v1.1.0]", sizes,
		}},
		"as old as its type": {"", unsupportedArguments("", "name"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			found := lookUp(c.title, c.body)
			if expectSaid(t, found, c.want...); found.Missing != (c.want != nil) {
				t.Errorf("Missing is %v", found.Missing)
			}
		})
	}
}

func TestWhatWasAddedLongAgoIsNoAnswerWithoutAVersionOrAPlace(t *testing.T) {
	r := newGrowingProvider(t)
	r.Now = r.Now.AddDate(3, 0, 0)
	expectSaid(t, lookUpIn(t, r)(`acme_bucket: An argument named "max_size" is not expected here`, ""))
}

func TestATypeIsAddedWhenItIsRegistered(t *testing.T) {
	r := newBucketProvider(t)
	r.Commit("Draft zones (#2)", gittest.Files{"acme/resource_zone.go": "package acme\n", "docs/resources/zone.md": "# Zone\n", "docs/resources/bucket.md": "# Bucket\n"})
	r.Tag("v1.1.0")
	hash := r.Commit("Enable zones", registering("acme_zone"))
	r.Tag("v1.2.0")
	found := lookUpIn(t, r)("", unsupportedType("1.0.0", "acme_zone"))
	expectSaid(t, found, "`acme_zone` was added in 1.2.0: upgrade the provider. You are on 1.0.0. [docs v1.2.0] answers", "introduced #0 1.2.0: added `acme_zone`")
	if len(found.Pulls) > 0 && (found.Pulls[0].Hash != hash || found.Pulls[0].Subject != "Enable zones") {
		t.Errorf("a commit without a pull request is given as %+v", found.Pulls[0])
	}
}

func TestAnArgumentThatWasAddedAgainAfterARevert(t *testing.T) {
	r := newBucketProvider(t)
	r.Commit("Add weight (#2)", bucketWith(stringEntry("weight")))
	r.Commit(`Revert "Add weight (#2)" (#3)`, bucketWith())
	r.Tag("v1.1.0")
	r.Commit("Add weight again (#4)", bucketWith(stringEntry("weight")))
	r.Tag("v1.2.0")
	expectSaid(t, lookUpIn(t, r)("", unsupportedArguments("1.0.0", "weight")),
		"`weight` was added in 1.2.0 to `acme_bucket`: upgrade the provider. You are on 1.0.0. [schema v1.2.0] answers", "introduced #4 1.2.0: added `weight`")
}

func TestABackportIsNoUseToAReporterOnANewerLine(t *testing.T) {
	r := newBucketProvider(t)
	r.Switch("old")
	r.Switch("main")
	r.Commit("Break things (#2)", gittest.Files{"a.go": "package a\n"})
	r.Tag("v2.0.0")
	r.Commit("Add weight (#3)", bucketWith(stringEntry("weight")))
	r.Tag("v2.1.0")
	r.Switch("old")
	r.Commit("Add weight (#3)", bucketWith(stringEntry("weight")))
	r.Tag("v1.1.0")
	for reported, want := range map[string]string{"2.0.0": "2.1.0", "1.0.0": "1.1.0", "": "2.1.0"} {
		if pulls := lookUpIn(t, r)("", unsupportedArguments(reported, "weight")).Pulls; len(pulls) != 1 || pulls[0].Number != 3 || pulls[0].Release != want {
			t.Errorf("on %q: got %+v, want #3 in %s", reported, pulls, want)
		}
	}
}

func TestWhatMovedIntoTheReadersSightIsNotNew(t *testing.T) {
	r := newBucketProvider(t, `"rule": elsewhere.RuleSchema(),`, `// "max_hops" is in the rule`)
	r.Commit("Inline rules (#2)", bucketWith(blockEntry("rule", stringEntry("max_hops"))))
	r.Tag("v1.1.0")
	expectSaid(t, lookUpIn(t, r)(`acme_bucket: An argument named "max_hops" is not expected here`, statedVersion("1.0.0")))
}

func TestARefusedValue(t *testing.T) {
	tiers := func(values string) string {
		return stringEntry("tier", "ValidateFunc: validation.StringInSlice([]string{"+values+"}, false)")
	}
	r := newBucketProvider(t, tiers(`"Hot", "Cold"`))
	r.Commit("Add a tier (#2)", bucketWith(tiers(`"Hot", "Cold", "Deep Cold"`)))
	r.Tag("v1.1.0")
	lookUp := lookUpIn(t, r)
	refused := func(message string) string {
		return statedVersion("1.0.0") + "### Output\n\n```\nError: " + message + "\n\n  with acme_bucket.a,\n```\n"
	}
	const letterCase = "Write `Cold`: `tier` in `acme_bucket` accepts that value only in this letter case. [schema v1.0.0] answers"
	expectSaid(t, lookUp("", refused("expected tier to be one of [Hot Cold], got COLD")), letterCase)
	expectSaid(t, lookUp("", refused(`Attribute tier value must be one of: ["Hot" "Cold"], got: "cold"`)), letterCase)
	expectSaid(t, lookUp("", refused(`expected tier to be one of ["Hot" "Cold"], got Deep Cold`)),
		"`tier` accepts `Deep Cold` from 1.1.0 in `acme_bucket`: upgrade the provider. You are on 1.0.0. [schema v1.1.0]", "fix #2 1.1.0: allowed `Deep Cold` for `tier`")
	expectSaid(t, lookUp("", refused("expected tier to be one of [Hot Cold hunter2], got HUNTER2")),
		"The newest release refuses that value too: it is not on the list of `tier` in `acme_bucket` 1.1.0. You are on 1.0.0. [schema v1.1.0]")
}

func TestARequestForWhatExists(t *testing.T) {
	lookUp := lookUpIn(t, newGrowingProvider(t))
	regions := []string{"`geo_code` already exists in `acme_bucket`: it was added in 1.2.0. [docs v1.2.0]", "introduced #4 1.2.0: added `geo_code`"}
	for title, want := range map[string][]string{
		"Support for `geo_code` in acme_bucket": regions,
		"Support for geo codes":                 regions,
		"Add geoCode":                           regions,
		"Support for `cold_after`":              {"`cold_after` is merged, but not yet released in `acme_bucket`. [commit]", "introduced #5 : added `cold_after`"},
		"New resource: acme_bucket":             {"`acme_bucket` already exists: it was added in 1.0.0. [docs v1.2.0]", "introduced #1 1.0.0: added `acme_bucket`"},
		"New data source: acme_bucket":          nil,
		"Support for Antarctica in `geo_code`":  nil,
		"Support for updating `geo_code`":       nil,
		"Support for `geo_code` and `geo_bias`": nil,
		"Support for failover in acme_bucket":   nil,
	} {
		t.Run(title, func(t *testing.T) {
			expectSaid(t, lookUp(title, "### Description\n\nIt would help.\n\n### New or Affected Resource(s)\n\nacme_bucket\n"), want...)
		})
	}
}
