package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/internal/paste"
)

// maxConfig bounds the configuration that is parsed, in bytes. It is all that an issue on GitHub can hold.
const maxConfig = 64 << 10

// labelCounts are the top-level blocks of the language, with the number of their labels.
var labelCounts = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2, "module": 1, "provider": 1, "variable": 1, "output": 1,
	"terraform": 0, "locals": 0, "import": 0, "moved": 0, "required_providers": 0,
}

// blockHeader reads a line such as `resource "acme_zone" "a" {`. The mode is empty for any other.
func blockHeader(text string) (mode string, labels []string) {
	if !strings.Contains(text, "{") {
		return "", nil
	}
	mode = leading(head(text, 20), isWord)
	count, known := labelCounts[mode]
	if !known {
		return "", nil
	}
	rest := text[len(mode):]
	for range count {
		rest = strings.TrimLeft(rest, " \t")
		label := leading(rest, isName)
		if strings.HasPrefix(rest, `"`) {
			label = rest[:quotedLength(rest)]
		}
		if label == "" {
			return "", nil
		}
		labels, rest = append(labels, strings.Trim(label, `"`)), rest[len(label):]
	}
	if !strings.HasPrefix(strings.TrimLeft(rest, " \t"), "{") {
		return "", nil
	}
	return mode, labels
}

// readConfig claims the configuration, fenced or not, and parses its blocks one by one,
// so that a broken block spoils no other.
func (d *document) readConfig() {
	budget := maxConfig
	for i := 0; i < len(d.lines); i++ {
		l := &d.lines[i]
		if l.Blank() || l.Boxed || l.role != prose {
			continue
		}
		mode, labels := blockHeader(strings.TrimLeft(l.Text, " \t`"))
		if mode == "" && !d.startsConfigFragment(i) {
			continue
		}
		end := d.blockEnd(i)
		start := i
		for start > 0 && d.lines[start-1].role == prose && d.lines[start-1].Kind == paste.Code && isComment(d.lines[start-1].trimmed()) {
			start--
		}
		claim(d.lines[start:end], config)
		block := Block{Mode: mode}
		switch mode {
		case "resource", "data":
			block.Type, block.Name = labels[0], labels[1]
		case "module", "provider":
			block.Name = labels[0]
		default:
			block.Mode = ""
		}
		if block.Mode != "" {
			source := blockSource(d.lines[i:end], budget)
			budget -= len(source)
			block.parseBody(source)
			d.config = append(d.config, block)
		}
		i = end - 1
	}
}

// startsConfigFragment recognises arguments or a nested block that were fenced without their resource.
func (d *document) startsConfigFragment(i int) bool {
	l := &d.lines[i]
	if l.Logged || !isAssignment(l.trimmed()) {
		return false
	}
	return i > 0 && (d.lines[i-1].role == config || l.Kind == paste.Code && d.lines[i-1].Kind == paste.Break) ||
		l.Kind == paste.Text && strings.HasSuffix(l.Text, "{") &&
			(l.Text == l.trimmed() || i+1 < len(d.lines) && hasAnyPrefix(d.lines[i+1].trimmed(), "source ", "version "))
}

// isAssignment recognises `name = ...` and `name {`.
func isAssignment(text string) bool {
	name := leading(text, isName)
	rest := strings.TrimLeft(text[len(name):], " \t")
	return name != "" && isLower(name[0]) && (strings.HasPrefix(rest, "= ") || rest == "{" || name == "dynamic")
}

func isComment(text string) bool {
	_, isHeader := commentHeader(text)
	return hasAnyPrefix(text, "#", "//") && !isHeader
}

// blockEnd returns the index after the block that opens at start, or after as much as was pasted.
func (d *document) blockEnd(start int) int {
	depth, end, heredoc := 0, start, ""
	for i := start; i < len(d.lines); i++ {
		l := &d.lines[i]
		text := l.trimmed()
		switch {
		case l.divides() || l.Boxed || l.role == output:
			return end
		case text == "":
			continue
		case heredoc != "":
			if end = i + 1; text == heredoc {
				heredoc = ""
			}
			continue
		case i > start && leavesBlock(l, d.lines[i-1].Blank()):
			return end
		}
		end = i + 1
		if marker := trailing(text, isWord); marker != "" && hasAnySuffix(text[:len(text)-len(marker)], "<<", "<<-") {
			heredoc = marker
		}
		if depth += bracketBalance(text); depth <= 0 && heredoc == "" {
			return end
		}
	}
	return end
}

// leavesBlock recognises what follows a block whose closing brace was not pasted.
func leavesBlock(l *line, startsParagraph bool) bool {
	text := l.trimmed()
	if _, labels := blockHeader(text); len(labels) == 2 || len(labels) == 1 && text == l.Text || strings.HasPrefix(text, "Error: ") {
		return true
	}
	return l.Kind == paste.Text && startsParagraph && text == l.Text && isUpper(text[0]) && !strings.Contains(text, " = ")
}

// bracketBalance counts the brackets that a line leaves open, outside its strings and comment.
func bracketBalance(text string) int {
	balance := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			if rest := text[i:]; !strings.HasPrefix(rest, `"${`) || quotedLength(rest) < len(rest) || strings.HasSuffix(rest, `"`) {
				i += quotedLength(rest) - 1
			}
		case '#':
			return balance
		case '{', '[', '(':
			balance++
		case '}', ']', ')':
			balance--
		}
	}
	return balance
}
