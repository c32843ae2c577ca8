package paste

import "strings"

// htmlTags are those that people and browsers put around text. Others, such as
// <redacted> and <nil>, are content.
var htmlTags = map[string]bool{
	"a": true, "b": true, "blockquote": true, "code": true, "details": true, "div": true, "em": true,
	"h1": true, "h2": true, "h3": true, "h4": true, "hr": true, "i": true, "li": true, "ol": true, "p": true,
	"pre": true, "samp": true, "span": true, "strong": true, "summary": true, "tt": true, "u": true, "ul": true,
}

// stripMarkup removes tags, bold and self-links, and takes a line in bold for a heading.
func stripMarkup(lines []Line) {
	preformatted := false
	for i := range lines {
		line := &lines[i]
		if strings.Contains(line.Text, "](") {
			line.Text = unlink(line.Text)
		}
		if line.Kind == Text && strings.Contains(line.Text, "<") {
			opens, closes := strings.Contains(line.Text, "<pre"), strings.Contains(line.Text, "</pre>")
			line.Text = trimEnd(stripTags(line.Text))
			if opens || preformatted {
				line.Kind = Code
			}
			preformatted = (preformatted || opens) && !closes
		}
		if preformatted = preformatted && line.Kind != Heading; preformatted && line.Kind == Text {
			line.Kind = Code
		}
		if strings.Contains(line.Text, "**") && !containsAny(line.Text, "***", "/**", "**/") {
			stripBold(line)
		}
	}
}

func stripBold(line *Line) {
	text := strings.TrimSuffix(trimStart(line.Text), ":")
	whole := strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**") && strings.Count(text, "**") == 2
	if !whole && strings.Contains(text, intactValue) && !strings.Contains(text, "**cty.") {
		return
	}
	line.Text = trimEnd(strings.ReplaceAll(line.Text, "**", ""))
	if whole && line.Kind == Text && len(text) <= 60 && !containsAny(text, ": ", "_", ".", bar, `"`) {
		line.Text, line.Kind = strings.Trim(line.Text, " :"), Heading
	}
}

// stripTags removes known tags, except between the quotes of a printed value.
func stripTags(line string) string {
	var out strings.Builder
	hasValue, quoted := containsAny(line, "cty.", `\"`), false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"' && hasValue && (i == 0 || line[i-1] != '\\'):
			quoted = !quoted
		case c == '<':
			if n := tagLength(line[i:]); n > 0 && (!quoted || i+n == len(line)) {
				i += n - 1
				continue
			}
		}
		out.WriteByte(line[i])
	}
	return out.String()
}

// tagLength returns the length of the known tag that s starts with, or 0.
func tagLength(s string) int {
	end := 1 + strings.IndexAny(s[1:], "<>")
	if end == 0 || s[end] != '>' {
		return 0
	}
	name, _, _ := strings.Cut(strings.Trim(s[1:end], "/"), " ")
	if !htmlTags[name] {
		return 0
	}
	return end + 1
}

// unlink turns [host/path](https://host/path), as editors make of any address, back into its text.
// An attachment, whose text is only the file's name, stays a link.
func unlink(line string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(line, "](http")
		if !found {
			return out.String() + line
		}
		open, end := strings.LastIndexByte(before, '['), strings.IndexAny(after, ")] ")
		if open >= 0 && end >= 0 && after[end] == ')' {
			label, target := before[open+1:], "http"+after[:end]
			name := strings.Trim(label, `/\"`)
			isAttachment := strings.HasSuffix(target, "/"+name) && strings.Count(target, "/") > 2 && !strings.Contains(name, "/")
			if strings.Contains(target, name) && strings.Contains(name, ".") && !isAttachment {
				out.WriteString(before[:open] + label)
				line = after[end+1:]
				continue
			}
		}
		out.WriteString(before + "](http")
		line = after
	}
}
