package lookup_test

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

// newChangingProvider has six releases. From 1.1.0 retry has a further key, and from 1.3.0
// another; each moves the code below it by a line. In 2.0.0 a key changes its type.
func newChangingProvider(t *testing.T) *gittest.Repo {
	t.Helper()
	repo, code := newQueueProvider(t), queueCode
	addKey := func(name string) [2]string {
		return [2]string{"// more keys", `"` + name + `": {Type: schema.TypeString, Optional: true},` + "\n// more keys"}
	}
	for _, release := range []struct {
		tag  string
		edit [2]string
	}{
		{"v1.1.0", addKey("backoff")},
		{"v1.2.0", [2]string{"denied", "refused"}},
		{"v1.3.0", addKey("reason")},
		{"v1.4.0", [2]string{"terraform\"", "tf\""}},
		{"v2.0.0", [2]string{`"strict":    {Type: schema.TypeBool`, `"strict":    {Type: schema.TypeString`}},
	} {
		code = strings.Replace(code, release.edit[0], release.edit[1], 1)
		repo.Commit("Prepare "+release.tag, gittest.Files{queueFile: code, "VERSION": release.tag})
		repo.Tag(release.tag)
	}
	return repo
}

func setElementError(keys string) string {
	return fencedOutput(`Error: Provider produced inconsistent final plan

When expanding the plan for acme_message_queue.main to include new values learned so far during apply, provider
"registry.terraform.io/acme/acme" produced an invalid new value for .retry: planned set element
cty.ObjectVal(map[string]cty.Value{"max_delay":cty.NumberIntVal(1), "mode":cty.StringVal("a"), ` + keys + `})
does not correlate with any element in actual.`)
}

func requiring(constraint string) string {
	return "```hcl\nterraform {\n  required_providers {\n    acme = {\n      source  = \"acme/acme\"\n      version = \"" + constraint + "\"\n    }\n  }\n}\n```\n"
}

// shiftedTrace is a crash in a release whose code is so many lines below that of 1.0.0.
func shiftedTrace(lines int) string {
	return fencedOutput(traceOf(nilPointer,
		"flattenOwner", markedLine("dereferences")+lines, "resourceQueueRead", markedLine("calls flattenOwner")+lines))
}

func TestReleasesThatFit(t *testing.T) {
	lookUp := lookUpIn(t, newChangingProvider(t))
	const strict, backoff, reason = `"strict":cty.True`, `, "backoff":cty.NullVal(cty.String)`, `, "reason":cty.StringVal("b")`
	for _, c := range []struct{ name, body, want string }{
		{"the first keys", setElementError(strict), "1.0.0 to 1.0.0"},
		{"a later key", setElementError(strict + backoff), "1.1.0 to 1.2.0"},
		{"the old type of a key", setElementError(strict + backoff + reason), "1.3.0 to 1.4.0"},
		{"its new type", setElementError(`"strict":cty.StringVal("y")` + backoff + reason), "2.0.0 to 2.0.0"},
		{"keys that no release has", setElementError(strict + reason), ""},
		{"an object that was cut", setElementError(strict + ", ..."), ""},
		{"an exact version", onVersion("1.1.0") + setElementError(strict+backoff), ""},
		{"a trace", shiftedTrace(1), "1.1.0 to 1.2.0"},
		{"a trace that fits nothing", shiftedTrace(40), ""},
		{"a constraint", requiring("~> 1.2"), "1.2.0 to 1.4.0"},
		{"only a minimum", requiring(">= 1.2"), ""},
		{"a constraint and an object", requiring("~> 1.2") + setElementError(strict+backoff), "1.2.0 to 1.2.0"},
	} {
		got := ""
		if r := lookUp(queueType+" fails", c.body).Releases; r != nil {
			got = r.From + " to " + r.To
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestReleaseOfSite(t *testing.T) {
	repo := newChangingProvider(t)
	lookUp := lookUpIn(t, repo)
	failure := fencedOutput(errorWith(queueType, "creating q1: denied"))
	check := func(name, body, want string) {
		t.Helper()
		found, got := lookUp("Apply fails", body), ""
		if found.ErrorSite != nil {
			got = found.ErrorSite.Tag
		} else if found.CrashSite != nil {
			got = found.CrashSite.Tag
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	check("the stated release", onVersion("1.1.0")+failure, "v1.1.0")
	check("no version", failure, "v2.0.0")
	check("newer than the clone", onVersion("2.1.0")+failure, "")
	check("a pre-release", onVersion("2.0.0-beta1")+failure, "")
	check("a constraint beyond the clone", requiring("~> 3.0")+failure, "")
	check("a trace without a version", shiftedTrace(1), "v1.2.0")
	check("a trace from another release", onVersion("1.4.0")+shiftedTrace(0), "v1.0.0")
	repo.Now = repo.Now.AddDate(0, 0, -1)
	check("opened before the last release", failure, "v1.4.0")
}
