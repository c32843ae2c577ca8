package evidence_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/triage/evidence"
)

// report returns an issue of about the given size, with a form, configuration, errors and prose.
func report(size int) evidence.Source {
	var body strings.Builder
	body.WriteString("### Terraform Version\n\n1.9.8\n\n### Acme Provider Version\n\n2.4.0\n\n### Affected Resource(s)\n\nacme_gateway\n\n")
	for i := 0; body.Len() < size-1000; i++ {
		fmt.Fprintf(&body, "### Configuration\n\n```hcl\nresource \"acme_gateway\" \"edge%d\" {\n  name = \"edge\"\n  zone = var.zone\n\n"+
			"  route {\n    target = acme_host.web.id\n    hops   = [1, 2]\n  }\n}\n```\n\n", i)
		fmt.Fprintf(&body, "### Output\n\n```\n╷\n│ %s\n╵\n```\n\n", strings.Join(wrap(cleanErrors[i%len(cleanErrors)], 76), "\n│ "))
		body.WriteString("This worked in 2.3.1, but every apply fails since we moved on. I tried without `route` and with another zone, and " +
			"looked at the gateway in the console, where all seems to be in order. A second apply gets past it.\n\n")
	}
	return evidence.Source{Repo: "acme/terraform-provider-acme", Title: "acme_gateway fails on the first apply", Body: body.String()}
}

func benchmarkExtract(b *testing.B, source evidence.Source) {
	b.SetBytes(int64(len(source.Body)))
	b.ReportAllocs()
	for b.Loop() {
		evidence.Extract(source)
	}
}

func BenchmarkExtract(b *testing.B) {
	b.Run("3KB", func(b *testing.B) { benchmarkExtract(b, report(3500)) })
	b.Run("64KB", func(b *testing.B) { benchmarkExtract(b, report(64<<10)) })
}

// awkwardTexts repeat whatever could make a reader look far ahead, or recurse.
var awkwardTexts = []struct{ name, start, repeated string }{
	{"one-line", "Error: ", "with acme_zone.a[ 1.2.3 so_on "},
	{"one-word", "", "a_b."},
	{"unclosed-values", "Error: x: was ", "cty.ListVal([]cty.Value{"},
	{"unclosed-keys", "Error: ", `acme_zone.a["`},
	{"diagnostics", "", "╷\n│ " + strings.ReplaceAll(cleanErrors[0], "\n", "\n│ ") + "\n╵\n"},
	{"diagnostics-on-one-line", "", strings.ReplaceAll(cleanErrors[2], "\n", " ") + " "},
	{"short-errors", "", "Error: a\n"},
	{"short-lines", "", "a\n"},
	{"nested-quotes", "", "> "},
	{"nested-lists", "", "- "},
	{"links", "", "[a](http"},
	{"tags", "", "<a <!-- "},
	{"fences", "", "```\n"},
	{"bars", "", "│ "},
	{"prefixes", "", "step 1 │ x\n"},
	{"timestamps", "", "06:07:08 "},
	{"nested-blocks", "resource \"acme_zone\" \"a\" {\n", "b {\n"},
	{"nested-expression", "resource \"acme_zone\" \"a\" {\nb = ", `["${(`},
	{"blocks", "", "resource \"acme_zone\" \"a\" {\n"},
	{"nested-diff", "~ resource \"acme_zone\" \"a\" {\n", "~ b {\n"},
	{"diff-fragments", "```\n", "~ b = 1 -> 2\n}\n"},
	{"legacy-diff", "", "a.1.b: \"\" => \"c\"\n"},
	{"panics", "", "panic: a\n"},
	{"versions", "", "1.2.3 works, "},
	{"constraints", "", "provider >= 1.2, 3.x "},
	{"quotations", "", "fails with `a b c` or 'a b \"c\n"},
	{"inline-changes", "", "so ~ b = 1 -> 2 and "},
	{"set-elements", "~ resource \"acme_zone\" \"a\" {\n", "- b {\n- c = 1 -> null\n}\n+ b {\n+ c = 2\n}\n"},
	{"frames", "panic: a\n", "a.io/terraform-provider-acme/b.readZone(0x1)\n"},
	{"json", "", `{"@message":"a\n","type":"log"}` + "\n"},
}

func awkward(start, repeated string, size int) evidence.Source {
	return evidence.Source{Repo: "acme/terraform-provider-acme", Body: start + strings.Repeat(repeated, size/len(repeated))}
}

// BenchmarkScaling shows linear cost as equal MB/s at both sizes.
func BenchmarkScaling(b *testing.B) {
	for _, text := range awkwardTexts {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%dKB", text.name, size/1000), func(b *testing.B) {
				benchmarkExtract(b, awkward(text.start, text.repeated, size))
			})
		}
	}
}

func TestAwkwardTextsAreRead(t *testing.T) {
	for _, text := range awkwardTexts {
		t.Run(text.name, func(t *testing.T) {
			checkInvariants(t, evidence.Extract(awkward(text.start, text.repeated, 50_000)))
		})
	}
}

func TestErrorAtTheEndOfAHugeLog(t *testing.T) {
	source := awkward("```\n", "2031-04-05T06:07:08.000Z [TRACE] walking the graph, "+strings.Repeat("and on ", 40)+"\n", 16<<20-1000)
	source.Body += cleanErrors[2]
	if facts := evidence.Extract(source); fmt.Sprint(facts.Resources, facts.Attributes) != "[acme_printer] [duplex]" {
		t.Errorf("got %v and %v", facts.Resources, facts.Attributes)
	}
}
