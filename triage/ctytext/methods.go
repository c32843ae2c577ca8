package ctytext

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// maxMarks bounds the marks kept on a value, since adding one copies the others.
const maxMarks = 16

// methods applies the marks and refinements that follow a constructor. Any other
// full stop ends the sentence.
func (p *parser) methods(value cty.Value) cty.Value {
	var marks []string
	for !p.cut {
		switch {
		case p.method(".Mark("):
			marks = append(marks, p.stringOrExpression())
			p.closeCall()
		case p.method(".WithMarks("):
			marks = append(marks, p.markSet()...)
			p.closeCall()
		case p.method(".RefineNotNull()"):
			value = p.guarded(value, value.RefineNotNull)
		case p.method(".Refine()"):
			value = p.refinements(value)
		default:
			return withMarks(value, marks)
		}
	}
	return withMarks(value, marks)
}

// method consumes a call that directly follows the last token.
func (p *parser) method(call string) bool {
	return p.pos == p.end && p.at(call) && p.accept(call)
}

// withMarks marks a value with the text of each printed mark.
func withMarks(value cty.Value, marks []string) cty.Value {
	if isNil(value) {
		return value
	}
	for _, mark := range marks[:min(len(marks), maxMarks)] {
		value = value.Mark(mark)
	}
	return value
}

func (p *parser) markSet() []string {
	p.expect("cty.NewValueMarks(")
	marks := []string{p.stringOrExpression()}
	for p.accept(",") {
		marks = append(marks, p.stringOrExpression())
	}
	p.closeCall()
	return marks
}

func (p *parser) unknownWithNestedMarks() cty.Value {
	value := cty.UnknownVal(p.typ())
	p.expect(",")
	marks := p.markSet()
	p.expect(".All()")
	return withMarks(value, marks)
}

// stringOrExpression returns a string's content, or any other argument's text.
func (p *parser) stringOrExpression() string {
	if p.skipSpace(); p.cut {
		return ""
	}
	if p.at("marks.deprecation<") {
		// The angle brackets hold free text, which need not balance its own.
		if length := strings.IndexAny(p.text[p.pos:], ">\n"); length >= 0 {
			p.advance(length + 1)
			return "marks.deprecation"
		}
		p.pos = len(p.text)
	}
	text := p.skipNested()
	if content, err := strconv.Unquote(text); err == nil {
		return content
	}
	return text
}

type refinement func(*cty.RefinementBuilder) *cty.RefinementBuilder

func (p *parser) refinements(value cty.Value) cty.Value {
	var steps []refinement
	for !p.method(".NewValue()") {
		step := p.refinement()
		if step == nil {
			p.damaged = true
			break
		}
		steps = append(steps, step)
		p.closeCall()
	}
	return p.guarded(value, func() cty.Value {
		builder := value.Refine()
		for _, step := range steps {
			builder = step(builder)
		}
		return builder.NewValue()
	})
}

// refinement reads one step up to its closing parenthesis, or returns nil.
func (p *parser) refinement() refinement {
	type builder = cty.RefinementBuilder
	switch {
	case p.method(".NotNull("):
		return (*builder).NotNull
	case p.method(".Null("):
		return (*builder).Null
	case p.method(".StringPrefixFull("):
		text, _ := p.quoted(')')
		return func(b *builder) *builder { return b.StringPrefixFull(text) }
	case p.method(".NumberLowerBound("):
		return p.numberBound((*builder).NumberRangeLowerBound)
	case p.method(".NumberUpperBound("):
		return p.numberBound((*builder).NumberRangeUpperBound)
	case p.method(".CollectionLengthLowerBound("):
		// With equal bounds go-cty builds a list of that length, so keep it short.
		return p.lengthBound(func(b *builder, length int) *builder {
			return b.CollectionLengthLowerBound(min(length, maxSetSize))
		})
	case p.method(".CollectionLengthUpperBound("):
		return p.lengthBound((*builder).CollectionLengthUpperBound)
	}
	return nil
}

func (p *parser) numberBound(set func(*cty.RefinementBuilder, cty.Value, bool) *cty.RefinementBuilder) refinement {
	bound := p.element()
	p.expect(",")
	inclusive := p.accept("true")
	if !inclusive {
		p.expect("false")
	}
	return func(b *cty.RefinementBuilder) *cty.RefinementBuilder { return set(b, bound, inclusive) }
}

func (p *parser) lengthBound(set func(*cty.RefinementBuilder, int) *cty.RefinementBuilder) refinement {
	bound, err := strconv.Atoi(p.numeral())
	if err != nil {
		return nil
	}
	return func(b *cty.RefinementBuilder) *cty.RefinementBuilder { return set(b, bound) }
}
