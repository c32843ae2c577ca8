package lookup_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

func TestWhatNoReleaseHas(t *testing.T) {
	r := newGrowingProvider(t)
	r.Commit("Add caches (#6)", registering("acme_cache"))
	r.Commit("Document caches, and draft zones (#7)", gittest.Files{"docs/resources/cache.md": "# Cache\n", "docs/resources/zone.md": "# Zone\n"})
	lookUp := lookUpIn(t, r)
	const nowhere = " at 1.2.0, the newest release, nor on the default branch."
	expectSaid(t, lookUp("", unsupportedArguments("1.0.0", "never_was")),
		"Upgrading will not help: there is no such argument in `acme_bucket`"+nowhere+" [schema v1.2.0] answers")
	expectSaid(t, lookUp("", unsupportedType("", "acme_teleporter")), "Upgrading will not help: there is no `acme_teleporter`"+nowhere+" answers")
	expectSaid(t, lookUp("", "The provider acme/acme does not support data source \"acme_bucket\"."),
		"Upgrading will not help: there is no `data.acme_bucket`"+nowhere+" Only the resource has that name. [docs v1.2.0] answers")

	for name, body := range map[string]string{
		"on the newest release":   unsupportedArguments("1.2.0", "never_was"),
		"a name of Terraform's":   unsupportedArguments("1.0.0", "prevent_destroy"),
		"a slip for a later one":  unsupportedArguments("1.0.0", "geo_codes"),
		"a type that has docs":    unsupportedType("1.0.0", "acme_zone"),
		"another provider's type": unsupportedType("1.0.0", "other_zone"),
	} {
		t.Run(name, func(t *testing.T) { expectSaid(t, lookUp("", body)) })
	}
}

func TestAnArgumentMayBeInABetaProvider(t *testing.T) {
	r := newBucketProvider(t)
	r.Commit("Write an index (#2)", gittest.Files{"docs/index.md": "# Acme\n\nPreviews are in `acme-beta`.\n"})
	r.Tag("v1.1.0")
	expectSaid(t, lookUpIn(t, r)("", unsupportedArguments("1.0.0", "never_was")))
}

func TestDocsThatOfferWhatTheSchemaRefuses(t *testing.T) {
	r := newBucketProvider(t, requiredEntry("owner"), stringEntry("tier", `ValidateFunc: validation.StringInSlice([]string{"Hot", "Cold"}, false)`))
	r.Commit("Document buckets (#2)", gittest.Files{"docs/resources/bucket.md": strings.Join([]string{
		"* `geo_code` - (Optional) A place.",
		"* `owner` - (Optional) Who pays.",
		"* `tier` - (Optional) One of `Hot`, `Cold` and `Frozen`. Unlike `Hot`, `Warm` is not supported.",
	}, "\n")})
	r.Tag("v1.1.0")
	lookUp := lookUpIn(t, r)
	refused := func(value string) string {
		return statedVersion("1.1.0") + "### Output\n\n```\nError: expected tier to be one of [Hot Cold], got " + value + "\n\n  with acme_bucket.a,\n```\n"
	}
	const links = " [docs v1.1.0] [schema v1.1.0]"
	expectSaid(t, lookUp("", unsupportedArguments("1.1.0", "geo_code")),
		"The docs list `geo_code`, but the schema lacks it in `acme_bucket` 1.1.0, and on the default branch."+links)
	expectSaid(t, lookUp("", missingArgument("1.1.0", "owner")), "The docs call `owner` optional, but the schema requires it in `acme_bucket` 1.1.0."+links)
	expectSaid(t, lookUp("", refused("Frozen")), "The docs list `Frozen`, but the schema refuses it for `tier` in `acme_bucket` 1.1.0."+links)
	expectSaid(t, lookUp("", refused("Warm")))
}
