package provider

import (
	"strings"
	"unicode"
)

// hole stands for a value in the text of an error: a verb, or an expression that is no constant.
const hole = "\x00"

const (
	// maxErrorText is how much of a pasted error is compared.
	maxErrorText = 3000
	// maxValueText is the most that a value between two literals may take up.
	maxValueText = 700
	// distinctWords is the length from which a wording is unlikely to be a library's or an API's too.
	distinctWords = 4
)

// errorFormat is the wording of an error: literals, with a value between each two. The
// first is empty if the error starts with a value, and the last if it ends with one.
type errorFormat []string

// newErrorFormat takes a text with holes.
func newErrorFormat(text string) errorFormat {
	return strings.Split(strings.TrimRight(foldError(text), ". "), hole)
}

// pastedError prepares a pasted error for match.
func pastedError(message string) string {
	message = message[:min(len(message), maxErrorText)]
	return foldError(strings.ReplaceAll(message, hole, "")) + " "
}

// foldError drops what pasting and Markdown change: letter case, quotes, emphasis and line breaks.
func foldError(text string) string {
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune("`'\"\\*‘’“”", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	text = strings.Join(strings.Fields(text), " ")
	for strings.HasPrefix(text, "error: ") {
		text = text[len("error: "):]
	}
	return text
}

// fillVerbs replaces each verb of a printf format with the text of its argument.
func fillVerbs(format string, argument func(i int) string) string {
	var text strings.Builder
	for next := 0; ; {
		before, rest, found := strings.Cut(format, "%")
		text.WriteString(before)
		verb := strings.TrimLeft(rest, "+-# .0123456789[]*")
		if !found || verb == "" {
			return text.String()
		}
		switch flags := rest[:len(rest)-len(verb)]; {
		case verb[0] == '%':
			text.WriteByte('%')
		case strings.ContainsAny(flags, "[*"):
			// The arguments are out of step from here on.
			text.WriteString(hole)
			argument = func(int) string { return hole }
		case strings.IndexByte("svqw", verb[0]) >= 0:
			text.WriteString(argument(next))
			next++
		default:
			text.WriteString(hole)
			next++
		}
		format = verb[1:]
	}
}

// formatMatch is how a format fits a message.
type formatMatch struct {
	// start and end are the offsets of the first literal.
	start, end int
	// size counts the bytes of the literals that were found, and words their words.
	size, words int
}

// match finds the first place, from an offset on, where an error of this format can
// start: the offset itself, or just after a colon, where one error wraps another.
// A format that starts with a value can start anywhere.
func (f errorFormat) match(message string, from int) (formatMatch, bool) {
	literals, anywhere := f, false
	for len(literals) > 0 && strings.TrimSpace(literals[0]) == "" {
		literals, anywhere = literals[1:], true
	}
	if len(literals) == 0 {
		return formatMatch{}, false
	}
	for at, tries := from, 0; at < len(message) && tries < 20; at, tries = at+1, tries+1 {
		i := strings.Index(message[at:], literals[0])
		if i < 0 {
			break
		}
		if at += i; anywhere || at == from || followsWrapper(message[:at]) {
			if m, ok := matchLiterals(literals, message, at); ok && (!anywhere || m.words >= distinctWords-1) {
				return m, true
			}
		}
	}
	return formatMatch{}, false
}

// followsWrapper reports whether another error can start after this text.
func followsWrapper(before string) bool {
	before = strings.TrimRight(before, " [{")
	return strings.HasSuffix(before, ":") || strings.HasSuffix(before, "desc =") || strings.HasSuffix(before, ".")
}

// matchLiterals matches from an offset at which the first literal stands. A paste may
// be cut short, so the last literals may be absent if those before them are distinct.
func matchLiterals(literals []string, message string, at int) (formatMatch, bool) {
	m := formatMatch{start: at, end: at + len(literals[0])}
	for n, literal := range literals {
		if n > 0 && strings.HasPrefix(literal, " ") && message[at-1] == ' ' {
			at-- // an empty value leaves one space for both of its sides
		}
		i := strings.Index(message[at:min(len(message), at+maxValueText+len(literal))], literal)
		if i < 0 {
			return m, m.words >= distinctWords && len(message)-at < maxValueText
		}
		at += i + len(literal)
		m.size, m.words = m.size+len(literal), m.words+countWords(literal)
	}
	endsInWord := literals[len(literals)-1] != "" && at < len(message) && unicode.IsLetter(rune(message[at]))
	// A short error without a value at its end must be all there is, or it could be the start of any sentence.
	goesOn := literals[len(literals)-1] != "" && m.words < distinctWords && strings.Trim(message[at:], ". ") != ""
	return m, m.words > 0 && !endsInWord && !goesOn
}

func countWords(text string) int {
	count := 0
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, unicode.IsLetter) {
			count++
		}
	}
	return count
}
