// Package paste recovers a program's output from the text that was pasted into an issue. It
// has no rules for particular CI vendors and does not interpret the content: it turns a body
// into lines as the tool or the person wrote them, each marked with where it was found, such
// as a code block or Terraform's box.
//
// The repairs run from the outside in, each in one pass:
//
//  1. characters: line ends, colour codes, invisible spaces, HTML entities
//  2. prefixes: quote marks, timestamps, log tags, and whatever else repeats
//     at the start of every line around an error
//  3. Markdown: fences, headings, comments, then tags and emphasis
//  4. terminals: Terraform's box, and words cut at the edge of the screen
//
// A printed value may itself hold curly quotes, tags or a leading ">", so repairs that could
// alter one are skipped where the value looks intact.
package paste

import "strings"

// Kind is how Markdown shows a line.
type Kind uint8

// The kinds of line.
const (
	Text Kind = iota
	Code
	Heading
	// Break is an empty line that stands for a fence, or an end of a box.
	Break
)

// Line is one repaired line, with its indentation but no trailing space.
type Line struct {
	Text string
	// Plugin is the file name of the plugin that a log prefix credited the line to.
	Plugin string
	Kind   Kind
	// Boxed marks a row of Terraform's box.
	Boxed bool
	// Logged marks a line that lost a log's prefix.
	Logged bool
	// Verbose marks one logged at the level of debugging or tracing.
	Verbose bool
}

// Blank reports whether the line is empty.
func (l Line) Blank() bool { return l.Text == "" }

// Repair returns the lines of a Markdown body or of raw terminal output.
func Repair(body string) []Line {
	lines := splitLines(repairCharacters(body))
	stripKnownPrefixes(lines)
	stripRepeatedPrefixes(lines)
	lines = readMarkdown(lines)
	stripMarkup(lines)
	return unbox(lines)
}

// Title repairs text that belongs on one line.
func Title(title string) string {
	return strings.Join(strings.Fields(boxRemover.Replace(repairCharacters(title))), " ")
}

// maxLines bounds the memory that a text of very short lines can take.
const maxLines = 500_000

// splitLines keeps one empty line of each run. Of too many lines it drops the
// middle, since a report begins with its form and a log ends with its error.
func splitLines(text string) []Line {
	total, number := strings.Count(text, "\n")+1, 0
	lines := make([]Line, 0, min(total, maxLines))
	for line := range strings.SplitSeq(text, "\n") {
		if number++; number > maxLines/2 && number <= total-maxLines/2 {
			continue
		}
		line = trimEnd(line)
		if n := openingFrame(line); n > 0 {
			lines, line = append(lines, Line{Text: line[:n]}), line[n:]
		}
		if line != "" || len(lines) > 0 && !lines[len(lines)-1].Blank() {
			lines = append(lines, Line{Text: line})
		}
	}
	return lines
}

// openingFrame returns the length of a fence or <pre> that output follows on the
// same line, where it would hide that line's prefix.
func openingFrame(line string) int {
	if rest, fenced := strings.CutPrefix(line, fence); fenced && rest != "" && !isLanguage(rest) && !strings.Contains(rest, "`") {
		return len(fence)
	}
	if strings.HasPrefix(line, "<") {
		if before, rest, found := strings.Cut(line, "<pre>"); found && rest != "" {
			return len(before) + len("<pre>")
		}
	}
	return 0
}

func trimEnd(s string) string {
	for s != "" && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

func trimStart(s string) string {
	for s != "" && isSpace(s[0]) {
		s = s[1:]
	}
	return s
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// digits returns the length of the run of digits at the start of s.
func digits(s string) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}
