package llm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// Limits in bytes. An excerpt's text and output have the whole limit each.
const (
	issueLimit     = 3000
	candidateLimit = 1000
	titleLimit     = 300
	summaryLimit   = 200
	namesLimit     = 300
)

// excerpt is all that leaves the server of an issue. Configuration, authors and
// the values in a plan have no place in it.
type excerpt struct {
	Title      string `json:"title"`
	Resources  string `json:"resources,omitempty"`
	Attributes string `json:"attributes,omitempty"`
	Text       string `json:"text,omitempty"`
	Output     string `json:"output,omitempty"`
}

// excerptOf scrubs before it cuts: half a secret is harder to recognise.
func excerptOf(facts evidence.Facts, limit int) excerpt {
	s := newScrubber(facts)
	attributes := slices.DeleteFunc(slices.Clone(facts.Attributes), func(name string) bool { return !s.names[name] })
	return excerpt{
		Title:      cut(s.scrub(facts.Title), titleLimit),
		Resources:  cut(strings.Join(facts.Resources, " "), namesLimit),
		Attributes: cut(strings.Join(attributes, " "), namesLimit),
		Text:       cut(s.scrub(facts.Prose), limit),
		Output:     cut(outputOf(facts, s), limit),
	}
}

var failureLine = regexp.MustCompile(`(?i)\b(?:error|fail|warning|panic|cannot|unable|invalid|denied|timed? ?out)`)

// outputOf retells the pasted output from what was recognised in it.
func outputOf(facts evidence.Facts, s scrubber) string {
	var pasted, lines []string
	for _, diagnostic := range facts.Diagnostics {
		pasted = append(pasted, diagnostic.Summary, diagnostic.Detail)
		for _, difference := range diagnostic.Differences {
			lines = append(lines, fmt.Sprintf("values of %s differ: %s", diagnostic.Attribute, difference.Change))
		}
	}
	for _, panicked := range facts.Panics {
		pasted = append(pasted, "panic: "+panicked.Message)
		lines = append(lines, "panic in "+panicked.Frame.Function)
	}
	for _, change := range facts.Changes {
		lines = append(lines, fmt.Sprintf("plan: %s %s", change.Action, change.Resource))
		for _, attribute := range change.Attributes {
			line := fmt.Sprintf("plan: %s changes: %s", attribute.Path, attribute.Change)
			if attribute.ForcesReplacement {
				line += ", forces replacement"
			}
			lines = append(lines, line)
		}
	}
	if len(pasted)+len(lines) > 0 {
		return strings.TrimSpace(s.scrub(strings.Join(pasted, "\n\n")) + "\n" + strings.Join(slices.Compact(lines), "\n"))
	}
	// Unrecognised output could be a state or variables file.
	lines = slices.DeleteFunc(strings.Split(s.scrub(facts.Output), "\n"), func(line string) bool { return !failureLine.MatchString(line) })
	return strings.Join(lines, "\n")
}

// says reports whether the excerpt holds a quotation, however that is spaced.
func (e excerpt) says(quote string) bool {
	if len(oneLine(strings.ReplaceAll(quote, removed, ""))) < minQuote {
		return false
	}
	return slices.ContainsFunc([]string{e.Title, e.Text, e.Output}, func(text string) bool {
		return strings.Contains(oneLine(text), oneLine(quote))
	})
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

func cut(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
