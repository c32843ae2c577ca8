package evidence_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tftriage/tftriage/triage/evidence"
)

// keyedTexts hold a user's string, quoted, wherever there is a KEY.
var keyedTexts = []string{
	"Error: Provider produced inconsistent result after apply\n\nWhen applying changes to module.a[KEY].acme_gate.b[KEY], provider \"acme\" " +
		"produced an unexpected new value: .posts[KEY].wood: was cty.StringVal(KEY), but now null.",
	"Error: Provider produced invalid plan\n\nProvider \"acme\" planned an invalid value for acme_gate.b[KEY].posts[KEY]: planned value cty.StringVal(KEY) for a non-computed attribute.",
	"Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for acme_gate.b to include new values, provider \"acme\" " +
		"produced an invalid new value for .posts: new element KEY has appeared.",
	"Error: Value Conversion Error\n\n  with acme_gate.b[KEY],\n\nPath: posts[KEY].wood",
	"# acme_gate.b[KEY] will be updated in-place\n~ resource \"acme_gate\" \"b\" {\n~ posts = {\n~ KEY = {\n~ wood = KEY -> \"a\"\n}\n+ KEY = KEY\n}\n}",
}

// repeatable joins all the facts that a comment may hold. It holds a guess only if the title does.
func repeatable(facts evidence.Facts) string {
	if facts.AttributesGuessed && !strings.Contains(facts.Title, facts.Attributes[0]) {
		facts.Attributes = nil
	}
	text := fmt.Sprint(facts.Provider, facts.Resources, facts.Attributes, facts.Versions)
	for _, d := range facts.Diagnostics {
		text += fmt.Sprint(d.Address, d.Resource, d.Provider, d.Attribute, d.Codes)
	}
	for _, change := range facts.Changes {
		text += fmt.Sprint(change.Address, change.Resource, change.Attributes)
	}
	return text
}

func TestKeysAndValuesAreNeverIdentifiers(t *testing.T) {
	part := rapid.SampledFrom([]string{"hush", "hush_hush", "acme_hush.hush", ".hush", " ", "]", `"].hush`, "[", `\`, ": was ", " = ",
		"the plan for ", "new value for ", "set element", " with "})
	rapid.Check(t, func(t *rapid.T) {
		key := strings.Join(rapid.SliceOfN(part, 1, 6).Draw(t, "key"), "")
		body := strings.ReplaceAll(rapid.SampledFrom(keyedTexts).Draw(t, "text"), "KEY", strconv.Quote(key))
		facts := evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Body: body})
		if got := repeatable(facts); strings.Contains(got, "hush") || !strings.Contains(got, "[acme_gate] [posts") {
			t.Fatalf("got %s from\n%s", got, body)
		}
	})
}

func TestAddressWithAnIDIsLeftOut(t *testing.T) {
	facts := evidence.Extract(evidence.Source{Body: "Error: no\n\n  with acme_gate.g-0a1b2c3d-0000-4000-8000-0123456789ab,"})
	if d := facts.Diagnostics[0]; d.Address != "" || d.Resource != "acme_gate" {
		t.Errorf("got address %q and resource %q", d.Address, d.Resource)
	}
}

func TestCredentialInAReplyIsNamedNotQuoted(t *testing.T) {
	token := "gh" + "p_" + strings.Repeat("Zq8Xw3Lk5Vn7", 3)
	facts := evidence.Extract(evidence.Source{Body: "It fails.", Replies: []string{"token = " + strconv.Quote(token)}})
	if fmt.Sprint(facts.Credentials) != "[GitHub token]" {
		t.Errorf("got %q", facts.Credentials)
	}
}

func TestNamesInAnErrorAreNeverIdentifiers(t *testing.T) {
	for _, body := range []string{
		"Error: googleapi: Error 409: Already Exists: Table hush_sales.orders, duplicate",
		"Error: user hush_smith.jr@example.com already exists: status code: 409",
		"Error: creating gate: HushGate: EntityAlreadyExists: it is there",
		"Error: unexpected status 400 with error: Hush2pass is too short",
		"Error: googleapi: Error 400: Invalid users: ann, hushUser is not allowed, invalid",
		"Error: creating gate: HushGate: it is there, status code: 400",
		`Error: creating identity provider "hush-corp": status code: 400`,
		`Error: expected "hush_a" to be a valid UUID`,
		"Error: setting hush_a: status code: 400",
		"Error: flattening hush_a: status code: 400",
		`Error: "hush_a" must be shorter`,
		"Error: Unsupported attribute\n\nThis object does not have an attribute named \"hush_a\".",
		"Error: creating gate: `hush` is not a valid password",
		"Error: \"hush_one\" must be shorter\n\n  with acme_gate.a,\n  on main.tf line 3:\n   3:   name = \"hush_one\"",
		"When applying changes to acme_gate.a, provider \"acme\" produced an unexpected new value: .manifest.data.hush: was null, but now cty.True.",
	} {
		for _, repo := range []string{"acme/terraform-provider-acme", ""} {
			if got := repeatable(evidence.Extract(evidence.Source{Repo: repo, Body: body})); strings.Contains(strings.ToLower(got), "hush") {
				t.Errorf("got %s from\n%s", got, body)
			}
		}
	}
}

func TestCredentialIsFoundWhereTerraformPrintsIt(t *testing.T) {
	secret := strconv.Quote("Zq8Xw3Lk5Vn7" + "Rt2Yb6Mc9Hd4")
	for _, body := range []string{
		`~ client_secret = "old" -> ` + secret,
		".client_secret: was cty.StringVal(" + secret + "), but now null",
		"```\n\x1b[33m~\x1b[0m client_secret\x1b[0m = \x1b[0m" + secret + "\n```",
	} {
		if got := evidence.Extract(evidence.Source{Body: body}).Credentials; fmt.Sprint(got) != "[client secret]" {
			t.Errorf("got %q from %q", got, body)
		}
	}
}

func TestAttributesEndWhereAUsersWordsMayBegin(t *testing.T) {
	const (
		result = "When applying changes to acme_gate.a, provider \"acme\" produced an unexpected new value: "
		plan   = "# acme_gate.a will be updated in-place\n~ resource \"acme_gate\" \"a\" {\n"
		tagged = "resource \"acme_gate\" \"a\" {\ntags = {\nhush = a\n}\n}\n\n"
		with   = "\n\n  with acme_gate.a,\n"
	)
	for body, want := range map[string]string{
		result + ".body.hush: was null, but now cty.True.":                                              "[body]",
		result + ".helm_values.hush: was null, but now cty.True.":                                       "[helm_values]",
		result + ".extras.hushKey: was null, but now cty.True.":                                         "[extras]",
		plan + "~ extras = {\n~ hush = \"a\" -> \"A\"\n\"a.b\" = 1\n}\n}":                               "[extras]",
		plan + "~ extras = {\nsomeKey = 1\n~ hush = \"a\" -> \"A\"\n}\n}":                               "[extras]",
		plan + "~ latch = {\n~ side = \"a\" -> \"A\"\n}\n}":                                             "[latch.side]",
		tagged + "```\n~ hush = \"a\" -> \"A\"\n```":                                                    "[]",
		tagged + "Error: Invalid reference" + with + "  on a.tf line 3:\n   3:   hush = a":              "[]",
		"Error: acme_gate.a: import acme_gate.a (id: 1): refused":                                       "[]",
		result + ".env[0].value: was null, but now cty.True.":                                           "[env.value]",
		result + `.posts["a new value for .hush b"]: was null, but now cty.True.`:                       "[posts]",
		plan + "~ secrets = {\n~ hush = \"a\" -> \"A\"\n}\n}":                                           "[secrets]",
		plan + "~ env {\n~ value = \"a\" -> \"A\"\n}\n}":                                                "[env.value]",
		`Error: expected "hush" to be a valid UUID` + with:                                              "[]",
		`Error: expected "owner_id" to be a valid UUID, got x` + with:                                   "[owner_id]",
		`Error: expected "hush_a" to be a UUID` + with + "  on a.tf line 3:\n   3:   owner = var.owner": "[owner]",
		"Error: setting hush: status code: 400" + with:                                                  "[]",
		"Error: setting hush_a: refused" + with + "\n```\nname = \"hush_a\"\n```":                       "[]",
		"Error: setting latch: bad type" + with + "\n```\nlatch = true\n```":                            "[latch]",
	} {
		facts := evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Body: body})
		if got := fmt.Sprint(facts.Attributes); got != want || strings.Contains(repeatable(facts), "hush") {
			t.Errorf("got %s, want %s, from\n%s", got, want, body)
		}
	}
}

func TestAKeyDoesNotNameTheProblem(t *testing.T) {
	facts := evidence.Extract(evidence.Source{Body: `When applying changes to acme_gate.a, provider "acme" produced an unexpected ` +
		`new value: .tags: new element "set element" has appeared.`})
	if got := facts.Diagnostics[0].Problem; got != evidence.ElementAppeared {
		t.Errorf("got %q", got)
	}
}

func TestAnAssignedValueIsNoAttributeInAnyWording(t *testing.T) {
	for _, message := range []string{
		"expected `hush_db` to be a valid ARN", `expected "hush_db" to be a valid ARN, got 1 segment`, "expected hush_db to be an ARN, got: 1",
		"setting `hush_db`: refused", "`hush_db` must be shorter", "invalid value for hush_db (too long)", "Attribute hush_db value must be an ARN",
	} {
		for argument, want := range map[string]string{
			`target = "hush_db"`: "", `target="hush_db"`: "", `target = "hush_db.orders"`: "", "targets = [\n\"a\",\n\"hush_db\",\n]": "",
			"target = \"hush_db\"\nhush_db = 1": "hush_db",
		} {
			body := "```hcl\nresource \"acme_gate\" \"a\" {\n" + argument + "\n}\n```\n```\nError: " + message + "\n\n  with acme_gate.a,\n```"
			facts := evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Body: body})
			if got := facts.Diagnostics[0].Attribute; got != want || want == "" && strings.Contains(repeatable(facts), "hush") {
				t.Errorf("got %s, want the attribute %q, from\n%s", repeatable(facts), want, body)
			}
		}
	}
}
