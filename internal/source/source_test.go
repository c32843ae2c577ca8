package source

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const sample = `package dns

import (
	"fmt"
	dnshelp "example.com/acme/helpers"
)

const (
	low  = 1
	high = 2
)

// @SDKResource("acme_record", name="Record")
func (r *Record) Read(d *Data) error {
	if d.HasChange("ttl_policy") {
		resend(d) // why
	} else {
		skip("not.aCall")
	}
	// ttl_policy is only a comment here
	d.Set("name", dnshelp.Flatten(r.TTLPolicyOverride.Value))
	return fmt.Errorf("no ttl_policy_id")
}
`

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSplit(t *testing.T) {
	file := Split([]byte(sample), NewDecl)
	equal(t, map[string]string{"fmt": "fmt", "dnshelp": "example.com/acme/helpers"}, file.Imports)
	equal(t, []string{"low", "high", "Record.Read"}, Names([]byte(sample)))
	uses := " " + strings.Join(file.Find("Record.Read").Uses(), " ") + " "
	for name, want := range map[string]bool{"dnshelp.Flatten": true, "resend": true, "why": false, "not.aCall": false, "Value": false} {
		if strings.Contains(uses, " "+name+" ") != want {
			t.Errorf("%s in %q: want %v", name, uses, want)
		}
	}
}

func TestExcerptTakesWholeBlocks(t *testing.T) {
	equal(t, []string{
		`if d.HasChange("ttl_policy") {`, `resend(d)`, `} else {`, `skip("not.aCall")`, `}`,
		`d.Set("name", dnshelp.Flatten(r.TTLPolicyOverride.Value))`,
	}, MentionOf("rule.ttl_policy").Excerpt(Split([]byte(sample), NewDecl).Find("Record.Read")))
}

func TestMention(t *testing.T) {
	for _, test := range []struct {
		attribute, line string
		want            bool
	}{
		{"subnet_id", `d.Get("nic.0.subnet_id")`, true},
		{"subnet_id", `flattenSubnetIDs(x)`, true},
		{"subnet_id", `subnetId := 1`, true},
		{"subnet_id", `d.Get("other_subnet_id")`, false},
		{"subnet_id", `SubnetIdentity`, false},
		{"name", `names.AttrName: {`, true},
		{"name", `names.AttrNamePrefix: {`, false},
		{"name", `id.Name`, false},
	} {
		if got := MentionOf(test.attribute).In(test.line); got != test.want {
			t.Errorf("%s in %s: %v", test.attribute, test.line, got)
		}
	}
}

func TestSubtractIgnoresOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(rapid.SampledFrom([]string{"a", "b", "}"}))
		kept, added := lines.Draw(t, "kept"), lines.Draw(t, "added")
		d := Subtract(kept, rapid.Permutation(append(added, kept...)).Draw(t, "after"))
		if len(d.Removed) > 0 || Subtract(added, d.Added).Size() > 0 {
			t.Fatalf("%+v", d)
		}
	})
}

func FuzzSplit(f *testing.F) {
	f.Add(sample, "ttl_policy")
	f.Fuzz(func(t *testing.T, content, attribute string) {
		var rejoined strings.Builder
		for _, d := range Split([]byte(content), NewDecl).Decls {
			rejoined.WriteString(d.Text)
			_, _, _ = d.Uses(), d.Digest(), MentionOf(attribute).Excerpt(d)
		}
		if !strings.HasSuffix(content, rejoined.String()) {
			t.Error("the declarations are not the file's text")
		}
		_ = Names([]byte(content))
	})
}
