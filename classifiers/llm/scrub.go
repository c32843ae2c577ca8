package llm

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tftriage/tftriage/internal/redact"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

const (
	removed = "[removed]"
	// minValue is the length from which a value is looked for in other text.
	minValue = 4
)

var (
	doubleQuoted = regexp.MustCompile(`(?s)"((?:[^"\\]|\\.)*)"`)
	otherQuoted  = regexp.MustCompile("`[^`\n]+`|\\B'[^'\n]+'\\B|“[^”\n]+”|‘[^’\n]+’")
	heredocStart = regexp.MustCompile(`<<-?(\w+)\n`)
	assignment   = regexp.MustCompile(`([ \t]=[ \t]).*|(=)[^\s=]\S*`)
	// toldSecret matches a password that is given in a sentence, or glued to -p.
	toldSecret = regexp.MustCompile(`(?i)(\b(?:password|passphrase|secret|token|key)(?: is| was|:) )\S*[^\pL\s.,;:]\S*|(\s-p)[^\s=]*[^\pL\s=-]\S*`)
	// remoteID matches the way that providers name an object: reading Zone (ID): ...
	remoteID = regexp.MustCompile(` \(([^\s()]+)\)`)
	// terraformWord matches quoted text that is Terraform's own, not the reporter's.
	terraformWord = regexp.MustCompile(`^(?:(?:terraform |tofu )?(?:init|validate|plan|apply|destroy|import|refresh|taint|untaint)` +
		`|null|true|false|count|for_each|dynamic|depends_on|lifecycle|ignore_changes|create_before_destroy|timeouts)$`)
)

// scrubber removes values from one issue's text. redact.Scrub knows secrets by
// their look; a password that looks like a word is known only by its place.
type scrubber struct {
	// names are identifiers, which may stay even in quotes.
	names map[string]bool
	// values are the strings in the configuration and in errors, longest first.
	values []string
}

func newScrubber(facts evidence.Facts) scrubber {
	// Only Terraform's own grammar makes a name certain. Any other may be a value.
	names, likely := slices.Clone(facts.Resources), slices.Clone(facts.Attributes)
	var values, quoted []string
	for _, change := range facts.Changes {
		for _, attribute := range change.Attributes {
			names = append(names, attribute.Path)
		}
	}
	for _, block := range facts.Config {
		for _, argument := range block.Arguments {
			names = append(names, block.Type, argument.Path)
			values = append(values, insides(doubleQuoted, argument.Expression)...)
		}
	}
	for _, value := range facts.Values {
		values = append(values, insides(doubleQuoted, value.Text)...)
	}
	for _, diagnostic := range facts.Diagnostics {
		if diagnostic.Problem != "" {
			names = append(names, diagnostic.Attribute)
		}
		names = append(names, slices.DeleteFunc(slices.Clone(diagnostic.Codes), func(code string) bool { return slices.Contains(values, code) })...)
		message := diagnostic.Summary + "\n" + diagnostic.Detail
		quoted = slices.Concat(quoted, insides(doubleQuoted, message), insides(remoteID, message))
	}
	for _, name := range likely {
		if strings.Contains(name, "_") && !slices.Contains(values, name) {
			names = append(names, name)
		}
	}

	s := scrubber{names: map[string]bool{}}
	for _, name := range names {
		for _, part := range append(strings.Split(name, "."), name) {
			s.names[part] = true
		}
	}
	for _, value := range slices.Concat(values, quoted) {
		// Values are looked for after redact.Scrub, so in the form that it leaves them.
		if value = redact.Scrub(value); len(value) >= minValue && !s.names[value] {
			s.values = append(s.values, value)
		}
	}
	slices.SortFunc(s.values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	s.values = slices.Compact(s.values)
	return s
}

// insides returns the pattern's first group, for each match.
func insides(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func (s scrubber) scrub(text string) string {
	text = withoutHeredocs(withoutCtyValues(strings.Map(dropControl, text)))
	paragraphs := strings.Split(text, "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = s.withoutQuoted(paragraph)
	}
	text = assignment.ReplaceAllString(strings.Join(paragraphs, "\n\n"), "$1$2"+removed)
	text = redact.Scrub(toldSecret.ReplaceAllString(text, "$1$2"+removed))
	for _, value := range s.values {
		text = withoutWord(text, value)
	}
	return strings.TrimSpace(text)
}

func dropControl(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return -1
	}
	return r
}

func withoutCtyValues(text string) string {
	var out strings.Builder
	kept := 0
	for _, value := range ctytext.Find(text) {
		out.WriteString(text[kept:value.Start] + removed)
		kept = value.End
	}
	return out.String() + text[kept:]
}

// withoutHeredocs takes one that never ends to run to the end of the text.
func withoutHeredocs(text string) string {
	var out strings.Builder
	marker := ""
	for line := range strings.Lines(text) {
		if marker != "" {
			if strings.TrimSpace(line) == marker {
				marker = ""
			}
			continue
		}
		if match := heredocStart.FindStringSubmatch(line); match != nil {
			marker, line = match[1], strings.Replace(line, match[0], removed+"\n", 1)
		}
		out.WriteString(line)
	}
	return out.String()
}

// withoutQuoted works on a paragraph, since wrapping breaks strings across lines.
func (s scrubber) withoutQuoted(paragraph string) string {
	if strings.Contains(doubleQuoted.ReplaceAllString(paragraph, ""), `"`) {
		// With a stray quote there is no telling inside from outside.
		before, _, _ := strings.Cut(paragraph, `"`)
		paragraph = before + removed
	}
	unlessName := func(quoted string) string {
		if inner := strings.Trim(quoted, "\"'`“”‘’"); s.names[inner] || terraformWord.MatchString(inner) {
			return quoted
		}
		return removed
	}
	return otherQuoted.ReplaceAllStringFunc(doubleQuoted.ReplaceAllStringFunc(paragraph, unlessName), unlessName)
}

// withoutWord removes a value wherever it is not just part of a longer word.
func withoutWord(text, value string) string {
	if !strings.Contains(text, value) || strings.Contains(removed, value) {
		return text
	}
	parts := strings.Split(text, value)
	var out strings.Builder
	for i, part := range parts[:len(parts)-1] {
		out.WriteString(part)
		if next := parts[i+1]; part != "" && isWordByte(part[len(part)-1]) || next != "" && isWordByte(next[0]) {
			out.WriteString(value)
		} else {
			out.WriteString(removed)
		}
	}
	return out.String() + parts[len(parts)-1]
}

func isWordByte(c byte) bool {
	return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
