package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/internal/paste"
)

// field is the part of an issue form that a line stands under.
type field uint8

const (
	otherField field = iota
	noteField        // the template's own words to the reporter
	coreVersionField
	providerVersionField
	moduleVersionField
	versionsField       // several versions together
	lastGoodField       // the last version that worked
	productVersionField // the version of the managed product
	resourcesField
	configField
	outputField
	expectedField
	actualField
	referencesField
	issueTypeField
	titleField
)

// fieldOf tells a field by the words of its label, since every repository words them differently.
func fieldOf(label string) field {
	label = lower(head(label, 120))
	switch {
	case containsAny(label, "community note", "code of conduct", "existing issue", "existing github issue", "checklist",
		"confirmation", "contribution note", "like to implement", "willing to", "guidelines"):
		return noteField
	case strings.Contains(label, "version"):
		return versionFieldOf(label)
	case containsAny(label, "resource", "data source") && containsAny(label, "affected", "new ", "requested", "impacted", "which", "name"):
		return resourcesField
	case containsAny(label, "issue type", "type of issue", "issue kind"):
		return issueTypeField
	case strings.Contains(label, "expect"):
		return expectedField
	case containsAny(label, "config", "hcl"):
		return configField
	case containsAny(label, "output", "log", "error", "panic"):
		return outputField
	case containsAny(label, "actual", "observed", "current behavio", "what happened"):
		return actualField
	case containsAny(label, "reference", "related"):
		return referencesField
	case label == "environment" || label == "your environment":
		return versionsField
	}
	return otherField
}

func versionFieldOf(label string) field {
	core := containsAny(label, "terraform", "tofu", "core", "cli", "tf ")
	switch {
	case containsAny(label, "working", "worked", "known good", "last good") && !containsAny(label, "not work", "non-work") && (!core || strings.Contains(label, "provider")):
		return lastGoodField
	case strings.Contains(label, "provider") && core && containsAny(label, " and ", "(and ", "&", ",", "/", "+"):
		return versionsField
	case containsAny(label, "provider", "plugin"):
		return providerVersionField
	case strings.Contains(label, "module"):
		return moduleVersionField
	case core:
		return coreVersionField
	case strings.HasPrefix(label, "version") || strings.Contains(label, "versions"):
		return versionsField
	}
	return productVersionField
}

// bareLabels are the usual labels, which are known even where their "###" was lost.
var bareLabels = []string{
	"terraform version", "terraform core version", "terraform and provider version", "provider version", "module version",
	"affected resource", "new or affected resource", "terraform configuration", "debug output", "panic output",
	"expected behavio", "actual behavio", "observed behavio", "steps to reproduce", "important factoids", "community note",
	"additional information", "references", "description", "tl;dr",
}

func isBareLabel(text string) bool {
	if len(text) < 5 || len(text) > 44 || strings.ContainsAny(text, "0123456789_.`") {
		return false
	}
	text = lower(strings.TrimLeft(text, "-* "))
	for _, label := range bareLabels {
		if rest, found := strings.CutPrefix(text, label); found {
			rest = strings.Trim(rest, " :")
			return len(rest) <= 6 && !strings.Contains(rest, " ") || hasAnyPrefix(rest, "(s)", "[")
		}
	}
	return false
}

// readForm notes each line's field, and claims the template's own text.
func (d *document) readForm() {
	current, inNote := otherField, false
	for i := range d.lines {
		l := &d.lines[i]
		if l.Kind == paste.Text && !l.framed() && isBareLabel(l.trimmed()) {
			l.Kind = paste.Heading
		}
		if l.Kind == paste.Heading {
			current, l.role = fieldOf(l.Text), boilerplate
		}
		l.field = current
		if l.Blank() || l.Boxed || l.Logged {
			inNote = false
			continue
		}
		// People write on below a community note, so only its list is the template's.
		text := l.trimmed()
		inNote = current == noteField && (hasAnyPrefix(text, "* ", "- ") || inNote && text != l.Text || len(text) < 4)
		if inNote || isBoilerplate(text) {
			l.role = boilerplate
		}
	}
}

var (
	emptyAnswers = wordSet("_no_response_ no_response n/a na none nil null - -- --- ... . #0000 see_above see_below not_applicable tbd")
	// instructions begin the sentences that templates leave in sight.
	instructions = []string{
		"please vote on", "please do not leave", "if you are interested in working on", "please include all terraform",
		"please list the ", "please provide a link to", "please note:", "copy-paste your terraform", "copy and paste your terraform",
		"please use a service like", "for large terraform configs", "security, you can also encrypt", "for security, you can also",
		"run `terraform -v` to", "if this issue appears to affect multiple", "if terraform produced a panic",
		"what should have happened?", "what actually happened?", "are there anything atypical", "is there anything atypical",
		"are there any other github issues", "thank you for opening an issue", "a clear and concise description",
		"add any other context", "steps to reproduce the behavior", "if applicable, add screenshots", "gh-1234",
		"_this issue was ", "_first filed as", "if you reproduced the issue, please", "to obtain the debug output",
		"before you submit an issue", "1. remove the local `.terraform`", "2. re-initialize the project root", "3. re-attempt your terraform",
	}
)

// isBoilerplate recognises checkboxes, empty answers, placeholders and instructions.
func isBoilerplate(text string) bool {
	item := strings.TrimLeft(text, "-*# ")
	if hasAnyPrefix(item, "[x] ", "[X] ", "[ ] ") {
		return true
	}
	item = lower(head(item, 48))
	if len(text) <= 40 && !strings.Contains(text, " = ") {
		bare := strings.Trim(item, "`. ")
		if emptyAnswers[strings.ReplaceAll(bare, " ", "_")] || !strings.Contains(bare, " ") && strings.Contains(bare, "_xxxx") {
			return true
		}
	}
	return hasAnyPrefix(item, instructions...)
}
