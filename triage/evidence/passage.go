package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/triage/ctytext"
)

// readDiagnostics finds where each diagnostic begins and ends, and collects the
// printed values on the way, both inside diagnostics and between them.
func (d *document) readDiagnostics() {
	for i := 0; i < len(d.lines); {
		l := &d.lines[i]
		if l.Blank() || l.role == boilerplate || l.role == config {
			i++
			continue
		}
		summary, opens := opener(l)
		switch {
		case opens:
			end := d.diagnosticEnd(i, summary)
			d.takeDiagnostic(summary, d.lines[i:end], d.lines[i+1:end])
			i = end
		case isTolerated(l.Text):
			i = d.takeTolerated(i)
		default:
			i = d.takeParagraph(i)
		}
	}
}

// opener returns the summary if a diagnostic begins on this line.
func opener(l *line) (summary string, ok bool) {
	text := strings.TrimLeft(l.Text, " \t`#")
	if text == "" {
		return "", false
	}
	if bullet, found := strings.CutPrefix(text, "* "); found && !l.Boxed {
		text = bullet
	}
	if hasAnyPrefix(text, "module.", "data.", "provider.") || isLower(text[0]) && strings.Contains(leading(text, isWord), "_") {
		// Terraform 0.11 puts the address first, and so do many logs.
		_, rest, isAddress := parseAddress(text)
		if strings.HasPrefix(text, "provider.") {
			rest, isAddress = text[len(leading(text, isPath)):], true
		}
		rest = strings.TrimPrefix(strings.TrimLeft(rest, ".0123456789"), " (destroy)")
		bulleted := strings.HasPrefix(l.trimmed(), "* ")
		if isAddress && strings.HasPrefix(rest, ":") && !isProgress(text) && (bulleted || containsAny(rest, "rror", "ailed", "ailure")) {
			return text, true
		}
	}
	if rest, found := strings.CutPrefix(text, "Error"); found {
		if message, found := strings.CutPrefix(strings.TrimLeft(rest, " "), ":"); found {
			message = strings.TrimSpace(message)
			return message, message != "" || l.Boxed
		}
		return text, !l.Boxed && strings.HasPrefix(rest, " ") && strings.Contains(rest, ": ") && (l.framed() || !isFirstPerson(rest))
	}
	if l.Boxed {
		return "", false
	}
	if i := strings.Index(head(text, 300), "Error: "); i > 0 && !isWord(text[i-1]) && !strings.HasSuffix(text[:i], "Original ") &&
		!strings.Contains(text[:i], "cty.") && (l.framed() || len(text[:i]) < 80 && text[i-1] != '"' || knownSummary(text[i+7:]) != "") {
		return text[i+7:], true
	}
	if hasAnyPrefix(text, "error: ", "ERROR: ") {
		return text[7:], true
	}
	return "", false
}

// diagnosticEnd returns the index after the last line of the diagnostic that opens at start.
func (d *document) diagnosticEnd(start int, summary string) int {
	first := &d.lines[start]
	boxed := first.Boxed
	owesDetail := knownSummary(summary) == summary // Terraform's own summaries always have one
	end := start + 1
	for i := end; i < len(d.lines); i++ {
		l := &d.lines[i]
		if l.divides() || l.role == config || boxed && !l.Boxed && !l.Blank() && !d.lostBars(i) {
			break
		}
		if l.Blank() {
			continue
		}
		text := l.trimmed()
		if _, opens := opener(l); opens && d.standsAlone(i, summary) || endsDiagnostic(text) {
			break
		}
		startsParagraph := d.lines[i-1].Blank()
		if !l.Boxed && !d.continues(i, end, startsParagraph, owesDetail) {
			break
		}
		boxed = boxed || l.Boxed
		owesDetail = isSnippet(text) || owesDetail && !startsParagraph
		end = i + 1
	}
	return end
}

// lostBars reports whether an unboxed line carries on a value or sentence from the row above.
func (d *document) lostBars(i int) bool {
	previous := &d.lines[i-1]
	return !previous.Blank() && (strings.Contains(d.lines[i].Text, "cty.") || isLower(d.lines[i].Text[0]) && !strings.HasSuffix(previous.Text, ".") && !isProgress(d.lines[i].Text))
}

// standsAlone reports whether the opener on line i begins a diagnostic, and is
// not an API's own "Error:" that wrapping has brought to the start of a line.
func (d *document) standsAlone(i int, summary string) bool {
	l, previous := &d.lines[i], &d.lines[i-1]
	text := strings.TrimLeft(l.Text, " \t`#")
	if strings.HasSuffix(previous.Text, "Original") {
		return false
	}
	if strings.HasPrefix(text, "Error: ") {
		return knownSummary(text[7:]) != "" || !strings.HasSuffix(previous.Text, ":") || isWrapper(summary)
	}
	return !l.Boxed && (strings.HasPrefix(text, "* ") || previous.Blank() && knownSummary(summary) == "" || l.Logged && previous.Logged && strings.Contains(text, "Error: "))
}

func endsDiagnostic(text string) bool {
	return hasAnyPrefix(text, "Warning: ", "panic: ", "Terraform does not automatically rollback", "!!!!!!") || isProgress(text) || isTolerated(text)
}

// continues reports whether unboxed line i belongs to the diagnostic that reaches up to end.
func (d *document) continues(i, end int, startsParagraph, owesDetail bool) bool {
	l := &d.lines[i]
	text, previous := l.trimmed(), d.lines[end-1].Text
	switch {
	case isSnippet(text) || strings.Contains(text, "cty.") && !isFirstPerson(head(text, 20)) || hasAnyPrefix(text, detailOpeners...):
		return true
	case l.Kind != d.lines[end-1].Kind:
		return false
	case l.framed():
		return l.role == prose || !startsParagraph
	case isFirstPerson(text) && (startsParagraph || !isLower(text[0])):
		return false
	case !startsParagraph || owesDetail || text != l.Text:
		return true
	}
	// A blank line in mid-sentence was added by the paste.
	return !hasAnySuffix(previous, ".", "!", "?", "`") && !isUpper(text[0])
}

// detailOpeners begin paragraphs that only Terraform writes.
var detailOpeners = []string{
	"When expanding", "When applying", "After the apply operation", "Provider \"", "This is a bug in", "This is always",
	"An unexpected error was", "Received null", "Received unknown", "Path: ", "Target Type:", "Suggested ", "The plugin",
	"An argument named", "Blocks of type", "The argument \"", "status code: ", "Mismatch reason", "Please include the following",
	"Terraform Version: ", "Resource ID: ", "Diff One", "Diff Two",
}

// isSnippet recognises the lines in which Terraform shows where the error is.
func isSnippet(text string) bool {
	number := leading(text, isDigit)
	switch {
	case number != "":
		return len(number) < 7 && (text[len(number):] == ":" || strings.HasPrefix(text[len(number):], ": "))
	case strings.HasPrefix(text, "with "):
		return strings.HasSuffix(text, ",") && (strings.Count(text, " ") == 1 || strings.Contains(text, `["`)) && !strings.Contains(text, "cty.")
	case strings.HasPrefix(text, "on "):
		return strings.Contains(text, " line ") && strings.HasSuffix(text, ":")
	}
	return hasAnyPrefix(text, "├─", "│ ", "|--")
}

// isFirstPerson reports whether a person, and not a tool, is speaking.
func isFirstPerson(text string) bool {
	text = head(text, 400)
	return hasAnyPrefix(text, "I ", "I'", "We ", "My ", "Our ", "Any ", "Thanks", "Is ", "Can ", "How ") ||
		containsAny(text, " I ", " I'", " we ", " my ", " our ", " me ")
}

// isWrapper reports whether a summary only announces the errors below it.
func isWrapper(summary string) bool {
	return hasAnySuffix(summary, "error(s) occurred:", "error occurred:", "errors occurred:", "Error applying plan:")
}

func (d *document) takeDiagnostic(summary string, all, detail []line) {
	first := &all[0]
	quotedInProse := !first.framed() && !strings.HasPrefix(strings.TrimLeft(first.Text, " \t`#*"), "Error") && isFirstPerson(strings.TrimSuffix(first.Text, summary))
	for i := range all {
		if i > 0 || !quotedInProse {
			all[i].role = output
		}
	}
	if isWrapper(summary) && unwrap(detail) == "" || strings.HasSuffix(summary, "Error applying plan:") {
		return
	}
	d.take(parseDiagnostics(strings.TrimRight(summary, "`"), detail))
}

func (d *document) take(found []Diagnostic, values []ctytext.Value) {
	d.diagnostics, d.values = append(d.diagnostics, found...), append(d.values, values...)
}

// takeParagraph reads lines that no summary introduces, and returns the index after them.
func (d *document) takeParagraph(start int) int {
	first := &d.lines[start]
	end := start + 1
	for ; end < len(d.lines); end++ {
		l := &d.lines[end]
		if l.divides() || l.role != first.role || l.Boxed != first.Boxed || l.Blank() && !l.Boxed && !d.splitsSentence(end) {
			break
		}
		if _, opens := opener(l); opens || isTolerated(l.Text) || strings.HasPrefix(l.Text, "Warning: ") {
			break
		}
	}
	lines := d.lines[start:end]
	if first.role == output && !first.Boxed { // a plan or a stack trace
		if containsLine(lines, "cty.") {
			d.take(nil, ctytext.Find(unwrap(lines)))
		}
		return end
	}
	text := unwrap(lines)
	warning := strings.HasPrefix(first.trimmed(), "Warning: ")
	if !warning && (impliedSummary(text) != "" || first.Boxed || isAPIError(text) && (first.framed() || !isFirstPerson(text))) {
		// The reporter's lead-in stays prose.
		for len(lines) > 1 && !lines[0].framed() && !strings.Contains(lines[0].Text, "cty.") && isFirstPerson(lines[0].Text) && impliedSummary(lines[0].Text) == "" {
			lines = lines[1:]
		}
		if first.framed() || !isFirstPerson(head(lines[0].Text, 80)) {
			claim(lines, output)
		}
		d.take(parseDiagnostics("", lines))
	} else if strings.Contains(text, "cty.") {
		d.take(nil, ctytext.Find(text))
	}
	return end
}

// splitsSentence reports whether blank line i was put into the middle of wrapped output.
func (d *document) splitsSentence(i int) bool {
	if i+1 == len(d.lines) || d.lines[i+1].Blank() {
		return false
	}
	previous, next := d.lines[i-1].Text, d.lines[i+1].trimmed()
	return previous != "" && !hasAnySuffix(previous, ".", "!", "?", "}", "`") && (isLower(next[0]) && !strings.HasSuffix(previous, ":") || hasAnyPrefix(next, `"`, ".", "cty."))
}

func containsLine(lines []line, part string) bool {
	for i := range lines {
		if strings.Contains(lines[i].Text, part) {
			return true
		}
	}
	return false
}
