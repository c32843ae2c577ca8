package ctytext

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"
)

type attributes = map[string]cty.Value

func list(elements ...cty.Value) cty.Value { return cty.ListVal(elements) }

func TestCompareStrings(t *testing.T) {
	for _, test := range []struct {
		before, after string
		want          Change
	}{
		{"a", "a", ""},
		{"AUTO", "Auto", LetterCase},
		{"A  B", "a b", LetterCase},
		{"key\n", "key", WhiteSpace},
		{`{"a":1,"b":[2,3]}`, "{\n \"b\": [3, 2], \"a\": 1.0}", EquivalentJSON},
		{`{"a":1,"b":2}`, `{"a":2,"b":1}`, Different},
		{"8", "8.0", NumberFormat},
		{"1.1", "1.10", Different},
		{"2024-03-01T10:00:00Z", "2024-03-01T11:00:00.000+01:00", TimeFormat},
		{"2024-03-01T10:00:00Z", "2024-03-01T10:00:07Z", Different},
		{"2024-03-01T10:00:00.123456Z", "2024-03-01T10:00:00.123Z", TimeFormat},
		{"2024-03-01T10:00:00.1Z", "2024-03-01T10:00:00.3Z", Different},
		{"PT1H", "PT60M", TimeFormat},
		{"read,write", "write,read", Order},
		{"", "a", Different},
	} {
		if got := CompareStrings(test.before, test.after); got != test.want {
			t.Errorf("CompareStrings(%q, %q) = %q, want %q", test.before, test.after, got, test.want)
		}
	}
}

func TestCompare(t *testing.T) {
	str := cty.StringVal
	rule := func(mode cty.Value) cty.Value { return cty.ObjectVal(attributes{"mode": mode}) }
	for name, test := range map[string]struct {
		before, after cty.Value
		want          []Difference
	}{
		"equal":      {list(str("a"), str("b")), list(str("a"), str("b")), nil},
		"unreadable": {cty.NilVal, str("a"), nil},
		"marked":     {str("a").Mark("m"), str("A"), []Difference{{"", LetterCase}}},
		"null":       {cty.NullVal(cty.List(cty.String)), cty.ListValEmpty(cty.String), []Difference{{"", NullVsEmpty}}},
		"default":    {rule(cty.NullVal(cty.String)), rule(str("auto")), []Difference{{"mode", ServerDefault}}},
		"unknown":    {rule(cty.UnknownVal(cty.String)), rule(str("auto")), []Difference{{"mode", UnknownAtPlan}}},
		"order":      {list(str("a"), str("b")), list(str("b"), str("a")), []Difference{{"", Order}}},
		"dropped":    {list(str("a"), str("b")), list(str("b")), []Difference{{"", Different}}},
		"float32":    {cty.MustParseNumberVal("0.1"), cty.NumberFloatVal(float64(float32(0.1))), []Difference{{"", NumberFormat}}},
		"large":      {cty.NumberIntVal(1 << 40), cty.NumberIntVal(1<<40 + 1), []Difference{{"", Different}}},
		"set element": {
			cty.SetVal([]cty.Value{rule(str("keep")), rule(str("FAST"))}),
			cty.SetVal([]cty.Value{rule(str("keep")), rule(str("fast"))}),
			[]Difference{{"mode", LetterCase}},
		},
		"no map keys": {
			cty.ObjectVal(attributes{"rules": cty.MapVal(attributes{"private_name": rule(str("a"))})}),
			cty.ObjectVal(attributes{"rules": cty.MapVal(attributes{"private_name": rule(str("b"))})}),
			[]Difference{{"rules.mode", Different}},
		},
		"spaces lost at a wrap": {
			cty.ObjectVal(attributes{"note": str("a    b"), "size": cty.NumberIntVal(1)}),
			cty.ObjectVal(attributes{"note": str("a b"), "size": cty.NumberIntVal(2)}),
			[]Difference{{"size", Different}},
		},
		"nothing but spaces": {str("a    b"), str("a b"), []Difference{{"", WhiteSpace}}},
	} {
		if diff := cmp.Diff(test.want, Compare(test.before, test.after)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFindBlanks(t *testing.T) {
	port := cty.ObjectVal(attributes{"id": cty.UnknownVal(cty.String)})
	got := FindBlanks(cty.ObjectVal(attributes{
		"name":  cty.StringVal("a"),
		"note":  cty.StringVal(""),
		"ports": list(port, port),
		"tags":  cty.MapVal(attributes{"private_name": cty.NullVal(cty.String)}),
		"zones": cty.SetValEmpty(cty.String),
	}))
	want := Blanks{Unknown: []string{"ports.id"}, Null: []string{"tags"}, Empty: []string{"note", "zones"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
