package source

import (
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
)

// Mention finds an attribute in code, as "ttl_policy" or as TTLPolicy.
type Mention struct {
	name string
	// squashed is the name in lower case without underscores. A name of one word
	// is too common for that, and must be quoted or one of aws's constants.
	squashed string
}

// MentionOf looks for the last name in a dotted path.
func MentionOf(path string) Mention {
	name := attr.Leaf(path)
	squashed := strings.ReplaceAll(name, "_", "")
	if squashed == name {
		squashed = ".attr" + name
	}
	return Mention{name: name, squashed: squashed}
}

// In reports whether a line of code mentions the attribute.
func (m Mention) In(line string) bool {
	lower := asciiLower(line)
	return occurs(lower, m.name, func(start, end int) bool {
		return start > 0 && end < len(line) && (line[start-1] == '"' || line[start-1] == '.' && start > 1 && line[start-2] == '0') &&
			(line[end] == '"' || line[end] == '.' || line[end] == ',')
	}) || occurs(lower, m.squashed, func(start, end int) bool {
		if end < len(line) && line[end] == 's' {
			end++
		}
		startsWord := start == 0 || !isLower(line[start]) || !isWordByte(line[start-1])
		if m.squashed[0] == '.' {
			return end == len(line) || !isWordByte(line[end])
		}
		return startsWord && (end == len(line) || !isLower(line[end]))
	})
}

// Excerpt returns the code of a declaration that deals with the attribute: each
// line that mentions it, with the block that the line opens.
func (m Mention) Excerpt(d *Decl) []string {
	if !strings.Contains(d.Text, m.name) && !strings.Contains(asciiLower(d.Text), m.squashed) {
		return nil
	}
	var excerpt strings.Builder
	openAt := -1 // the indentation of the line that opened the current block
	for line := range strings.Lines(d.Text) {
		code := strings.TrimLeft(line, "\t")
		indent := len(line) - len(code)
		if openAt < 0 && (!m.In(code) || strings.HasPrefix(code, "//")) {
			continue
		}
		excerpt.WriteString(line)
		code = Normalise(code)
		opens := strings.HasSuffix(code, "{") || strings.HasSuffix(code, "(")
		if openAt < 0 && opens {
			openAt = indent
		} else if indent == openAt && !opens && (strings.HasPrefix(code, "}") || strings.HasPrefix(code, ")")) {
			openAt = -1
		}
	}
	return codeLines(excerpt.String())
}

func occurs(text, word string, accept func(start, end int) bool) bool {
	for offset := 0; word != ""; {
		i := strings.Index(text[offset:], word)
		if i < 0 {
			break
		}
		if accept(offset+i, offset+i+len(word)) {
			return true
		}
		offset += i + 1
	}
	return false
}

// asciiLower lowers ASCII letters only. strings.ToLower can change a string's length, and so
// its offsets.
func asciiLower(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
