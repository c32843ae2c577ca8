package static

import (
	"fmt"
	"go/ast"
	"math"
	"slices"
	"strings"
)

// library knows the built-in and standard functions that schemas are made with. It
// returns nil for any other, and for arguments that it cannot use.
func (e *Evaluator) library(callee *Opaque, args []Value, spread bool) Value {
	if callee.Of != nil || callee.Args != nil || len(args) == 0 {
		return nil
	}
	switch pkg := strings.TrimPrefix(callee.Package, "golang.org/x/exp/"); pkg {
	case "":
		return e.builtin(callee.Name, args, spread)
	case "maps", "slices":
		return e.collections(pkg+"."+callee.Name, args, spread)
	case "sync", "unique":
		if callee.Name == "OnceValue" || callee.Name == "Make" { // they only cache their argument
			return Force(args[0])
		}
	case "os", "fmt", "strings", "strconv":
		return e.text(pkg+"."+callee.Name, (&List{items: args}).Items())
	}
	return nil
}

func (e *Evaluator) builtin(name string, args []Value, spread bool) Value {
	first := Force(args[0])
	switch name {
	case "append":
		rest := Value(&List{items: args[1:]})
		if spread {
			rest = args[len(args)-1]
		}
		return e.concat([]Value{first, rest})
	case "len":
		return length(first)
	case "make":
		t, _ := first.(Type)
		if _, isMap := t.syntax.(*ast.MapType); isMap {
			return e.newMap()
		}
		if size, ok := as[Number](Force(args[min(1, len(args)-1)])); ok && size >= 0 && size <= maxLength && e.Spend(int(size)) {
			return &List{items: slices.Repeat([]Value{Zero{}}, int(size))}
		}
	case "new":
		if t, ok := first.(Type); ok {
			value := e.NewValue(t)
			value.pointer = true
			return value
		}
	case "delete":
		if m, ok := first.(*Map); ok && len(args) == 2 {
			if key, known := keyOf(Force(args[1])); known && e.depth <= m.depth && e.Spend(len(m.keys)/itemsPerStep) {
				m.remove(key)
			} else {
				m.Open = true
			}
			return Zero{}
		}
	case "copy":
		if to, ok := first.(*List); ok && len(args) == 2 {
			from := e.concat(args[1:])
			copy(to.items, from.items)
			to.Open = to.Open || from.Open
			return Unknown
		}
	}
	return nil
}

func length(v Value) Value {
	switch v := v.(type) {
	case Zero:
		return Number(0)
	case String:
		return Number(len(v))
	case *List:
		if !v.Open {
			return Number(len(v.items))
		}
	case *Map:
		if !v.Open {
			return Number(len(v.keys))
		}
	}
	return Unknown
}

func (e *Evaluator) concat(lists []Value) *List {
	joined := &List{}
	for _, v := range lists {
		switch list := Force(v).(type) {
		case Zero:
		case *List:
			if joined.Open = joined.Open || list.Open; e.Spend(len(list.items) / itemsPerStep) {
				joined.items = append(joined.items, list.items...)
			}
		default:
			joined.Open = true
		}
	}
	return joined
}

func (e *Evaluator) collections(name string, args []Value, spread bool) Value {
	m, isMap := Force(args[0]).(*Map)
	switch {
	case name == "slices.Concat" && !spread, name == "slices.Clone", name == "slices.Collect", name == "slices.Sorted":
		return e.concat(args)
	case name == "slices.Contains" && len(args) == 2:
		list, found := e.concat(args[:1]), Value(Bool(false))
		for _, item := range list.Items() {
			if same := equal(item, Force(args[1])); same == Value(Bool(true)) {
				return same
			} else if same == Unknown {
				found = same
			}
		}
		if !list.Open {
			return found
		}
	case !isMap || !e.Spend(len(m.keys)):
	case name == "maps.Clone":
		clone := e.newMap()
		clone.copyFrom(m)
		return clone
	case name == "maps.Keys":
		keys := &List{Open: m.Open}
		for _, key := range m.keys {
			keys.items = append(keys.items, String(key))
		}
		return keys
	case name == "maps.Copy" && len(args) == 2:
		if Force(args[1]) == Value(Zero{}) {
			return Zero{}
		}
		if from, ok := Force(args[1]).(*Map); ok && e.Spend(len(from.keys)) {
			m.copyFrom(from)
			m.Open = m.Open || e.depth > m.depth
			return Zero{}
		}
	}
	return nil
}

func (e *Evaluator) text(name string, args []Value) Value {
	first, isString := as[String](args[0])
	last, lastIsString := as[String](args[len(args)-1])
	switch {
	case name == "os.Getenv":
		return String("") // as for a user who has switched nothing on
	case name == "os.LookupEnv":
		return Tuple{String(""), Bool(false)}
	case name == "fmt.Sprintf" && isString:
		return sprintf(string(first), args[1:])
	case name == "strings.Join" && lastIsString:
		items, ok := e.Strings(args[0])
		size := 0
		for _, item := range items {
			size += len(item) + len(last)
		}
		if ok && size <= maxLength {
			return String(strings.Join(items, string(last)))
		}
	case !isString || !lastIsString:
	case name == "strings.ToLower":
		return String(strings.ToLower(string(first)))
	case name == "strings.ToUpper":
		return String(strings.ToUpper(string(first)))
	case name == "strings.EqualFold":
		return Bool(strings.EqualFold(string(first), string(last)))
	case name == "strings.HasPrefix":
		return Bool(strings.HasPrefix(string(first), string(last)))
	case name == "strings.ReplaceAll" && len(args) == 3:
		if old, ok := args[1].(String); ok && (len(first)+1)*max(len(last), 1) <= maxLength {
			return String(strings.ReplaceAll(string(first), string(old), string(last)))
		}
	case name == "strings.HasSuffix":
		return Bool(strings.HasSuffix(string(first), string(last)))
	case name == "strings.TrimPrefix":
		return String(strings.TrimPrefix(string(first), string(last)))
	}
	return nil
}

// sprintf knows the plain verbs, with constants for their values.
func sprintf(format string, args []Value) Value {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(format, "%")
		if out.WriteString(before); !found || out.Len() > maxLength {
			return limited(out.String())
		}
		if after == "" || len(args) == 0 || !strings.ContainsAny(after[:1], "svdq") {
			return nil
		}
		value, ok := keyOf(args[0])
		if n, isNumber := args[0].(Number); !ok || isNumber && float64(n) != math.Trunc(float64(n)) {
			return nil
		}
		if after[0] == 'q' {
			value = fmt.Sprintf("%q", value)
		}
		out.WriteString(value)
		format, args = after[1:], args[1:]
	}
}

func limited(s string) Value {
	if len(s) > maxLength {
		return Unknown
	}
	return String(s)
}

// Strings returns a list of strings or numbers as text, or false unless all of it is known.
func (e *Evaluator) Strings(v Value) ([]string, bool) {
	list, ok := Force(v).(*List)
	if !ok || list.Open || !e.Spend(len(list.items)/itemsPerStep) {
		return nil, false
	}
	texts := make([]string, len(list.items))
	for i, item := range list.Items() {
		if texts[i], ok = keyOf(item); !ok || !e.SpendOn(texts[i]) {
			return nil, false
		}
	}
	return texts, true
}
