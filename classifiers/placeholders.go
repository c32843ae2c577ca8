package classifiers

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/redact"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// placeholders are the names that a definition's sentences may put in braces.
var placeholders = []string{
	"resource", "attribute", "address", "upstream", "argument", "rival", "rival_address", "tool", "Tool", "last_good",
	"response", "difference", "blanks", "frame",
}

var (
	placeholder = regexp.MustCompile(`\$?\{[A-Za-z_]+\}`)
	// identifier guards the comment a second time; evidence has checked these names.
	identifier = regexp.MustCompile(`^[A-Za-z0-9_.*()/+-]+$`)
	// quotedPaths are the versions of Terraform that take only strings in ignore_changes.
	quotedPaths = version.MustConstraints(version.NewConstraint("< 0.12"))
)

const (
	ignoreArgument  = "`ignore_changes = [{argument}]`"
	unknownArgument = "ATTRIBUTE"
	maxIdentifier   = 200
)

// fill replaces the placeholders of a sentence. One that needs the last good
// version does not apply when the report names none.
func (s *situation) fill(template string) (text string, applies bool) {
	if !strings.Contains(template, "{") {
		return strings.TrimSpace(template), true
	}
	ignores := strings.Contains(template, "ignore_changes = [{argument}]")
	if ignores && s.expand("argument") == unknownArgument {
		entry := "an `ignore_changes` entry for the affected argument"
		if slices.Contains(s.clue.shows, showsReplace) {
			entry = "an `ignore_changes` entry for the argument marked `forces replacement`"
		}
		template = strings.ReplaceAll(template, ignoreArgument, entry)
		ignores = strings.Contains(template, "ignore_changes = [{argument}]")
	}
	if s.run.Upstream == "" {
		template = strings.ReplaceAll(template, "={upstream}", "")
	}
	if ignores && inRange(quotedPaths, s.Versions.Core) {
		template = strings.ReplaceAll(template, "ignore_changes = [{argument}]", `ignore_changes = ["`+strings.ReplaceAll(s.expand("argument"), "[0]", ".0")+`"]`)
	}
	text = placeholder.ReplaceAllStringFunc(template, func(braced string) string {
		if braced[0] == '$' {
			return braced
		}
		return s.expand(strings.Trim(braced, "{}"))
	})
	if ignores && strings.Contains(checked(s.attribute), ".") && !s.inSingleBlocks() {
		text += " That covers all of `" + s.expand("argument") + "`; a longer path narrows it, except inside a set."
	}
	return strings.TrimSpace(text), !strings.Contains(template, "{last_good}") || checked(s.Versions.LastGood) != ""
}

func (s *situation) expand(name string) string {
	switch name {
	case "resource":
		return cmp.Or(code(s.resource), "the resource")
	case "attribute":
		return cmp.Or(code(s.attribute), "the attribute")
	case "address":
		return describeAddress(s.run.Address, s.resource)
	case "upstream":
		return describeAddress(s.run.Upstream, "")
	case "rival_address":
		// Two owners are found in one file, so they are in the same module.
		modules, _, _ := strings.Cut(s.run.Address, s.resource+".")
		return describeAddress(modules+s.clue.rivalAddress, s.clue.rival)
	case "argument":
		if s.inSingleBlocks() {
			return strings.ReplaceAll(s.attribute, ".", "[0].")
		}
		outermost, _, _ := strings.Cut(checked(s.attribute), ".")
		return cmp.Or(outermost, unknownArgument)
	case "rival":
		return cmp.Or(code(s.clue.rival), "another resource")
	case "tool":
		return toolCommand(s.Facts)
	case "Tool":
		return cmp.Or(s.Versions.Tool, "Terraform")
	case "last_good":
		return checked(s.Versions.LastGood)
	case "response":
		return describeResponse(s.clue.status, s.clue.errorCode)
	case "difference":
		return describeDifference(s.clue)
	case "blanks":
		if redact.IsFreeForm(s.attribute) {
			return ""
		}
		return describeBlanks(s.clue.blanks)
	}
	if function := code(s.clue.frame.Function); function != "" {
		return "The top frame in its own code is " + function + "."
	}
	return ""
}

// inSingleBlocks reports that the schema has the attribute, and that each block around it is
// one of a kind. Then ignore_changes can name it, and leave its neighbours alone.
func (s *situation) inSingleBlocks() bool {
	for i, char := range s.attribute {
		if char == '.' && !slices.Contains(s.schema.SingleBlocks, s.attribute[:i]) {
			return false
		}
	}
	return checked(s.attribute) != "" && slices.Contains(s.lookup.Attributes, s.attribute)
}

// describeAddress keeps a command from running as it stands when a key is missing:
// without one, state rm would forget every instance.
func describeAddress(address, resource string) string {
	plain := strings.ReplaceAll(address, "[KEY]", "")
	switch known := checked(plain) != "" && !strings.HasSuffix(plain, "."); {
	case known && plain != address:
		return "'" + address + "'"
	case known:
		return address
	case checked(resource) != "":
		return resource + ".NAME"
	}
	return "ADDRESS"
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
	if clue.rewritten && clue.changes[0] == ctytext.NullVsEmpty {
		return "A block is removed and added again, with the same values apart from empty ones."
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
	if len(name) <= maxIdentifier && identifier.MatchString(name) {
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
