package evidence

import "strings"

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
		if isAddress && !l.Verbose && strings.HasPrefix(rest, ":") && !isProgress(text) && (bulleted || !strings.HasPrefix(text, "provider.") && containsAny(rest, "rror", "ailed", "ailure")) {
			return text, true
		}
	}
	if rest, found := strings.CutPrefix(text, "Error"); found {
		if message, found := strings.CutPrefix(strings.TrimLeft(rest, " "), ":"); found {
			message = strings.TrimSpace(message)
			return message, message != "" || l.Boxed
		}
		return text, !l.Boxed && !l.Verbose && strings.HasPrefix(rest, " ") && strings.Contains(rest, ": ") && (l.framed() || !isFirstPerson(rest))
	}
	if l.Boxed || l.Verbose { // a debug log is full of errors that were expected or retried
		return "", false
	}
	if i := strings.Index(head(text, 300), "Error: "); i > 0 && !isWord(text[i-1]) && !strings.HasSuffix(text[:i], "Original ") &&
		!strings.Contains(text[:i], "cty.") && (l.framed() || len(text[:i]) < 80 && text[i-1] != '"' || knownSummary(text[i+7:]) != "") {
		if summary = text[i+7:]; strings.Count(text[:i], "`")%2 == 1 {
			summary, _, _ = strings.Cut(summary, "`")
		}
		return summary, true
	}
	if hasAnyPrefix(text, "error: ", "ERROR: ") {
		return text[7:], true
	}
	return "", false
}

// headsBox reports whether line i is an error's first row, copied from past its "Error:".
func (d *document) headsBox(i int) bool {
	return !d.lines[i].Boxed && i+1 < len(d.lines) && d.lines[i+1].Boxed && impliedSummary(d.lines[i].Text) != "" && !isFirstPerson(d.lines[i].Text)
}

// diagnosticEnd returns the index after the last line of the diagnostic that opens at start.
func (d *document) diagnosticEnd(start int, summary string) int {
	first := &d.lines[start]
	boxed := first.Boxed
	known := knownSummary(summary) != ""
	owesDetail := known && knownSummary(summary) == summary // Terraform's own summaries always have one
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
		// Terraform's own details end in a full stop, wherever a paste has put blank lines.
		owesDetail = isSnippet(text) || known && !hasAnySuffix(text, ".", "?", "`") && !hasAnyPrefix(text, "Suggested ", "Target ")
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
	case l.Kind != d.lines[end-1].Kind || l.Verbose && !d.lines[end-1].Verbose:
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
	"Terraform Version: ", "Resource ID: ", "Diff One", "Diff Two", "Current Identity:", "New Identity:", "tftypes.Object[",
}

// identityOpeners begin the later paragraphs of the error about a changed identity.
var identityOpeners = []string{"This is always a problem", "Current Identity:", "New Identity:"}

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
