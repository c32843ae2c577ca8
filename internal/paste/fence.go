package paste

import "strings"

const fence = "```"

// fieldWords occur in the headings of issue forms.
var fieldWords = []string{"Version", "version", "Affected", "Behavio", "behavio", "Output", "output", "Reproduce", "Configuration Files", "References", "Factoids"}

// repairFences rewrites fences as their author meant them: each on a line of its
// own, and closed before the next one opens or the form's next field begins.
func repairFences(lines []Line) []Line {
	out := make([]Line, 0, len(lines)+4)
	open := false
	toggle := func() {
		out, open = append(out, Line{Text: fence}), !open
	}
	for _, line := range lines {
		text := trimStart(line.Text)
		if open && strings.HasPrefix(line.Text, "### ") && containsAny(text, fieldWords...) {
			toggle()
		}
		switch count := strings.Count(text, fence); {
		case count == 0 || count > 4:
			out = append(out, line)
		case strings.HasPrefix(text, fence):
			rest := strings.TrimLeft(text, "`")
			inner, after, closed := strings.Cut(rest, fence)
			if closed && strings.Trim(after, "`") != "" { // a code span that opens a sentence
				out = append(out, line)
				continue
			}
			if open && isLanguage(inner) {
				toggle()
			}
			toggle()
			if line.Text = inner; inner != "" && (closed || !isLanguage(inner)) {
				out = append(out, line)
			}
			if closed {
				toggle()
			}
		case strings.Count(strings.TrimRight(text, "`"), fence) == 0:
			line.Text = trimEnd(strings.TrimRight(line.Text, "`"))
			out = append(out, line)
			toggle()
		case count == 1 && !open: // "I get this: ```Error: ..."
			before, after, _ := strings.Cut(text, fence)
			out = append(out, Line{Text: trimEnd(before)})
			toggle()
			if !isLanguage(after) {
				out = append(out, Line{Text: after})
			}
		default:
			out = append(out, line)
		}
	}
	return out
}

// isLanguage reports whether the text after a fence names a language, such as "hcl".
func isLanguage(info string) bool {
	info = trimStart(info)
	if info == "" || len(info) > 16 || isDigit(info[0]) {
		return false
	}
	return strings.Trim(strings.ToLower(info), "abcdefghijklmnopqrstuvwxyz-+2") == ""
}
