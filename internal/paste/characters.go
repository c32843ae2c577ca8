package paste

import (
	"html"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// intactValue occurs in text whose printed values have kept their quotes.
const intactValue = `cty.StringVal("`

var (
	// Go's quoting escapes all of these, so none can belong to a printed value.
	invisibles = strings.NewReplacer(
		"\r\n", "\n", "\r", "\n", "\x00", "", "\ufeff", "", "\u200b", "", "\u00a0", " ", "\u2028", "\n",
		// The box, when UTF-8 was read as Windows-1252 or as code page 437.
		"â”‚", bar, "â•·", boxTop, "â•µ", boxBottom, "Γöé", bar, "Γò╖", boxTop, "Γò╡", boxBottom)
	typography = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "…", "...")
	lineBreaks = strings.NewReplacer("<br>\n", "\n", "<br/>\n", "\n", "<br />\n", "\n", "<br>", "\n", "<br/>", "\n", "<br />", "\n")
	unescaper  = strings.NewReplacer(`\\`, `\`, `\r\n`, "\n", `\n`, "\n", `\t`, "\t", `\"`, `"`,
		`\u2502`, bar, `\u2577`, boxTop, `\u2575`, boxBottom, `\u003c`, "<", `\u003e`, ">")
)

// escapeStandIns are what ESC becomes in logs and browsers. Go's own spelling,
// \x1b, is left out because printed values use it.
var escapeStandIns = []string{"\ufffd", "␛", "←", "^[", `\u001b`, `\033`}

// Printable removes colour codes and invisible characters, and unifies line ends.
func Printable(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	if containsAny(text, "\r", "\x00", "\ufeff", "\u200b", "\u00a0", "\u2028", "â”‚", "Γöé") {
		text = invisibles.Replace(text)
	}
	if strings.Contains(text, "\x1b") {
		// Strip each line separately, or an unterminated escape sequence would swallow the
		// rest of the text.
		text = strings.ToValidUTF8(strings.ReplaceAll(mapLines(text, ansi.Strip), "\x1b", ""), "\ufffd")
	}
	return text
}

func repairCharacters(text string) string {
	if !strings.Contains(text, intactValue) && containsAny(text, "&quot;", "&#", "&gt;", "&lt;", "&amp;", "&nbsp;") {
		text = html.UnescapeString(text)
	}
	text = Printable(text)
	if containsAny(text, "[0m", "[1m", "[31m") {
		text = stripOrphanColours(text)
	}
	if containsAny(text, `\nError: `, `\n`+bar, `\n\u2502`) {
		text = mapLines(text, unescapeOutput)
	}
	intact := strings.Contains(text, intactValue)
	if strings.Contains(text, "<br") {
		text = mapLines(text, func(line string) string {
			if strings.Contains(line, intactValue) && !strings.Contains(line, "Error: ") {
				return line
			}
			return strings.TrimSuffix(lineBreaks.Replace(line), "\n")
		})
	}
	switch {
	case !strings.Contains(text, "\xe2\x80"):
	case intact && !strings.Contains(text, "StringVal(“"):
		text = straightenApostrophes(text)
	default:
		text = typography.Replace(text)
	}
	return text
}

// straightenApostrophes repairs "doesn’t" in the paragraphs that print no value.
func straightenApostrophes(text string) string {
	inValue := false
	return mapLines(text, func(line string) string {
		inValue = line != "" && (inValue || strings.Contains(line, "cty."))
		if inValue {
			return line
		}
		return strings.ReplaceAll(line, "’", "'")
	})
}

// unescapeOutput unquotes output that another tool has printed as one string.
func unescapeOutput(line string) string {
	if containsAny(line, `\nError: `, `\n`+bar, `\n\u2502`) && !strings.Contains(line, intactValue) && !strings.Contains(line, `"diagnostic":`) {
		return unescaper.Replace(line)
	}
	return line
}

// stripOrphanColours removes colour codes whose ESC was lost or replaced.
func stripOrphanColours(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	kept := 0
	for i := 0; i < len(text); i++ {
		if text[i] != '[' {
			continue
		}
		end := i + 1
		for end < len(text) && (isDigit(text[end]) || text[end] == ';') {
			end++
		}
		if end == i+1 || end == len(text) || text[end] != 'm' {
			continue
		}
		before := text[kept:i]
		if strings.HasSuffix(before, `\x1b`) || strings.HasPrefix(text[end:], "m]") { // a value, or a range such as [5m]
			continue
		}
		for _, standIn := range escapeStandIns {
			before = strings.TrimSuffix(before, standIn)
		}
		out.WriteString(before)
		kept, i = end+1, end
	}
	out.WriteString(text[kept:])
	return out.String()
}

func mapLines(text string, repair func(string) string) string {
	var out strings.Builder
	out.Grow(len(text) + 1)
	for line := range strings.SplitSeq(text, "\n") {
		out.WriteString(repair(line))
		out.WriteByte('\n')
	}
	return out.String()[:out.Len()-1]
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}
