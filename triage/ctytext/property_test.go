package ctytext

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// A fixed seed keeps runs alike; -rapid.seed on the command line replaces it.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var anyText = rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
	`"), but now cty.StringVal("`, `})`, `\`, "a\nb", "Error: x", "é日🔒│",
}))

func drawType(t *rapid.T, depth int) cty.Type {
	kind := rapid.IntRange(0, min(7, 2+5*depth)).Draw(t, "kind")
	if kind < 3 {
		return []cty.Type{cty.String, cty.Number, cty.Bool}[kind]
	}
	switch kind {
	case 3:
		return cty.List(drawType(t, depth-1))
	case 4:
		return cty.Set(drawType(t, depth-1))
	case 5:
		return cty.Map(drawType(t, depth-1))
	}
	members := map[string]cty.Type{}
	var elements []cty.Type
	for range rapid.IntRange(0, 3).Draw(t, "members") {
		elements = append(elements, drawType(t, depth-1))
		members[cty.NormalizeString(anyText.Draw(t, "name"))] = elements[len(elements)-1]
	}
	if kind == 6 {
		return cty.Tuple(elements)
	}
	return cty.Object(members)
}

func drawValue(t *rapid.T, ty cty.Type) cty.Value {
	switch rapid.IntRange(0, 11).Draw(t, "form") {
	case 8:
		return cty.NullVal(ty)
	case 9:
		return cty.UnknownVal(ty)
	case 10:
		return drawRefined(t, ty)
	case 11:
		return drawKnown(t, ty).Mark("sensitive")
	}
	return drawKnown(t, ty)
}

func drawRefined(t *rapid.T, ty cty.Type) cty.Value {
	builder := cty.UnknownVal(ty).Refine().NotNull()
	switch {
	case ty == cty.String:
		builder = builder.StringPrefixFull(anyText.Draw(t, "prefix"))
	case ty == cty.Number:
		builder = builder.NumberRangeLowerBound(cty.Zero, true).NumberRangeUpperBound(cty.NumberIntVal(9), false)
	case ty.IsCollectionType():
		builder = builder.CollectionLengthLowerBound(1).CollectionLengthUpperBound(3)
	}
	return builder.NewValue()
}

func drawKnown(t *rapid.T, ty cty.Type) cty.Value {
	members := map[string]cty.Value{}
	var elements []cty.Value
	switch {
	case ty == cty.String:
		return cty.StringVal(anyText.Draw(t, "string"))
	case ty == cty.Bool:
		return cty.BoolVal(rapid.Bool().Draw(t, "bool"))
	case ty == cty.Number:
		whole := cty.NumberIntVal(rapid.Int64().Draw(t, "whole"))
		return whole.Divide(cty.MustParseNumberVal(rapid.SampledFrom([]string{"1", "4", "10", "3"}).Draw(t, "divisor")))
	case ty.IsObjectType():
		for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			members[name] = drawValue(t, ty.AttributeType(name))
		}
		return cty.ObjectVal(members)
	case ty.IsTupleType():
		for _, element := range ty.TupleElementTypes() {
			elements = append(elements, drawValue(t, element))
		}
		return cty.TupleVal(elements)
	}
	for range rapid.IntRange(0, 3).Draw(t, "length") {
		elements = append(elements, drawValue(t, ty.ElementType()))
		members[cty.NormalizeString(anyText.Draw(t, "key"))] = elements[len(elements)-1]
	}
	switch empty := len(elements) == 0; {
	case ty.IsListType() && empty:
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsListType():
		return cty.ListVal(elements)
	case ty.IsSetType() && empty:
		return cty.SetValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetVal(elements)
	case empty:
		return cty.MapValEmpty(ty.ElementType())
	}
	return cty.MapVal(members)
}

func TestAnyValueSurvivesPrintingAndParsing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := drawValue(t, drawType(t, 3))
		printed := value.GoString()
		found := Find(fmt.Sprintf(".x: was %s, but now %s. This is a bug", printed, printed))
		if len(found) != 2 {
			t.Fatalf("%s twice gives %d values", printed, len(found))
		}
		for _, got := range found {
			if !got.Complete || got.Text != printed || !got.Value.RawEquals(value) {
				t.Fatalf("%s\ncame back as\n%#v", printed, got)
			}
		}
		if differences := Compare(found[0].Value, found[1].Value); differences != nil {
			t.Fatalf("%s differs from itself: %v", printed, differences)
		}
	})
}

func TestACutValueIsIncomplete(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		printed := cty.TupleVal([]cty.Value{drawValue(t, drawType(t, 3))}).GoString()
		cut := printed[:rapid.IntRange(len("cty.TupleVal("), len(printed)-1).Draw(t, "length")]
		if found := Find(cut); len(found) == 0 || found[0].Complete {
			t.Fatalf("Find(%s) = %#v", cut, found)
		}
	})
}

func FuzzFind(f *testing.F) {
	f.Add(`was cty.SetVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"a":cty.NullVal(cty.Map(cty.Bool))})}), but now cty.True`)
	f.Add(`cty.UnknownVal(cty.Number).Refine().NumberLowerBound(cty.NumberIntVal(1), true).NewValue().Mark(marks.deprecation<x>)`)
	f.Add(`cty.MapVal(map[string]cty.Value{"k":cty.StringVal("a\n"), ...}) cty.MustParseNumberVal("0.1") cty.Path{}`)
	f.Add(`cty.ListValEmpty(cty.ObjectWithOptionalAttrs(map[string]cty.Type{"a":cty.Tuple([]cty.Type{cty.String})}, []string{"a"}))`)
	f.Fuzz(func(t *testing.T, text string) {
		var previous Value
		for _, value := range Find(text) {
			if value.Start < previous.End || value.End <= value.Start || strings.Contains(value.Text, "\n") {
				t.Fatalf("%#v follows %#v", value, previous)
			}
			Compare(previous.Value, value.Value)
			FindBlanks(value.Value)
			previous = value
		}
	})
}

func nestedSets(depth int) string {
	if depth == 0 {
		return "cty.UnknownVal(cty.Bool)"
	}
	return "cty.SetVal([]cty.Value{" + strings.Repeat(nestedSets(depth-1)+", ", 6) + "})"
}

func BenchmarkFind(b *testing.B) {
	const element = `cty.ObjectVal(map[string]cty.Value{"id":cty.UnknownVal(cty.String), "name":cty.StringVal("a")}), `
	for _, shape := range []struct{ name, head, repeated string }{
		{"sentences", "", "was " + element},
		{"set", "cty.SetVal([]cty.Value{", element},
		{"nested-sets", "", nestedSets(4)},
		{"unclosed", "", "cty.SetVal([]cty.Value{"},
		{"strings", "", `cty.StringVal("a `},
	} {
		for _, size := range []int{64 << 10, 640 << 10} {
			text := shape.head + strings.Repeat(shape.repeated, size/len(shape.repeated))
			b.Run(fmt.Sprintf("%s/%dKB", shape.name, size>>10), func(b *testing.B) {
				for b.Loop() {
					Find(text)
				}
			})
		}
	}
}
