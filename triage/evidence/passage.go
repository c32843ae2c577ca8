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
		case d.headsBox(i):
			end := d.diagnosticEnd(i, "")
			d.takeDiagnostic("", d.lines[i:end], d.lines[i:end])
			i = end
		case isTolerated(l.Text):
			i = d.takeTolerated(i)
		default:
			i = d.takeParagraph(i)
		}
	}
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
		if l.divides() || l.role != first.role || l.Boxed != first.Boxed || l.Verbose != first.Verbose || l.Blank() && !l.Boxed && !d.splitsOutput(end) {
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
	if isOrphanError(first, text) {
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

// isOrphanError reports whether a paragraph is an error that has lost its first line.
func isOrphanError(first *line, text string) bool {
	switch {
	case strings.HasPrefix(text, "Warning: "):
		return false
	case first.Boxed:
		return true
	case first.Verbose || !first.framed() && isFirstPerson(text):
		return impliedSummary(text) != ""
	}
	return looksLikeError(text)
}

// looksLikeError recognises an error that has no "Error:" before it.
func looksLikeError(text string) bool {
	return strings.ContainsAny(text, `:"=,`) && (isAPIError(text) || barePath(text) != "") || impliedSummary(text) != ""
}

// splitsOutput reports whether blank line i is in the middle of wrapped output, or of one error.
func (d *document) splitsOutput(i int) bool {
	if i+1 == len(d.lines) || d.lines[i+1].Blank() {
		return false
	}
	previous, next := d.lines[i-1].Text, d.lines[i+1].trimmed()
	return hasAnyPrefix(next, identityOpeners...) || previous != "" && !hasAnySuffix(previous, ".", "!", "?", "}", "`") && (isLower(next[0]) && !strings.HasSuffix(previous, ":") || hasAnyPrefix(next, `"`, ".", "cty."))
}

func containsLine(lines []line, part string) bool {
	for i := range lines {
		if strings.Contains(lines[i].Text, part) {
			return true
		}
	}
	return false
}
