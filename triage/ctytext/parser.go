package ctytext

import (
	"math"
	"math/bits"
	"reflect"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// go-cty compares set elements in pairs, and sorts an inner set again for each
// comparison in an outer one. Past either limit a set is read as a list.
const (
	maxSetSize = 64
	maxSetCost = 64
)

// Printing or hashing a number past these limits could take minutes.
const (
	maxNumberLength   = 1024
	maxNumberExponent = 256
)

// opaque stands for any capsule, whose Go value cannot be rebuilt from text.
var opaque = cty.Capsule("opaque", reflect.TypeFor[string]())

// parser reads one expression. Its methods return cty.NilVal for what is unreadable.
type parser struct {
	scanner
	depth   int
	tooDeep bool
	// setCost is about how often sorting visits the innermost part of the last value read.
	setCost int
}

// atValue reports whether a value starts here, rather than a type or a mention.
func (p *parser) atValue() bool {
	name := p.name()
	rest := p.text[min(p.pos+len(prefix)+len(name), len(p.text)):]
	switch name {
	case "True", "False", "DynamicVal", "NilVal", "EmptyTupleVal", "EmptyObjectVal":
		return true
	case "StringVal", "NumberIntVal", "NumberUIntVal", "NumberFloatVal", "MustParseNumberVal",
		"NullVal", "UnknownVal", "UnknownValWithNestedMarks", "CapsuleVal",
		"ListVal", "SetVal", "TupleVal", "MapVal", "ObjectVal", "ListValEmpty", "SetValEmpty", "MapValEmpty":
		return strings.HasPrefix(rest, "(")
	case "Value":
		return strings.HasPrefix(rest, "{ty:")
	}
	return false
}

// enter counts a level of nesting, or skips the expression that is one too many.
func (p *parser) enter() bool {
	if p.depth == maxDepth {
		p.tooDeep, p.damaged = true, true
		p.skipNested()
		return false
	}
	p.depth++
	return true
}

func (p *parser) value() cty.Value {
	if !p.atValue() {
		p.skipUnreadable()
		return cty.NilVal
	}
	if !p.enter() {
		return cty.NilVal
	}
	defer func() { p.depth-- }()
	siblingCost := p.setCost
	p.setCost = 1
	value := p.methods(p.constructor(p.name()))
	p.setCost = max(p.setCost, siblingCost)
	return value
}

// skipUnreadable passes over whatever stands where a value or a type should.
func (p *parser) skipUnreadable() {
	p.damaged = true
	if !p.cut {
		p.skipNested()
	}
}

func (p *parser) constructor(name string) cty.Value {
	switch name {
	case "CapsuleVal":
		text := p.skipNested()
		return cty.CapsuleVal(opaque, &text)
	case "Value":
		p.skipUnreadable()
		return cty.NilVal
	}
	p.advance(len(prefix) + len(name))
	switch name {
	case "True", "False":
		return cty.BoolVal(name == "True")
	case "DynamicVal":
		return cty.DynamicVal
	case "EmptyTupleVal":
		return cty.EmptyTupleVal
	case "EmptyObjectVal":
		return cty.EmptyObjectVal
	case "NilVal":
		return cty.NilVal
	}
	p.expect("(")
	defer p.closeCall()
	return p.arguments(name)
}

func (p *parser) arguments(name string) cty.Value {
	switch name {
	case "StringVal":
		if text, ok := p.quoted(')'); ok {
			return cty.StringVal(text)
		}
		return cty.NilVal
	case "MustParseNumberVal":
		text, _ := p.quoted(')')
		return p.number(text, false)
	case "NumberIntVal", "NumberUIntVal", "NumberFloatVal":
		return p.number(p.numeral(), name == "NumberFloatVal")
	case "NullVal":
		return cty.NullVal(p.typ())
	case "UnknownVal":
		return cty.UnknownVal(p.typ())
	case "UnknownValWithNestedMarks":
		return p.unknownWithNestedMarks()
	case "ListValEmpty":
		return cty.ListValEmpty(p.typ())
	case "SetValEmpty":
		return cty.SetValEmpty(p.typ())
	case "MapValEmpty":
		return cty.MapValEmpty(p.typ())
	case "MapVal", "ObjectVal":
		return p.keyed(name == "MapVal")
	}
	return p.sequence(name)
}

func (p *parser) numeral() string {
	p.skipSpace()
	start := p.pos
	for p.pos < len(p.text) && (isWordByte(p.text[p.pos]) || p.at("+") || p.at("-") || p.at(".")) {
		p.advance(1)
	}
	return p.text[start:p.pos]
}

func (p *parser) number(text string, isFloat64 bool) cty.Value {
	if len(text) <= maxNumberLength {
		number, err := cty.ParseNumberVal(text)
		if err == nil && math.Abs(float64(number.AsBigFloat().MantExp(nil))) <= maxNumberExponent {
			if isFloat64 {
				nearest, _ := number.AsBigFloat().Float64()
				return cty.NumberFloatVal(nearest)
			}
			return number
		}
	}
	p.damaged = true
	return cty.NilVal
}

// openLiteral consumes the start of a Go slice or map, with or without its type.
func (p *parser) openLiteral(goType string) bool {
	p.expect(goType)
	if !p.accept("{") {
		p.skipJunk()
		p.accept("{")
		return p.name() != "" || p.at(`"`)
	}
	return true
}

func (p *parser) sequence(name string) cty.Value {
	if !p.accept("[]") {
		p.damaged = true
	}
	var elements []cty.Value
	if p.openLiteral("cty.Value") {
		p.items(func() {
			if element := p.element(); !isNil(element) {
				elements = append(elements, element)
			}
		})
	}
	setCost := p.setCost * 2 * bits.Len(uint(len(elements)))
	switch {
	case len(elements) == 0 && p.damaged:
		return cty.NilVal
	case name == "TupleVal":
		return cty.TupleVal(elements)
	case len(elements) == 0 || !cty.CanListVal(elements):
		p.damaged = true
		return cty.TupleVal(elements)
	case name == "SetVal" && len(elements) <= maxSetSize && setCost <= maxSetCost:
		p.setCost = setCost
		return p.guarded(cty.TupleVal(elements), func() cty.Value { return cty.SetVal(elements) })
	}
	return cty.ListVal(elements)
}

func (p *parser) keyed(isMap bool) cty.Value {
	entries := map[string]cty.Value{}
	if p.openLiteral("map[string]cty.Value") {
		p.items(func() {
			key, named := p.key()
			if element := p.element(); named && !isNil(element) {
				entries[key] = element
			}
		})
	}
	switch {
	case len(entries) == 0 && p.damaged:
		return cty.NilVal
	case !isMap:
		return cty.ObjectVal(entries)
	case len(entries) > 0 && cty.CanMapVal(entries):
		return cty.MapVal(entries)
	}
	// An object would pass the map's keys off as attribute names.
	p.damaged = true
	return cty.NilVal
}

func (p *parser) element() cty.Value {
	element := p.value()
	if isNil(element) {
		p.damaged = true
	}
	return element
}

// key reads `"name":`, and passes over an ellipsis or a note in its place.
func (p *parser) key() (key string, ok bool) {
	if !p.at(`"`) && !p.at(`\`) && !p.at("“") {
		p.skipJunk()
		if !p.at(`"`) {
			return "", false
		}
	}
	key, ok = p.quoted(':')
	p.expect(":")
	return cty.NormalizeString(key), ok
}

// guarded calls a go-cty builder, which panics on contradictions that only a
// hand-edited text can hold.
func (p *parser) guarded(fallback cty.Value, build func() cty.Value) (value cty.Value) {
	defer func() {
		if recover() != nil {
			p.damaged, value = true, fallback
		}
	}()
	return build()
}
