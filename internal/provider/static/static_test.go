package static_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/provider/static"
	"github.com/tftriage/tftriage/internal/source"
)

// oneFile is a program that follows no import.
type oneFile struct{ *source.File }

func (f oneFile) Find(_, _, name string) (source.Declaration, bool) {
	for i, d := range f.Decls {
		if slices.Contains(d.Names, name) {
			return source.Declaration{Decl: d, Position: source.Position{File: "p.go", Line: f.Lines[i]}, Imports: f.Imports}, true
		}
	}
	return source.Declaration{}, false
}

func (oneFile) Follow(string, string) (string, bool) { return "", false }

func (oneFile) Err() error { return nil }

const header = "package p\n\nimport (\n\t\"fmt\"\n\t\"maps\"\n\t\"os\"\n\t\"slices\"\n\t\"strings\"\n\t\"example.com/other\"\n)\n\n"

// result returns what a function with this body gives, beside some declarations. Its argument, u, is unknown.
func result(body, declarations string) (static.Value, *static.Evaluator) {
	code := oneFile{source.Split([]byte(header+"func f(u T) R {\n"+body+"\n}\n"+declarations), source.NewDecl)}
	eval := static.New(code)
	decl, _ := code.Find("", "", "f")
	if f, ok := eval.Declared(decl, "f").(*static.Func); ok {
		return eval.Call(f), eval
	}
	return static.Unknown, eval
}

// show writes a value, with "…" for an open collection and "?" for what is not known.
func show(v static.Value, levels int) string {
	var parts []string
	if levels == 0 {
		return ""
	}
	switch v := static.Force(v).(type) {
	case static.Zero:
		return "nil"
	case static.String, static.Bool, static.Number:
		return fmt.Sprint(v)
	case *static.List:
		for _, item := range v.Items() {
			parts = append(parts, show(item, levels-1))
		}
		if v.Open {
			parts = append(parts, "…")
		}
	case *static.Map:
		for _, key := range v.Keys() {
			parts = append(parts, key+":"+show(v.Get(key), levels-1))
		}
		if v.Open {
			parts = append(parts, "…")
		}
	default:
		return "?"
	}
	return "[" + strings.Join(parts, " ") + "]"
}

const start = "m := map[string]int{\"a\": 1}\n"

var programs = []struct{ name, body, declarations, want string }{
	{"constants", `return []any{name + "_id", string(Blue), second, 2*3 - 1}`,
		"const name = `zone`\ntype Colour string\nconst (\n\tBlue Colour = \"blue\"\n)\nconst (\n\tfirst = iota\n\tsecond\n)\n", "[zone_id blue 1 5]"},
	{"a flag that the environment leaves off", start + "if !next() {\nm[\"old\"] = 2\n} else {\nm[\"new\"] = 3\n}\nreturn m",
		"func next() bool {\n\treturn strings.EqualFold(os.Getenv(\"NEXT\"), \"true\")\n}\n", "[a:1 old:2]"},
	{"merging in a loop", `return merge(map[string]int{"a": 1}, map[string]int{"b": 2, "a": 3})`,
		"func merge(all ...map[string]int) map[string]int {\n\tm := make(map[string]int)\n\tfor _, one := range all {\n\t\tfor k, v := range one {\n\t\t\tm[k] = v\n\t\t}\n\t}\n\treturn m\n}\n", "[a:3 b:2]"},
	{"a helper that changes its argument", start + "add(m, \"b\")\ndelete(m, \"a\")\nreturn m",
		"func add(m map[string]int, k string) {\n\tif _, ok := m[k]; ok {\n\t\tpanic(k)\n\t}\n\tm[fmt.Sprintf(\"%s_%d\", k, 2)] = 2\n}\n", "[b_2:2]"},
	{"the standard collections", start + "c := maps.Clone(m)\nmaps.Copy(c, map[string]int{\"b\": 2})\nreturn []any{m, c, slices.Concat([]int{1}, []int{2}), slices.Contains([]int{1}, 2)}", "", "[[a:1] [a:1 b:2] [1 2] false]"},
	{"options and embedded methods", "s := &outer{}\nfor _, o := range []func(*outer){func(s *outer) { s.size = 3 }} {\no(s)\n}\nreturn []any{s.size, s.name(), s.unset}",
		"type outer struct {\n\tinner\n\tsize, unset int\n}\ntype inner struct{}\nfunc (inner) name() string { return \"in\" }\n", "[3 in nil]"},
	{"a copy of a struct", "a := &other.S{N: 1}\nb := *a\nb.N = 2\nc := a\nc.N += 4\nreturn []int{a.N, b.N}", "", "[5 2]"},
	{"a switch and a counted loop", "\tvar out []string\nfor i := 0; i < 3; i++ {\nswitch i {\ncase 0:\ncontinue\ncase 1:\nout = append(out, \"one\"[1:])\ndefault:\nout = append(out, \"more\")\n}\n}\nreturn out", "", "[ne more]"},
	{"a deferred call sees the value of its time", "n := \"a\"\nv := same(n)\nn = \"b\"\nreturn v + n", "func same(s string) string { return s }\n", "ab"},
	{"an error's path hides nothing", start + "if err := other.Check(u); err != nil {\nreturn nil\n}\nreturn m", "", "[a:1]"},

	{"an undecided branch", start + "if u {\nm[\"b\"] = 2\n}\nreturn m", "", "[a:1 b:2 …]"},
	{"an undecided deletion", start + "if u {\ndelete(m, \"a\")\n}\nreturn m", "", "[a:1 …]"},
	{"an undecided result", "if u {\nreturn map[string]int{\"a\": 1}\n}\nreturn map[string]int{\"b\": 2}", "", "[a:1 b:2 …]"},
	{"an undecided constant", "n := 1\nif u {\nn = 2\n}\nreturn n", "", "?"},
	{"an unknown key", start + "m[other.Key] = 2\nreturn m", "", "[a:1 …]"},
	{"a loop over the unknown", start + "for k, v := range other.More() {\nm[k] = v\n}\nreturn m", "", "[a:1 …]"},
	{"a map that foreign code may change", start + "other.Extend(m)\nreturn m", "", "[a:1 …]"},
	{"a list with unknown members", "return append([]int{1}, other.More...)", "", "[1 …]"},
	{"a variable that init may fill", "return table", "var table map[string]int\n", "?"},
	{"a definition of itself", "return a", "var a = b\nvar b = a\n", "?"},
	{"recursion over the unknown", "return walk(u)", "func walk(t T) int {\n\tif t.More() {\n\t\twalk(t.Left)\n\t\twalk(t.Right)\n\t}\n\treturn 1\n}\n", "1"},
	{"a neighbour that does not parse", "return []int{good(), bad()}", "func bad() int { return ( }\nfunc good() int { return 1 }\n", "[1 ?]"},
}

func TestEvaluate(t *testing.T) {
	for _, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			value, eval := result(p.body, p.declarations)
			if got := show(value, 5); got != p.want || eval.Exhausted() {
				t.Errorf("got %s, want %s; exhausted: %t", got, p.want, eval.Exhausted())
			}
		})
	}
}

// large makes a long string s, a long list l and a large map m.
const large = "s, l, m := \"x\", make([]string, 60000), map[int]any{}\n" +
	"for i := 0; i < 15; i++ {\ns += s\n}\nfor i := 0; i < 5000; i++ {\nm[i] = i\n}\n"

func TestCostlyCodeTakesBoundedMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the evaluator to its limit")
	}
	for name, body := range map[string]string{
		"copies of a string":  "for i := 0; true; i++ {\nm[i] = s + \"x\"\n}",
		"a join of strings":   "for i := range l {\nl[i] = s\n}\nfor true {\nstrings.Join(l, \"\")\n}",
		"merged maps":         "c := m\nfor true {\nif u {\nc = map[int]any{}\n}\n}",
		"results in results":  "pair := func(x any) (any, any) { return x, x }\nx := pair(1)\nfor i := 0; i < 90; i++ {\nx = pair(x)\n}\nif u {\nx = pair(x)\n}",
		"deep expressions":    "\tvar g func() int\ng = func() int { return " + strings.Repeat("-(", 2000) + "g()" + strings.Repeat(")", 2000) + " }\ng()",
		"a function of a lot": "g := func(" + strings.Repeat("_ int, ", 20000) + ") {}\nfor true {\ng()\n}",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, eval := result(large+body+"\nreturn 1", "")
		runtime.ReadMemStats(&after)
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; !eval.Exhausted() || allocated > 300 {
			t.Errorf("%s: allocated %d MB; exhausted: %t", name, allocated, eval.Exhausted())
		}
	}
}

func TestEndlessCodeRunsOutOfSteps(t *testing.T) {
	for _, body := range []string{
		"for true {\n}\nreturn 1",
		"f(1)\nf(2)\nreturn 1",
		"l := []int{1}\nfor true {\nl = append(l, l...)\n}\nreturn l",
		"s := \"x\"\nfor true {\ns += s\n}\nreturn s",
	} {
		if _, eval := result(body, ""); !eval.Exhausted() {
			t.Errorf("%q ended within the steps", body)
		}
	}
}

// TestClosedMapsAreExact runs random edits beside a real map, for each value of the unknown condition.
func TestClosedMapsAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		body, outcomes := "m := map[string]bool{}\n", [2]map[string]bool{{}, {}}
		for range random.IntN(8) {
			key, condition, deletes := string(rune('a'+random.IntN(3))), random.IntN(7), random.IntN(3) == 0
			edit := map[bool]string{true: "delete(m, %q)", false: "m[%q] = true"}[deletes]
			body += fmt.Sprintf("if %s {\n"+edit+"\n}\n", []string{"u", "!u", "false", "u && false", "true", "u || true", "1 < 2"}[condition], key)
			for u, outcome := range outcomes {
				if condition >= 4 || condition == 1-u {
					outcome[key] = !deletes
				}
			}
		}
		value, _ := result(body+"return m", "")
		read := value.(*static.Map)
		for _, outcome := range outcomes {
			for _, key := range []string{"a", "b", "c"} {
				if has := slices.Contains(read.Keys(), key); outcome[key] && !has || has && !outcome[key] && !read.Open {
					t.Fatalf("read %s from\n%s", show(read, 2), body)
				}
			}
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, p := range programs {
		f.Add(p.body, p.declarations)
	}
	f.Fuzz(func(_ *testing.T, body, declarations string) {
		value, _ := result(body, declarations)
		show(value, 3) // nothing may panic or hang
	})
}
