package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/internal/paste"
)

const (
	// maxQuoted bounds the errors that are taken from the reporter's quotations.
	maxQuoted = 5
	// maxQuotedLines bounds the length of one.
	maxQuotedLines = 20
)

var (
	// errorLeadIns announce an error, in the few words before it.
	errorLeadIns = []string{"error", "fails with", "failed with", "failing with", "fail with", "ends with", "ends in", "stops with", "throws", "exception", "rejected with", "complains"}
	// failurePhrases are how programs word a failure.
	failurePhrases = []string{
		"error", "failed", "failure", "unable to", "cannot ", "can't ", "could not", "couldn't", "invalid", "not found", "does not exist", "already exists", "denied", "forbidden", "unauthorized",
		"not allowed", "not supported", "not permitted", "unsupported", "unexpected", "timeout", "timed out", "exceeded", "must be ", "to be one of", "is required", "bad request", "conflict", "malformed", "in use",
	}
)

// readQuoted finds the errors that have no "Error:" line and no well-known wording: a passage in
// backticks or quotation marks, or the text after words such as "It fails with:".
func (d *document) readQuoted() {
	leadIn, budget := "", maxProse
	for i := 0; i < len(d.lines) && budget > 0 && len(d.quoted) < maxQuoted; i++ {
		l := &d.lines[i]
		if l.Blank() || l.Kind == paste.Break {
			continue
		}
		budget -= len(l.Text)
		before := leadIn
		switch leadIn = ""; {
		case l.role != prose || l.Verbose || l.field == expectedField || l.field == referencesField:
		case d.startsQuotedError(i, before):
			end := d.quotedEnd(i)
			if l.framed() || announcesError(before) { // otherwise it may be the reporter's own sentence
				claim(d.lines[i:end], output)
			}
			d.quote(d.lines[i:end])
			i = end - 1
		case !l.framed():
			d.readSentences(head(l.Text, maxMessage))
			leadIn = l.Text
		}
	}
}

// startsQuotedError reports whether line i is a program's message, by its wording
// and by what announces it: the line before, the form's field, or a fence.
func (d *document) startsQuotedError(i int, leadIn string) bool {
	l := &d.lines[i]
	text := lower(head(l.trimmed(), maxKey))
	if !isMessage(text) || isProgress(l.trimmed()) || hasAnyPrefix(text, "warning", "#", "//", "- ", "* ", "1.", "$ ", "terraform ", "tofu ") {
		return false
	}
	announced := announcesError(leadIn) && (l.framed() || strings.HasSuffix(leadIn, ":"))
	inField := l.field == outputField || l.field == actualField
	startsOutput := l.framed() && i > 0 && (d.lines[i-1].Kind == paste.Break || isProgress(d.lines[i-1].trimmed()))
	if !announced && !inField && !startsOutput {
		return false
	}
	// Go programs chain their messages: "reading zone: not found".
	fails, chained := containsAny(text, failurePhrases...), strings.Contains(text, ": ")
	if l.framed() {
		return announced && (fails || chained) || startsOutput && fails && (chained || inField) && !containsAny(text, ":=", "err ", "err)", "errorf(")
	}
	first, _, _ := strings.Cut(text, ": ")
	chained = chained && !strings.Contains(first, ". ") // several sentences are a person's
	asProgram := isLower(l.trimmed()[0]) || hasAnyPrefix(text, "failed to ", "unable to ", "could not ", "cannot ")
	return !isFirstPerson(l.Text) && !strings.Contains(text, "`") && (announced && (chained || fails && asProgram) || chained && fails && asProgram)
}

// quotedEnd returns the index after the message that begins at start, with its source snippet.
func (d *document) quotedEnd(start int) int {
	end := start + 1
	for i := end; i < min(len(d.lines), start+maxQuotedLines); i++ {
		l := &d.lines[i]
		if l.Blank() && !l.divides() {
			continue
		}
		if l.role != prose || l.Kind != d.lines[start].Kind || l.Verbose || isProgress(l.trimmed()) || !l.framed() && isFirstPerson(l.Text) || i > end && !isSnippet(l.trimmed()) {
			break
		}
		end = i + 1
	}
	return end
}

// announcesError reports whether the end of a text leads up to an error, and does not deny one.
func announcesError(text string) bool {
	text = lower(tail(text, 60))
	if i := strings.LastIndex(strings.TrimRight(text, ". "), ". "); i >= 0 {
		text = text[i:]
	}
	return containsAny(text, errorLeadIns...) && !containsAny(text, "should", "would", "instead", "such as", "e.g") && !deniesSymptom(spaced(text))
}

// isMessage tells a sentence from a name, a command, a link or an assignment.
func isMessage(text string) bool {
	return strings.Count(text, " ") >= 2 && !isAssignment(text) && !hasAnyPrefix(text, "http", "![", "[", "<", "func ", "if ", "return ")
}

// readSentences reads the errors in one line of prose: those between marks, or else the rest
// of the line after "the error is:".
func (d *document) readSentences(text string) {
	known := len(d.quoted)
	for rest := text; len(d.quoted) < maxQuoted; {
		before, span, following, found := cutQuotation(rest)
		if !found {
			break
		}
		if rest = following; isMessage(span) && !hasAnyPrefix(span, "terraform ", "tofu ") && isError(before, span, rest) {
			d.quoteText(span)
		}
	}
	before, message, _ := strings.Cut(text, ": ")
	if len(d.quoted) == known && isMessage(message) && !isFirstPerson(message) && !strings.Contains(message, "`") &&
		(announcesError(tail(before, 20)) && containsAny(lower(message), failurePhrases...) || strings.HasPrefix(message, "Error ") && strings.Contains(message, ": ")) {
		d.quoteText(message)
	}
}

// cutQuotation finds the first passage in backticks or quotation marks.
func cutQuotation(text string) (before, span, rest string, found bool) {
	for i := range len(text) {
		mark := text[i : i+1]
		if mark != "`" && mark != `"` && (mark != "'" || i == 0 || text[i-1] != ' ') {
			continue
		}
		span, rest, found = strings.Cut(strings.TrimLeft(text[i:], mark), mark)
		return text[:i], strings.TrimSpace(span), strings.TrimLeft(rest, mark), found
	}
	return "", "", "", false
}

// isError reports whether a quoted passage is an error, by its own wording or by the words around it.
func isError(before, span, rest string) bool {
	announced := announcesError(tail(before, 30)) || hasAnyPrefix(rest, " error") && !containsAny(tail(before, 12), " no ", "without")
	fails := containsAny(lower(span), failurePhrases...)
	received := strings.Contains(span, ": ") || hasAnySuffix(strings.TrimRight(before, ": "), " get", " got", "etting", " gives", " returns", " returned")
	return isAPIError(span) || announced && (fails || strings.Count(span, " ") >= 4) || fails && received && !deniesSymptom(spaced(tail(before, 30)))
}

func (d *document) quote(lines []line) {
	found, _ := parseDiagnostics("", lines) // the values were collected with the paragraph
	d.quoted = append(d.quoted, found...)
}

func (d *document) quoteText(text string) {
	d.quote([]line{{Line: paste.Line{Text: text}}})
}
