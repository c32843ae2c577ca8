package ctytext

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// maxDepth is how deeply values and types may nest.
const maxDepth = 200

// Find returns every top-level expression in text, in order. One that is nested
// too deeply is returned incomplete and unread.
func Find(text string) []Value {
	var values []Value
	for pos := 0; ; {
		offset := strings.Index(text[pos:], prefix)
		if offset < 0 {
			return values
		}
		p := parser{scanner: scanner{text: text, pos: pos + offset}}
		switch {
		case p.pos > 0 && text[p.pos-1] == '/':
			// A stack frame: go-cty/cty.ListVal(0xc000123456).
			p.pos += len(prefix)
		case p.at("cty.Path{"):
			p.skipNested()
		case p.atValue():
			values = append(values, p.topLevel())
		default:
			p.pos += len(prefix)
		}
		pos = p.pos
	}
}

func (p *parser) topLevel() Value {
	start := p.pos
	value := p.value()
	if p.tooDeep {
		value = cty.NilVal
	}
	return Value{
		Text:     joinLines(p.text[start:p.end]),
		Complete: !p.damaged,
		Value:    value,
		Start:    start,
		End:      p.end,
	}
}

// joinLines undoes wrapping: a break and the blanks around it become one space.
func joinLines(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}
