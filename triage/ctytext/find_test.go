package ctytext

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"
)

func TestFindSeparatesValuesFromTheirSentence(t *testing.T) {
	for text, want := range map[string][]string{
		`.name: was cty.StringVal("a"), but now cty.StringVal("A").`:                  {`cty.StringVal("a")`, `cty.StringVal("A")`},
		`was null, but now cty.True. This is a bug`:                                   {`cty.True`},
		`was cty.StringVal("x), but now cty.False"), but now cty.NullVal(cty.String)`: {`cty.StringVal("x), but now cty.False")`, `cty.NullVal(cty.String)`},
		"was cty.StringVal(\"two\n  lines\")":                                         {`cty.StringVal("two lines")`},
		`was cty.StringVal("cut sho, but now cty.StringVal("b")`:                      {`cty.StringVal("cut sho`, `cty.StringVal("b")`},
		`was cty.ListVal([]cty.Value{cty.True, ..., but now cty.False`:                {`cty.ListVal([]cty.Value{cty.True, ...,`, `cty.False`},
		"cty.ListVal([]cty.Value{cty.True,\n\nAnd then cty.False":                     {`cty.ListVal([]cty.Value{cty.True,`, `cty.False`},
		`path cty.Path{cty.IndexStep{Key:cty.NumberIntVal(0)}} and cty.True`:          {`cty.True`},
		`github.com/zclconf/go-cty/cty.ListVal({0xc000, 0x1})`:                        nil,
		`cty.Value.AsString wants a cty.String, not a cty.ListVal or cty.`:            nil,
	} {
		var got []string
		for _, value := range Find(text) {
			got = append(got, value.Text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("Find(%q) (-want +got):\n%s", text, diff)
		}
	}
}

func TestFindReadsRareForms(t *testing.T) {
	for text, want := range map[string]cty.Value{
		`cty.NumberIntVal(1.073741824e+10)`: cty.NumberIntVal(10737418240),
		`cty.NumberFloatVal(-Inf)`:          cty.NegativeInfinity,
		`cty.NullVal(cty.NilType)`:          cty.NullVal(cty.DynamicPseudoType),
		`cty.True.Mark(marks.Sensitive)`:    cty.True.Mark("marks.Sensitive"),
		`cty.True.WithMarks(cty.NewValueMarks("a", marks.deprecation<use b) instead>))`: cty.True.Mark("a").Mark("marks.deprecation"),
		`cty.UnknownValWithNestedMarks(cty.String, cty.NewValueMarks("a").All())`:       cty.UnknownVal(cty.String).Mark("a"),
		`cty.UnknownVal(cty.Bool).Refine().Null().NewValue()`:                           cty.NullVal(cty.Bool),
		`cty.NullVal(cty.Capsule("n", reflect.TypeOf(pkg.T{A:1, B:2})))`:                cty.NullVal(opaque),
	} {
		got := findOne(t, text)
		if !got.Complete || got.Text != text || !got.Value.RawEquals(want) {
			t.Errorf("Find(%s) = %#v", text, got)
		}
	}
	const capsule = `cty.CapsuleVal(cty.Capsule("n", reflect.TypeOf(pkg.T{})), &pkg.T{A:")"})`
	if got := findOne(t, capsule); !got.Complete || !got.Value.Type().IsCapsuleType() {
		t.Errorf("Find(%s) = %#v", capsule, got)
	}
}

func TestDamagedValuesKeepWhatCanBeRead(t *testing.T) {
	const object = `cty.ObjectVal(map[string]cty.Value{`
	both := cty.ObjectVal(map[string]cty.Value{"a": cty.True, "z": cty.False})
	for text, want := range map[string]cty.Value{
		object + `"a":cty.True, "z":cty.False, "b":cty.Stri`:                  both,
		object + `"a":cty.True, ..., "z":cty.False})`:                         both,
		object + `"a":cty.True, [snip] "z":cty.False})`:                       both,
		object + "\n  \"a\":cty.True,\n  ...\n  \"z\":cty.False\n})":          both,
		object + `"a":cty.True, "b":<redacted>, "z":cty.False})`:              both,
		object + `"a":cty.True, "b":"xxx", "z":cty.False})`:                   both,
		object + `"a":cty.True, "b":cty.StringVal(REDACTED), "z":cty.False})`: both,
		object + `"a":cty.True, "b":cty.NumberIntVal(xxx), "z":cty.False})`:   both,
		object + `\"a\":cty.True, \"z\":cty.False})`:                          both,
		object + `“a”:cty.True, “z”:cty.False})`:                              both,
		`cty.StringVal("{"a":"b"}")`:                                          cty.StringVal(`{"a":"b"}`),
		`cty.StringVal("cut sho`:                                              cty.StringVal("cut sho"),
		`cty.ListVal(cty.Value{cty.True})`:                                    cty.ListVal([]cty.Value{cty.True}),
		`cty.SetVal([]cty.Value{cty.True, cty.StringVal("a")})`:               cty.TupleVal([]cty.Value{cty.True, cty.StringVal("a")}),
		`cty.ListVal([]cty.Value{})`:                                          cty.EmptyTupleVal,
		`cty.NullVal(cty.String).RefineNotNull()`:                             cty.NullVal(cty.String),
		`cty.UnknownVal(cty.Bool).Refine().StringPrefixFull("a").NewValue()`:  cty.UnknownVal(cty.Bool),
		`cty.NumberFloatVal(NaN)`:                                             cty.NilVal,
		`cty.NumberIntVal(1e+99999999)`:                                       cty.NilVal,
		`cty.Value{ty: cty.String, v: 7}`:                                     cty.NilVal,
	} {
		got := findOne(t, text)
		if got.Complete || got.Value.GoString() != want.GoString() {
			t.Errorf("Find(%s) = %#v; want incomplete %#v", text, got, want)
		}
	}
}

func nested(depth int) string {
	return strings.Repeat("cty.TupleVal([]cty.Value{", depth-1) + "cty.True" + strings.Repeat("})", depth-1)
}

func TestNestingLimit(t *testing.T) {
	if got := findOne(t, nested(maxDepth)); !got.Complete {
		t.Errorf("at the limit: the value is incomplete")
	}
	for _, text := range []string{nested(maxDepth + 1), nested(50_000), "cty.NullVal(" + strings.Repeat("cty.List(", 50_000)} {
		if got := Find(text); len(got) != 1 || got[0].Complete {
			t.Errorf("Find in %d bytes gives %d values, want one that is incomplete", len(text), len(got))
		}
	}
}

func TestATypeIsNoValue(t *testing.T) {
	for _, text := range []string{"", "cty.String", "cty.List(cty.Bool)"} {
		if got := Find(text); got != nil {
			t.Errorf("Find(%q) = %#v", text, got)
		}
	}
}

func findOne(t *testing.T, text string) Value {
	t.Helper()
	values := Find(text)
	if len(values) != 1 {
		t.Fatalf("Find(%s) gives %d values, want 1", text, len(values))
	}
	return values[0]
}
