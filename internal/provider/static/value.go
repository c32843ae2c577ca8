package static

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/tftriage/tftriage/internal/source"
)

// Value is what an expression is known to be. A pointer is the same as what it points to.
type Value interface{ isValue() }

type (
	// String is a constant.
	String string
	// Bool is a constant.
	Bool bool
	// Number is any numeric constant.
	Number float64
	// Zero is nil, and the value of a variable or field that was never set.
	Zero struct{}
	// Tuple holds the results of a function that has several.
	Tuple []Value
)

// Opaque is a value from code that was not followed. It keeps how it was written:
// validation.StringInSlice(a, b) has that Package, Name and Args. With no Name, nothing is known.
type Opaque struct {
	Package, Name string
	// Of is the value whose method or field Name is, or that was itself called.
	Of   Value
	Args []Value
	// spread marks a call whose last argument is followed by "...".
	spread bool
}

// Variadic returns the arguments of a call to a function that has only variadic ones.
func (o *Opaque) Variadic() *List {
	if !o.spread {
		return &List{items: o.Args}
	}
	if list, ok := Force(o.Args[len(o.Args)-1]).(*List); ok {
		return list
	}
	return &List{Open: true}
}

// List is a slice or an array.
type List struct {
	items []Value
	// Open reports that the true items may be more, fewer or others.
	Open bool
}

// Map is a map whose keys are constants.
type Map struct {
	keys    []string
	entries map[string]entry
	// Open reports that the true entries may be more, fewer or others.
	Open bool
	// depth is the number of undecided branches around the code that made it.
	depth int
}

type entry struct {
	value Value
	at    place
}

// place is a position whose line is counted only when someone asks.
type place struct {
	decl *source.Declaration
	pos  token.Pos
}

func (p place) position() source.Position {
	if p.decl == nil {
		return source.Position{}
	}
	return p.decl.PositionOf(p.pos)
}

// Struct is a struct of any type.
type Struct struct {
	Type Type
	// Open reports that code which was not followed may have changed it.
	Open    bool
	fields  map[string]Value
	at      place
	pointer bool
	depth   int
}

// Func is a function, a bound method or a closure.
type Func struct {
	// Decl declares it, or holds the function literal.
	Decl     *source.Declaration
	syntax   *ast.FuncType
	body     *ast.BlockStmt
	receiver *ast.FieldList
	self     Value
	// outer is nil for a declared function.
	outer *scope
}

// deferred is an expression that is evaluated when its value is first needed. That
// keeps a table of a thousand resources cheap when only one of them is wanted.
type deferred struct {
	compute func() Value
	value   Value
}

func (String) isValue()    {}
func (Bool) isValue()      {}
func (Number) isValue()    {}
func (Zero) isValue()      {}
func (Tuple) isValue()     {}
func (*Opaque) isValue()   {}
func (*List) isValue()     {}
func (*Map) isValue()      {}
func (*Struct) isValue()   {}
func (*Func) isValue()     {}
func (*deferred) isValue() {}
func (Type) isValue()      {}

// Unknown is a value of which nothing is known.
var Unknown Value = &Opaque{}

// Force returns a value that is not deferred. Only Opaque.Args, Tuple and Pair can hold one that is.
func Force(v Value) Value {
	d, ok := v.(*deferred)
	if !ok {
		return v
	}
	if compute := d.compute; compute != nil {
		d.compute, d.value = nil, Unknown // for a definition that refers to itself
		d.value = Force(compute())
	}
	return d.value
}

// IsZero reports nil, false, 0 or "".
func IsZero(v Value) bool {
	return v == Value(Zero{}) || v == Value(Bool(false)) || v == Value(Number(0)) || v == Value(String(""))
}

// Items returns the list's members.
func (l *List) Items() []Value {
	items := make([]Value, len(l.items))
	for i, item := range l.items {
		items[i] = Force(item)
	}
	return items
}

// Keys are in the order in which they were first set.
func (m *Map) Keys() []string { return m.keys }

// Get returns an entry's value, or Zero.
func (m *Map) Get(key string) Value {
	if e, ok := m.entries[key]; ok {
		return Force(e.value)
	}
	return Zero{}
}

// Position is where an entry's key is written.
func (m *Map) Position(key string) source.Position { return m.entries[key].at.position() }

func (m *Map) set(key string, e entry) {
	if _, exists := m.entries[key]; !exists {
		m.keys = append(m.keys, key)
	}
	m.entries[key] = e
}

func (m *Map) remove(key string) {
	delete(m.entries, key)
	m.keys = slices.DeleteFunc(slices.Clone(m.keys), func(k string) bool { return k == key })
}

func (m *Map) copyFrom(other *Map) {
	for _, key := range other.keys {
		m.set(key, other.entries[key])
	}
	m.Open = m.Open || other.Open
}

// NewStruct returns a struct of no known type, to pass to a function as its request or response.
func NewStruct(fields map[string]Value) *Struct {
	if fields == nil {
		fields = map[string]Value{}
	}
	return &Struct{fields: fields, pointer: true}
}

// Field returns a field's value, or Zero if it was never set.
func (s *Struct) Field(name string) Value {
	if v, ok := s.fields[name]; ok {
		return Force(v)
	}
	return Zero{}
}

// Fields returns the values that were set, in the order of their names.
func (s *Struct) Fields() []Value {
	var values []Value
	for _, name := range slices.Sorted(maps.Keys(s.fields)) {
		values = append(values, s.Field(name))
	}
	return values
}

// Position is where the struct's literal is written.
func (s *Struct) Position() source.Position { return s.at.position() }

// IsClosure reports a function literal.
func (f *Func) IsClosure() bool { return f.outer != nil }

// Text is the code of the function's body.
func (f *Func) Text() string { return f.Decl.TextOf(f.body) }

// Params counts the function's parameters.
func (f *Func) Params() int { return f.syntax.Params.NumFields() }

// Captured returns the variables around a closure that its body names.
func (e *Evaluator) Captured(f *Func) []Value {
	if !e.SpendOn(f.Text()) {
		return nil
	}
	var values []Value
	seen := map[*variable]bool{}
	ast.Inspect(f.body, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			if v := f.outer.lookup(name.Name); v != nil && !seen[v] {
				seen[v], values = true, append(values, Force(v.value))
			}
		}
		return true
	})
	return values
}
