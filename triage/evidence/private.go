package evidence

import (
	"slices"
	"strconv"
	"strings"
)

// blankKeys puts "K" in place of each quoted instance or map key, so that no phrase
// inside one is taken for Terraform's own.
func blankKeys(text string) string {
	var out strings.Builder
	kept := 0
	for i := 1; i < len(text); i++ {
		if text[i] != '"' || !opensKey(text[:i]) {
			continue
		}
		if key, err := strconv.QuotedPrefix(head(text[i:], maxKey)); err == nil {
			out.WriteString(text[kept:i] + `"K"`)
			kept = i + len(key)
			i = kept - 1
		}
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

func opensKey(before string) bool {
	if name, indexed := strings.CutSuffix(before, "["); indexed && name != "" {
		last := name[len(name)-1]
		return (isName(last) || last == ']') && !hasAnySuffix(name, " provider", `"provider`)
	}
	return hasAnySuffix(before, " element ", " block key ", " map key ")
}

// mayBeValue reports an attribute that was read from a place where providers also
// print a value, or the name of an object.
func mayBeValue(attribute, message string) bool {
	return attribute != "" && !strings.Contains(attribute, ".") && containsAny(head(message, 4096),
		`expected "`+attribute+`"`, "expected `"+attribute+"`", "expected '"+attribute+"'",
		"setting "+attribute, `setting "`+attribute, "setting `"+attribute, "setting '"+attribute)
}

// dropValuesReadAsAttributes keeps such an attribute if the issue assigns to it. Failing
// that, it must never be assigned as a value, and have several words or stand in the title.
func dropValuesReadAsAttributes(facts *Facts, issue *document) {
	var arguments, values map[string]bool
	for i := range facts.Diagnostics {
		d := &facts.Diagnostics[i]
		if !mayBeValue(d.Attribute, d.Summary+" "+d.Detail) || slices.Contains(freeMaps, d.Attribute) {
			continue
		}
		if arguments == nil {
			arguments, values = issue.assignments()
		}
		plausible := strings.Contains(d.Attribute, "_") || mentions(facts.Title, d.Attribute)
		if !arguments[d.Attribute] && (values[d.Attribute] || !plausible) {
			d.Attribute = ""
		}
	}
}

// assignments returns the names before each = or {, and the strings after each =.
func (d *document) assignments() (arguments, values map[string]bool) {
	arguments, values = map[string]bool{}, map[string]bool{}
	for i := range d.lines {
		text := d.lines[i].Text
		at := strings.IndexAny(text, "={")
		if at < 0 {
			continue
		}
		arguments[trailing(strings.TrimRight(text[:at], " \t"), isName)] = true
		for n, part := range strings.Split(text[at:], `"`) {
			if n%2 == 1 {
				values[part] = true
			}
		}
	}
	return arguments, values
}
