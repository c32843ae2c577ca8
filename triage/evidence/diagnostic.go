package evidence

import (
	"cmp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftriage/tftriage/internal/paste"
	"github.com/tftriage/tftriage/internal/redact"
	"github.com/tftriage/tftriage/triage/ctytext"
)

// parseDiagnostics reads one error, whose summary may be missing. It is several
// errors if the lines hold several details that have lost their summaries.
func parseDiagnostics(summary string, lines []line) (found []Diagnostic, values []ctytext.Value) {
	var snippet, message []line
	for i := range lines {
		if isSnippet(lines[i].trimmed()) && (len(message) == 0 || len(snippet) > 0 || !isDigit(lines[i].trimmed()[0])) {
			snippet = append(snippet, lines[i])
		} else if !lines[i].Blank() {
			message = append(message, lines[i])
		}
	}
	detail := strings.TrimRight(unwrap(message), "`")
	if known := knownSummary(summary); known != "" {
		// Line breaks get lost, and wrappers join the two parts with a colon.
		summary, detail = known, strings.TrimSpace(strings.TrimLeft(summary[len(known):], ":.` ")+" "+detail)
	}
	if summary == "" && (hasAnyPrefix(detail, reportIt) && len(detail) < 120 || detail == "") {
		return nil, nil // the tail of an error says nothing
	}
	wrapped := strings.Contains(detail, "cty.") && breaksInString(message)
	for _, part := range splitDetails(detail) {
		d := Diagnostic{Summary: summary, Detail: part}
		d.read(snippet)
		if wrapped && alikeButForSpaces(d.Values) {
			d.Differences = nil
		}
		found, values = append(found, d), append(values, d.Values...)
		summary, snippet = "", nil
	}
	return found, values
}

// splitDetails cuts text wherever a second consistency error begins.
func splitDetails(text string) []string {
	var parts []string
	for {
		_, rest, found := strings.Cut(text, reportIt)
		next := strings.Index(rest, "issue tracker.")
		if !found || next < 0 {
			return append(parts, text)
		}
		rest = strings.TrimSpace(rest[next+len("issue tracker."):])
		part := strings.TrimSpace(text[:len(text)-len(rest)])
		if parts = append(parts, part); impliedSummary(head(rest, 2*maxKey)) == "" && !strings.Contains(head(rest, 2*maxKey), "cty.") {
			return parts
		}
		text = strings.TrimPrefix(rest, "Error: ")
	}
}

// reportIt begins the sentence that closes each consistency error.
const reportIt = "This is a bug in the provider"

// read fills in all that the summary, the detail and the source snippet tell.
func (d *Diagnostic) read(snippet []line) {
	text := strings.TrimSpace(d.Summary + " " + d.Detail)
	if end := strings.Index(text, reportIt); end > 0 {
		text = strings.TrimSpace(text[:end]) // so that it is no part of a value that was cut off
	}
	words := blankKeys(d.readValues(text))
	if implied := impliedSummary(words); implied != "" && knownSummary(d.Summary) == "" {
		d.Summary, d.Detail = implied, strings.TrimSpace(strings.TrimPrefix(d.Summary+" "+d.Detail, implied))
		words = implied + " " + words
	} else if d.Summary == "" {
		d.Summary, d.Detail = d.Detail, ""
	}
	place := unwrap(snippet)
	d.Provider = providerIn(words + " " + place)
	if isConsistencyError(d.Summary) {
		d.readEnvelope(words)
		d.readProblem(words)
	} else if d.Summary == identitySummary {
		d.Problem = identityProblem(d.Detail)
	} else if d.Attribute = barePath(words); d.Attribute != "" {
		d.readProblem(words)
	} else {
		if d.Problem = problemIn(words, otherWordings); d.Problem == UnsupportedArgument && strings.Contains(place, ` in module "`) {
			d.Problem = UnsupportedInput
		}
		if d.Attribute = attributeInMessage(words); isValueIn(snippet, d.Attribute) {
			d.Attribute = ""
		}
		if mayBeValue(d.Attribute, words, false) {
			d.Attribute = cmp.Or(attributeInSnippet(snippet), d.Attribute)
		}
		d.Codes, d.Status = apiCodes(words), httpStatus(words)
	}
	if d.Resource == "" {
		d.readPlace(place, words)
	}
	d.InProviderBlock = d.Resource == "" && containsAny(place, ` in provider "`, `with provider["`)
	if d.Attribute == "" && d.Resource != "" {
		d.Attribute = attributeInSnippet(snippet)
	}
}

// readValues finds the printed values, and returns the text with a V in place of
// each, so that no phrase inside a value is taken for Terraform's own.
func (d *Diagnostic) readValues(text string) string {
	if !strings.Contains(text, "cty.") {
		return text
	}
	d.Values = ctytext.Find(text)
	var words strings.Builder
	kept := 0
	for _, value := range d.Values {
		words.WriteString(text[kept:value.Start])
		words.WriteByte('V')
		kept = value.End
	}
	words.WriteString(text[kept:])
	return words.String()
}

// readProblem names a consistency error's problem, and compares its two sides.
func (d *Diagnostic) readProblem(words string) {
	d.Problem = problemIn(words, consistencyWordings)
	var sides []cty.Value
	for _, value := range d.Values {
		if !value.Complete {
			break
		}
		sides = append(sides, value.Value)
	}
	switch {
	case len(sides) >= 2 && d.Problem == ValueChanged:
		d.Differences = ctytext.Compare(sides[0], sides[1])
	case len(sides) >= 2 && d.Problem == ConfigMismatch: // the configuration came first
		d.Differences = ctytext.Compare(sides[1], sides[0])
	case len(sides) == 1 && d.Problem == BecameNull:
		d.Differences = ctytext.Compare(sides[0], cty.NullVal(sides[0].Type()))
	case len(sides) == 1 && d.Problem == WasNull:
		d.Differences = ctytext.Compare(cty.NullVal(sides[0].Type()), sides[0])
	}
	for i := range d.Differences {
		d.Differences[i].Path = redact.WithoutKeys(d.Differences[i].Path)
		if redact.IsFreeForm(d.Attribute) {
			d.Differences[i].Path = ""
		}
	}
}

// readPlace finds the resource in the snippet, or failing that in the message.
func (d *Diagnostic) readPlace(place, words string) {
	for _, text := range []string{place, words} {
		for rest := " " + text; rest != ""; {
			rest = after(rest, " with ")
			if addr, end, ok := parseAddress(rest); ok && strings.HasPrefix(strings.TrimLeft(end, "`"), ",") {
				d.Address, d.KeyedAddress, d.Resource = addr.text, addr.keyed, addr.resource
				return
			}
		}
		for _, marker := range []string{`in resource "`, `in data "`, `in ephemeral "`, `resource type "`, `support data source "`, `support resource: `} {
			if name := leading(after(text, marker), isWord); isSnakeCase(name) {
				d.Resource = name
				return
			}
		}
	}
	if addr, ok := firstAddress(head(words, 4096)); ok {
		d.Address, d.KeyedAddress, d.Resource = addr.text, addr.keyed, addr.resource
	}
}

// isLoose reports an address that was found in the middle of a message, where a table's
// or a host's name, such as sales_eu.orders, reads the same.
func (d *Diagnostic) isLoose() bool {
	if d.Resource == "" || d.Tolerated || isConsistencyError(d.Summary) {
		return false
	}
	before, _, found := strings.Cut(head(d.Summary+" "+d.Detail, 4096), d.Resource+".")
	return found && before != "" && !hasAnySuffix(before, " with ", ".", "* ", `"address": "`, `"address":"`)
}

// titleDiagnostics reads an error that the title quotes.
func titleDiagnostics(title string) []Diagnostic {
	summary := after(head(title, 1024), "Error: ")
	for _, known := range summaries {
		if i := strings.Index(head(title, 1024), known); i >= 0 && summary == "" {
			summary = title[i:]
		}
	}
	if summary == "" && !looksLikeError(title) {
		return nil
	}
	var lines []line
	if summary == "" {
		lines = []line{{Line: paste.Line{Text: title}}}
	}
	found, _ := parseDiagnostics(summary, lines)
	if len(found) == 0 {
		return nil
	}
	found[0].InTitle = true
	return found[:1]
}

// distinct drops the errors that were pasted twice, and a summary that is quoted apart from its full error.
func distinct(all []Diagnostic) []Diagnostic {
	isBare := func(d Diagnostic) bool { return d.Resource == "" && d.Attribute == "" && len(d.Values) == 0 }
	full := map[string]bool{}
	for _, d := range all {
		full[d.Summary] = full[d.Summary] || !isBare(d) && isConsistencyError(d.Summary)
	}
	type key struct{ summary, detail, address, resource, attribute string }
	seen := make(map[key]bool, len(all))
	kept := all[:0]
	for _, d := range all {
		if k := (key{d.Summary, d.Detail, d.Address, d.Resource, d.Attribute}); !seen[k] && (!full[d.Summary] || !isBare(d)) {
			seen[k], kept = true, append(kept, d)
		}
	}
	return kept
}
