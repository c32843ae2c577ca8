package ctytext

import (
	"strconv"
	"strings"
)

const prefix = "cty."

// quoteMarks are what is left around a string after editors and log shippers.
const quoteMarks = "\"\\'`“” "

// sentenceWords follow a value in Terraform's messages. Outside a string, they
// show that the value was cut off.
var sentenceWords = []string{"but now", "does not ", "nor prior", "for a non-computed", "This is a bug", "Error:"}

// scanner moves through an expression, forwards only, and notes any damage.
type scanner struct {
	text string
	pos  int
	// end is the offset after the last token that belongs to the expression.
	end int
	// damaged means that something was missing or unreadable, and cut that the
	// expression has ended early, so nothing more may be consumed.
	damaged, cut bool
}

func (s *scanner) at(token string) bool {
	return strings.HasPrefix(s.text[s.pos:], token)
}

func (s *scanner) advance(n int) {
	s.pos += n
	s.end = s.pos
}

// skipSpace passes over white space. An expression does not survive an empty line.
func (s *scanner) skipSpace() {
	for breaks := 0; s.pos < len(s.text) && isSpace(s.text[s.pos]); s.pos++ {
		if s.text[s.pos] == '\n' {
			breaks++
		}
		if breaks > 1 {
			s.damaged, s.cut = true, true
		}
	}
}

// accept consumes token if it comes next, after any white space.
func (s *scanner) accept(token string) bool {
	s.skipSpace()
	if s.cut || !s.at(token) {
		return false
	}
	s.advance(len(token))
	return true
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.damaged = true
	}
}

// closeCall consumes the parenthesis that ends a call, and anything typed before it.
func (s *scanner) closeCall() {
	if !s.accept(")") {
		s.skipJunk()
		s.accept(")")
	}
}

// wordAt returns the identifier that starts at offset.
func (s *scanner) wordAt(offset int) string {
	end := offset
	for end < len(s.text) && isWordByte(s.text[end]) {
		end++
	}
	return s.text[offset:end]
}

// name returns the X of a cty.X that comes next, without consuming it.
func (s *scanner) name() string {
	s.skipSpace()
	if s.cut || !s.at(prefix) {
		return ""
	}
	return s.wordAt(s.pos + len(prefix))
}

// items calls item for each element up to and including the closing brace.
func (s *scanner) items(item func()) {
	for !s.cut && !s.accept("}") {
		if s.at(")") {
			s.damaged = true
			return
		}
		start := s.pos
		item()
		if !s.accept(",") && !s.at("}") {
			s.skipJunk()
			s.accept(",")
		}
		if s.pos == start && !s.cut {
			s.skipNested()
		}
	}
}

// skipJunk passes over what a person typed in place of a value or a separator.
func (s *scanner) skipJunk() {
	s.damaged = true
	if s.name() == "" && !s.at(`"`) {
		s.skip(true)
	}
}

// skipNested passes over one expression unread, and returns its text.
func (s *scanner) skipNested() string {
	start := s.pos
	s.skip(false)
	return s.text[start:s.pos]
}

// skip moves to the next separator outside brackets and strings. If the line or
// the sentence ends first, the expression was cut off.
func (s *scanner) skip(junk bool) {
	for depth := 0; !s.cut; {
		if s.pos == len(s.text) || s.atSentence() {
			s.damaged, s.cut = true, true
			return
		}
		switch c := s.text[s.pos]; {
		case depth == 0 && (c == ',' || c == ')' || c == '}' || junk && (c == '"' || s.at(prefix))):
			return
		case c == '\n':
			s.skipSpace()
			s.cut = s.cut || !s.at(`"`) && !s.at(prefix) && !s.at("}")
			s.damaged = s.damaged || s.cut
			continue
		case c == '"':
			if end, closed := s.literalEnd(); closed {
				s.pos = end - 1
			}
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			if depth--; depth == 0 && !junk {
				s.advance(1)
				return
			}
		}
		s.pos++
	}
}

func (s *scanner) atSentence() bool {
	for _, words := range sentenceWords {
		if s.text[s.pos] == words[0] && s.at(words) {
			return true
		}
	}
	return false
}

// literalEnd finds the end of the Go string that starts at pos.
func (s *scanner) literalEnd() (end int, closed bool) {
	if !s.at(`"`) || s.pos > 0 && s.text[s.pos-1] == '\\' {
		return s.pos, false
	}
	for i := s.pos + 1; i < len(s.text); i++ {
		switch s.text[i] {
		case '\\':
			i++
		case '"':
			return i + 1, true
		}
	}
	return s.pos, false
}

// quoted reads the string that stands before the byte closer, and leaves that byte.
func (s *scanner) quoted(closer byte) (text string, ok bool) {
	s.skipSpace()
	if s.cut {
		return "", false
	}
	if end, closed := s.literalEnd(); closed && end < len(s.text) && s.text[end] == closer {
		literal := s.text[s.pos:end]
		s.advance(len(literal))
		text, err := strconv.Unquote(joinLines(literal))
		if err != nil {
			s.damaged = true
			return literal[1 : len(literal)-1], true
		}
		return text, true
	}
	return s.mangled(closer)
}

// mangled reads a string that lost its quotes or backslashes, or was cut off. It
// cannot run past its line or into the next value.
func (s *scanner) mangled(closer byte) (text string, ok bool) {
	s.damaged = true
	start, quoteless := s.pos, !s.at(`"`) && !s.at(`\`)
	for ; s.pos < len(s.text) && s.text[s.pos] != '\n' && !s.at(prefix); s.pos++ {
		if s.text[s.pos] == closer && (quoteless || s.text[s.pos-1] == '"') {
			s.end = s.pos
			raw := s.text[start:s.pos]
			text = strings.Trim(raw, quoteMarks)
			// A bare word such as REDACTED stands for a string that we do not know.
			return text, text != raw
		}
	}
	// The string was cut off, and Terraform's sentence may go on after it.
	raw := s.text[start:s.pos]
	for _, words := range sentenceWords {
		raw, _, _ = strings.Cut(raw, words)
	}
	if raw = strings.TrimRight(raw, ", \r"); raw != "" {
		s.end = start + len(raw)
	}
	s.cut = true
	return strings.Trim(raw, quoteMarks), !quoteless
}

func isSpace(c byte) bool {
	return c == ' ' || c == '\t' || c == '\n' || c == '\r'
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
