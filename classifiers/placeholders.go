package classifiers

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/redact"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// placeholders are the names that a definition's sentences may put in braces.
var placeholders = []string{
	"resource", "attribute", "address", "argument", "rival", "tool", "Tool", "last_good", "response", "difference", "blanks", "frame",
}

var (
	placeholder = regexp.MustCompile(`\$?\{[A-Za-z_]+\}`)
	// identifier guards the comment a second time; evidence has checked these names.
	identifier = regexp.MustCompile(`^[A-Za-z0-9_.*()/+-]{1,200}$`)
)

const (
	ignoreArgument  = "`ignore_changes = [{argument}]`"
	unknownArgument = "ATTRIBUTE"
)

// fill replaces the placeholders of a sentence. One that needs the last good
// version does not apply when the report names none.
func fill(template string, d *dossier, clue *clue) (text string, applies bool) {
	if strings.Contains(template, ignoreArgument) && expand("argument", d, clue) == unknownArgument {
		entry := "an `ignore_changes` entry for the affected argument"
		if slices.Contains(clue.shows, showsReplace) {
			entry = "an `ignore_changes` entry for the argument marked `forces replacement`"
		}
		template = strings.ReplaceAll(template, ignoreArgument, entry)
	}
	text = placeholder.ReplaceAllStringFunc(template, func(braced string) string {
		if braced[0] == '$' {
			return braced
		}
		return expand(strings.Trim(braced, "{}"), d, clue)
	})
	if strings.Contains(template, "ignore_changes = [{argument}]") && strings.Contains(expand("attribute", d, clue), ".") {
		text += " That covers all of `" + expand("argument", d, clue) + "`; a longer path narrows it, except inside a set."
	}
	return strings.TrimSpace(text), checked(d.Versions.LastGood) != "" || !strings.Contains(template, "{last_good}")
}

func expand(name string, d *dossier, clue *clue) string {
	resource, attribute := clue.resource, clue.attribute
	// The issue's own names stand in only when they are about the same resource.
	if len(d.Resources) == 0 || resource == "" || resource == d.Resources[0] {
		resource, attribute = cmp.Or(resource, cmp.Or(d.Resources...)), cmp.Or(attribute, soundAttribute(d.Facts))
	}
	switch name {
	case "resource":
		return cmp.Or(code(resource), "the resource")
	case "attribute":
		return cmp.Or(code(attribute), "the attribute")
	case "address":
		return describeAddress(clue)
	case "argument":
		outermost, _, _ := strings.Cut(checked(attribute), ".")
		return cmp.Or(outermost, unknownArgument)
	case "rival":
		return cmp.Or(code(clue.rival), "another resource")
	case "tool":
		return toolCommand(d.Facts)
	case "Tool":
		return cmp.Or(d.Versions.Tool, "Terraform")
	case "last_good":
		return checked(d.Versions.LastGood)
	case "response":
		return describeResponse(clue.status, clue.errorCode)
	case "difference":
		return describeDifference(clue)
	case "blanks":
		if redact.IsFreeForm(attribute) {
			return ""
		}
		return describeBlanks(clue.blanks)
	}
	if function := code(clue.frame.Function); function != "" {
		return "The top frame in its own code is " + function + "."
	}
	return ""
}

// describeAddress keeps a command from running as it stands when a key is missing:
// without one, state rm would forget every instance.
func describeAddress(clue *clue) string {
	switch {
	case checked(clue.address) == "":
		return "ADDRESS"
	case clue.keyed != "" && strings.ReplaceAll(clue.keyed, "[KEY]", "") == clue.address:
		return "'" + clue.keyed + "'"
	}
	return clue.address
}

// soundAttribute is the attribute, unless it is a guess that the title does not bear out.
func soundAttribute(facts evidence.Facts) string {
	attribute := cmp.Or(facts.Attributes...)
	if facts.AttributesGuessed && (len(facts.Attributes) > 1 || !strings.Contains(facts.Title, attr.Leaf(attribute))) {
		return ""
	}
	return attribute
}

func toolCommand(facts evidence.Facts) string {
	if facts.Versions.Tool == "OpenTofu" {
		return "tofu"
	}
	return "terraform"
}

func describeResponse(status int, errorCode string) string {
	switch name := code(errorCode); {
	case name != "" && status >= 400:
		return fmt.Sprintf("The response was HTTP %d, %s.", status, name)
	case name != "":
		return "The error code is " + name + "."
	case status >= 400:
		return fmt.Sprintf("The response was HTTP %d.", status)
	}
	return ""
}

var differenceSentences = map[ctytext.Change]string{
	ctytext.LetterCase:     "They differ only in letter case.",
	ctytext.WhiteSpace:     "They differ only in white space.",
	ctytext.NullVsEmpty:    "One is null and the other is empty.",
	ctytext.Order:          "They hold the same items in another order.",
	ctytext.EquivalentJSON: "They are the same JSON, laid out or ordered differently.",
	ctytext.NumberFormat:   "They are the same number, written or rounded differently.",
	ctytext.TimeFormat:     "They are the same time, written differently.",
}

// describeDifference speaks only when one kind of change explains everything.
func describeDifference(clue *clue) string {
	if len(clue.changes) != 1 {
		return ""
	}
	return differenceSentences[clue.changes[0]]
}

func describeBlanks(blanks ctytext.Blanks) string {
	names, state := blanks.Unknown, "unknown at plan time"
	if len(names) == 0 {
		names, state = slices.Concat(blanks.Null, blanks.Empty), "null or empty in the plan"
	}
	var spans []string
	for _, name := range names {
		if span := code(redact.WithoutKeys(name)); span != "" && !slices.Contains(spans, span) {
			spans = append(spans, span)
		}
	}
	switch len(spans) {
	case 0:
		return ""
	case 1:
		return "Its " + spans[0] + " was " + state + "."
	}
	return "Its " + enumerate(spans) + " were " + state + "."
}

// enumerate lists up to three things, and counts the rest.
func enumerate(items []string) string {
	const most = 3
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func checked(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return ""
}

func code(name string) string {
	if checked(name) == "" {
		return ""
	}
	return "`" + name + "`"
}
