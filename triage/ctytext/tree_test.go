package ctytext

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTree(t *testing.T) {
	value := findOne(t, `cty.ObjectVal(map[string]cty.Value{"id":cty.UnknownVal(cty.String), `+
		`"note":cty.StringVal("\x1b[2J\u202e"), "ports":cty.SetVal([]cty.Value{cty.NumberIntVal(1e+06)}), `+
		`"tags":cty.MapVal(map[string]cty.Value{"Cost\aCentre":cty.NullVal(cty.Bool)}), `+
		`"zones":cty.ListValEmpty(cty.String), ...`)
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
	if diff := cmp.Diff(want, Tree(value)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
