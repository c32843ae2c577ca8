package terminal

import (
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/triage/ctytext"
)

func TestTree(t *testing.T) {
	value := ctytext.Find(`cty.ObjectVal(map[string]cty.Value{"id":cty.UnknownVal(cty.String), ` +
		`"note":cty.StringVal("\x1b[2J\u202e"), "ports":cty.SetVal([]cty.Value{cty.NumberIntVal(1e+06)}), ` +
		`"tags":cty.MapVal(map[string]cty.Value{"Cost\aCentre":cty.NullVal(cty.Bool)}), ` +
		`"zones":cty.ListValEmpty(cty.String), ...`)[0]
	const want = `{
  id = (known after apply)
  note = "\x1b[2J\u202e"
  ports = [
    1000000
  ]
  tags = {
    "Cost\aCentre" = null
  }
  zones = []
}
# cut off or edited; this is what could be read`
	if diff := cmp.Diff(want, drawTree(value)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func FuzzTree(f *testing.F) {
	f.Add(`cty.MapVal(map[string]cty.Value{"k\a":cty.StringVal("a\n"), ...}) cty.MustParseNumberVal("0.1") cty.Path{}`)
	f.Add(`cty.TupleVal([]cty.Value{cty.UnknownVal(cty.Number), cty.True.Mark(marks.Sensitive)})`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, value := range ctytext.Find(text) {
			if drawn := drawTree(value); strings.ContainsFunc(drawn, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
				t.Fatalf("control character in %q", drawn)
			}
		}
	})
}
