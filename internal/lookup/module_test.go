package lookup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/lookup"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// lookUpModule looks up an issue in a module's repository. The provider may be nil.
func lookUpModule(t *testing.T, module, provider *gittest.Repo, body string) triage.Lookup {
	t.Helper()
	open := func(r *gittest.Repo) *history.Repository {
		clone, err := history.Open(t.Context(), r.Dir, history.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return clone
	}
	source := lookup.Source{Module: open(module)}
	if provider != nil {
		source.Provider, source.Upstream = open(provider), "acme/terraform-provider-acme"
	}
	reading := triage.Reading{Facts: evidence.Extract(evidence.Source{Repo: "acme/terraform-acme-storage", Title: "Plan fails", Body: body})}
	found, err := source.Lookup(t.Context(), reading, module.Now.AddDate(1, 0, 0))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func moduleCall(version, arguments string) string {
	return fmt.Sprintf("```hcl\nmodule \"files\" {\n  source  = \"acme/storage/acme//modules/bucket\"\n  version = %q\n  %s\n}\n```\n\n", version, arguments)
}

func TestAModulesInputs(t *testing.T) {
	variables := func(descriptions ...string) gittest.Files {
		text := ""
		for _, entry := range descriptions {
			name, description, _ := strings.Cut(entry, ": ")
			text += fmt.Sprintf("variable %q {\r\n  description = %q\r\n}\r\n", name, description)
		}
		return gittest.Files{"modules/bucket/variables.tf": text}
	}
	m := gittest.New(t)
	m.Commit("Start", variables("bucket_id: Its name", "zone: Where it is", "acl: Who reads it", "legacy: Old"))
	m.Tag("v1.0.0")
	breaking := variables("bucket_id: Its name", "place: Where it is", "readers: A list")
	breaking["docs/upgrading_to_v2.0.md"] = "# Upgrading\n\n- `acl` was replaced by `readers`.\n"
	m.Commit("Rename", breaking)
	m.Tag("v2.0.0")
	m.Commit("Grow", variables("bucket_id: Its name", "place: Where it is", "readers: A list", "quota: A limit"))
	m.Tag("v2.1.0")
	for name, want := range map[string][]string{
		"zone":      {"The input `zone` was renamed in 2.0.0: use `place`. You are on 2.0.0. [variable in 1.0.0 v1.0.0] answers"},
		"acl":       {"The input `acl` was removed in 2.0.0: use `readers`. You are on 2.0.0. [upgrade guide v2.0.0] answers"},
		"legacy":    {"The input `legacy` was removed in 2.0.0. You are on 2.0.0. [variable in 1.0.0 v1.0.0] answers"},
		"quota":     {"The input `quota` was added in 2.1.0: upgrade the module. You are on 2.0.0. [variable v2.1.0] answers"},
		"bucket_id": nil,
		"never_was": nil,
	} {
		t.Run(name, func(t *testing.T) {
			expectSaid(t, lookUpModule(t, m, nil, refusedInputs("modules/bucket", "2.0.0", name)), want...)
		})
	}
}

func TestLowMinimum(t *testing.T) {
	requires := func(constraint string) gittest.Files {
		return gittest.Files{"modules/bucket/versions.tf": "terraform {\r\n  required_providers {\r\n    acme = " + constraint + "\r\n  }\r\n}\r\n"}
	}
	m, provider := gittest.New(t), newGrowingProvider(t)
	m.Commit("Start", gittest.Files{
		"modules/bucket/main.tf": "resource \"acme_bucket\" \"a\" {\n  geo_code = 1\n}\n",
		"modules/bucket/zone.tf": "resource \"acme_zone\" \"a\" {}\n",
	})
	m.Commit("Require", requires(`{ source = "acme/acme", version = ">= 1.0, < 2" }`))
	m.Tag("v9.0.0")
	m.Commit("Raise", requires(`">= 1.2.0"`))
	failingIn := func(file string) string {
		return strings.Replace(unsupportedArguments("", "geo_code"), "main.tf", file, 1)
	}
	const ours = `.terraform\modules\files\modules\bucket\main.tf`

	found := lookUpModule(t, m, provider, moduleCall("9.0.0", "")+failingIn(ours))
	expectSaid(t, found, "`geo_code` was added in acme 1.2.0 to `acme_bucket`: upgrade the provider. [docs v1.2.0]", "introduced #4 1.2.0: added `geo_code`")
	if want := (triage.LowMinimum{Provider: "acme", Allowed: ">= 1.0, < 2", Needed: "1.2.0"}); found.LowMinimum == nil || *found.LowMinimum != want {
		t.Fatalf("got %+v, want %+v", found.LowMinimum, want)
	}
	if repo := found.Pulls[0].Repo; repo != "acme/terraform-provider-acme" {
		t.Errorf("pull request of %q", repo)
	}
	for why, body := range map[string]string{
		"the default branch's minimum is enough": failingIn(ours),
		"the file is another module's":           moduleCall("9.0.0", "") + failingIn(".terraform/modules/theirs/modules/bucket/zone.tf"),
		"the file is the reporter's":             moduleCall("9.0.0", "") + failingIn("main.tf"),
	} {
		if low := lookUpModule(t, m, provider, body).LowMinimum; low != nil {
			t.Errorf("%s, yet got %+v", why, low)
		}
	}
}
