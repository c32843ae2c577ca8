package paste

import (
	"slices"
	"strings"
)

const (
	// maxPrefix bounds the search for a prefix, in bytes.
	maxPrefix     = 160
	maxStringRows = 12
)

// stripKnownPrefixes removes quote marks, timestamps and log tags, in any order and number.
func stripKnownPrefixes(lines []Line) {
	// A wrapped string may go on with "> 5" or a time of day, so its rows lose no
	// more prefixes than the row on which it began.
	limit, rows, inString := 0, 0, false
	for i := range lines {
		line := &lines[i]
		count := 0
		for (!inString || count < limit) && stripOnePrefix(line) {
			count++
		}
		if rows++; !inString {
			limit, rows = count, 0
		}
		// A value that was cut off ends with its fence, or at the latest some rows on.
		inString = rows < maxStringRows && !strings.Contains(line.Text, fence) && endsInString(line.Text, inString)
	}
}

// endsInString follows the quotes of printed values through a line.
func endsInString(text string, inString bool) bool {
	if !inString {
		_, text, _ = strings.Cut(text, "cty.")
	}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			inString = !inString
		}
	}
	return inString
}

func stripOnePrefix(line *Line) bool {
	s := trimStart(line.Text)
	if s == "" {
		return false
	}
	n := 0
	switch {
	case s[0] == '>' && !strings.HasPrefix(s, ">="):
		line.Text = strings.TrimPrefix(s[1:], " ")
		return true
	case s[0] == '[' || s[0] == '#' || 'A' <= s[0] && s[0] <= 'Z' && line.Logged:
		if n = levelTag(s); n > 0 { // a plugin's own level follows Terraform's
			line.Verbose = containsAny(s[:n], "DEBUG", "TRACE", "debug")
		} else {
			n = timestamp(s)
		}
	case isDigit(s[0]):
		n = timestamp(s)
	case s[0] == 'p' || s[0] == 't':
		var plugin string
		if plugin, n = programTag(s, line.Logged); plugin != "" {
			line.Plugin = plugin
		}
	}
	if n == 0 {
		return false
	}
	line.Text, line.Logged = strings.TrimPrefix(s[n:], " "), true
	return true
}

// timestamp returns the length of a leading time of day, with or without date, zone and brackets.
func timestamp(s string) int {
	n := 0
	if s[0] == '[' {
		n++
	}
	if date := s[n:]; fits(date, "0000-00-00") || fits(date, "0000/00/00") {
		n = min(len(s), n+len("0000-00-00T"))
	}
	if !fits(s[n:], "00:00:00") {
		return 0
	}
	for n < len(s) && (isDigit(s[n]) || strings.IndexByte(":.,+-Z", s[n]) >= 0) {
		n++
	}
	if s[0] == '[' {
		if !strings.HasPrefix(s[n:], "]") {
			return 0
		}
		n++
	}
	if n < len(s) && !isSpace(s[n]) {
		return 0
	}
	return n
}

// fits reports whether s begins with the pattern, in which 0 stands for any digit.
func fits(s, pattern string) bool {
	if len(s) < len(pattern) {
		return false
	}
	for i := range len(pattern) {
		if s[i] != pattern[i] && (pattern[i] != '0' || !isDigit(s[i])) {
			return false
		}
	}
	return true
}

var levelTags = []string{
	"[TRACE]", "[DEBUG]", "[INFO]", "[WARN]", "[ERROR]", "##[error]", "##[warning]", "##[debug]",
	"STDOUT ", "STDERR ", "DEBUG ", "INFO ", "WARN ", "ERROR ",
}

func levelTag(s string) int {
	for _, tag := range levelTags {
		if strings.HasPrefix(s, tag) {
			return len(tag)
		}
	}
	return 0
}

// programTag reads "provider.terraform-provider-acme_v1.0.0:", or in a log the tool's own name.
func programTag(s string, logged bool) (plugin string, length int) {
	tag, _, found := strings.Cut(s[:min(len(s), maxPrefix)], ":")
	switch {
	case !found && (!logged || len(s) > maxPrefix) || strings.Contains(tag, " "): // an empty entry has no colon
		return "", 0
	case strings.HasPrefix(tag, "provider.terraform-provider-"), strings.HasPrefix(tag, "plugin.terraform-provider-"):
		_, plugin, _ = strings.Cut(tag, ".")
		return plugin, min(len(s), len(tag)+1)
	case logged && found && (tag == "terraform" || tag == "tofu"):
		return "", len(tag) + 1
	}
	return "", 0
}

// anchors begin a line of Terraform's output, so whatever precedes one may be a prefix.
var anchors = []string{boxTop, bar, "Error: ", "panic: ", "goroutine ", "Terraform will perform", "OpenTofu will perform", `~ resource "`, `-/+ resource "`}

var startsAnchor = func() (set [256]bool) {
	for _, anchor := range anchors {
		set[anchor[0]] = true
	}
	return set
}()

// stripRepeatedPrefixes learns a prefix from the text before an anchor, and removes
// it from the run of lines that repeat it. Numbers may differ from line to line.
func stripRepeatedPrefixes(lines []Line) {
	done := 0
	for i := 0; i < len(lines); i++ {
		prefix := beforeAnchor(lines[i].Text)
		if prefix == "" || !repeats(lines, i, prefix) {
			continue
		}
		first := i
		for first > done && (lines[first-1].Blank() || matchPrefix(lines[first-1].Text, prefix) >= 0) {
			first--
		}
		for i = first; i < len(lines); i++ {
			if n := matchPrefix(lines[i].Text, prefix); n >= 0 {
				lines[i].Text, lines[i].Logged = lines[i].Text[n:], true
				stripLogTags(&lines[i])
			} else if !lines[i].Blank() {
				break
			}
		}
		done = i
		i--
	}
}

// stripLogTags removes the known prefixes that a learned one had hidden.
func stripLogTags(line *Line) {
	for stripped := true; stripped; {
		stripped = !strings.HasPrefix(line.Text, ">") && stripOnePrefix(line)
	}
}

func beforeAnchor(line string) string {
	head := line[:min(len(line), maxPrefix)]
	for end := range len(head) {
		if !startsAnchor[head[end]] || !slices.ContainsFunc(anchors, func(anchor string) bool { return anchor[0] == head[end] && strings.HasPrefix(head[end:], anchor) }) {
			continue
		}
		if strings.Trim(head[:end], " \t`*-") == "" {
			return ""
		}
		return head[:end]
	}
	return ""
}

// repeats reports whether a neighbour of line i has the prefix too. Another
// "Error: " does not count, since the same message twice is no prefix.
func repeats(lines []Line, i int, prefix string) bool {
	for _, step := range [...]int{1, -1} {
		j := i + step
		if j >= 0 && j < len(lines) && lines[j].Blank() {
			j += step
		}
		if j < 0 || j >= len(lines) {
			continue
		}
		if n := matchPrefix(lines[j].Text, prefix); n >= 0 && !strings.HasPrefix(lines[j].Text[n:], "Error: ") {
			return true
		}
	}
	return false
}

// matchPrefix returns the length of the prefix in line, or -1.
func matchPrefix(line, prefix string) int {
	n := 0
	for prefix != "" {
		switch {
		case n == len(line):
			if trimStart(prefix) == "" {
				return n
			}
			return -1
		case isDigit(prefix[0]) && isDigit(line[n]):
			prefix, n = prefix[digits(prefix):], n+digits(line[n:])
		case prefix[0] == line[n]:
			prefix, n = prefix[1:], n+1
		default:
			return -1
		}
	}
	return n
}
