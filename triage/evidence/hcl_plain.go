package evidence

import "strings"

// readPlain reads statements for as long as they are plain: `name = value`, `name {`, `}`
// or a comment, each starting a line. It returns the source from the first other one on.
func (r *bodyReader) readPlain(source string) string {
	header, rest, _ := strings.Cut(source, "\n")
	labels, opens := strings.CutSuffix(header, "{")
	if !opens || strings.Contains(labels, "{") || plainExpression(labels+"\n") != len(labels) {
		return source
	}
	for r.start(); rest != "" && !r.done(); {
		text, following, _ := strings.Cut(rest, "\n")
		name := leading(text, isName)
		isIdentifier := name != "" && isLetter(name[0]) && len(name) <= maxIdentifier
		switch operator := unindent(text[len(name):]); {
		case text == "" || hasAnyPrefix(text, "#", "//"):
		case text == "}":
			r.close()
		case isIdentifier && operator == "{":
			r.open(name)
		case isIdentifier && strings.HasPrefix(operator, "= "):
			value := rest[len(text)-len(operator)+len("= "):]
			end := plainExpression(value)
			if end < 0 {
				return rest
			}
			r.assign(name, value[:end])
			following = after(value[end:], "\n")
		default:
			return rest
		}
		rest = following
	}
	return rest
}

// plainExpression returns the length of the expression that s starts with, up to the
// line break or comment that ends it. It returns -1 for one that needs the lexer.
func plainExpression(s string) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '"':
			text := leading(s[i+1:], func(c byte) bool { return c != '"' && c != '\n' && c != '\\' && c != '$' && c != '%' })
			if i += 1 + len(text); i == len(s) || s[i] != '"' {
				return -1
			}
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			if depth--; depth < 0 {
				return -1
			}
		case '\n', '#':
			if depth == 0 {
				return i
			} else if s[i] == '#' {
				return -1
			}
		case '/', '<', '~': // a comment, a heredoc, or the end of a template
			return -1
		}
	}
	return -1
}
