package lookup_test

import (
	"fmt"
	"strings"
	"testing"
)

func requiredEntry(name string) string {
	return fmt.Sprintf("%q: {Type: schema.TypeString, Required: true},", name)
}

func missingArgument(version, name string) string {
	return statedVersion(version) + fmt.Sprintf("### Output\n\n```\nError: Missing required argument\n\n  on main.tf line 1, in resource \"acme_bucket\" \"a\":\n"+
		"   1: resource \"acme_bucket\" \"a\" {\n\nThe argument %q is required, but no definition was found.\n```\n", name)
}

func TestAMissingArgument(t *testing.T) {
	r := newBucketProvider(t, requiredEntry("owner"), stringEntry("region"))
	r.Commit("Guess the owner, and want a tier (#2)", bucketWith(stringEntry("owner"), stringEntry("region"), requiredEntry("tier")))
	r.Tag("v1.1.0")
	r.Commit("Require a region (#3)", bucketWith(stringEntry("owner"), requiredEntry("region"), requiredEntry("tier")))
	r.Tag("v2.0.0")
	r.Now = r.Now.AddDate(2, 0, 0)
	r.Commit("Add sizes (#4)", bucketWith(stringEntry("owner"), requiredEntry("region"), requiredEntry("tier"), stringEntry("max_size")))
	r.Tag("v2.1.0")
	lookUp := lookUpIn(t, r)

	expectSaid(t, lookUp("", missingArgument("1.0.0", "owner")),
		"`owner` is optional from 1.1.0 in `acme_bucket`: set it, or upgrade the provider. You are on 1.0.0. [schema v1.1.0] answers")
	expectSaid(t, lookUp("", missingArgument("2.0.0", "region")),
		"`region` is required from 2.0.0 in `acme_bucket`. Up to 1.1.0 it was not. You are on 2.0.0. [schema v2.0.0] answers")
	expectSaid(t, lookUp("", missingArgument("1.1.0", "tier")),
		"`tier` is required from 1.1.0 in `acme_bucket`. Up to 1.0.0 it was not. You are on 1.1.0. [schema v1.1.0]")

	for name, body := range map[string]string{
		"always required":   missingArgument("2.0.0", "name"),
		"required for long": missingArgument("2.1.0", "region"),
		"not required":      missingArgument("2.0.0", "owner"),
		"a module's input": "acme_bucket\n\n" + strings.Replace(missingArgument("2.0.0", "region"), `in resource "acme_bucket" "a":
   1: resource "acme_bucket" "a"`, `in module "a":
   1: module "a"`, 1),
	} {
		t.Run(name, func(t *testing.T) { expectSaid(t, lookUp("", body)) })
	}
}

func TestAnArgumentThatBecameOneOfTwoIsNotOptional(t *testing.T) {
	r := newBucketProvider(t, requiredEntry("owner"))
	const either = `ExactlyOneOf: []string{"owner", "team"}`
	r.Commit("Let teams own buckets (#2)", bucketWith(stringEntry("owner", either), stringEntry("team", either)))
	r.Tag("v1.1.0")
	expectSaid(t, lookUpIn(t, r)("", missingArgument("1.0.0", "owner")))
}
