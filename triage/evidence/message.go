package evidence

import (
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
)

// metaArguments belong to the language, not to a provider's schema.
var metaArguments = wordSet(`for_each count depends_on provider providers lifecycle dynamic provisioner connection
	ignore_changes create_before_destroy prevent_destroy replace_triggered_by required_providers required_version`)

// sharedNames are the language's, as in a module block, and also attributes of many resources.
var sharedNames = wordSet("source version content")

// attributeMarkers say where an error of Terraform or of a plugin SDK names an
// attribute: after the marker, and where given, before one of the endings.
var attributeMarkers = []struct {
	marker  string
	endings []string
}{
	{"An argument named ", nil},
	{"Blocks of type ", nil},
	{"The argument ", []string{" is required", " was already"}},
	{"attribute named ", nil},
	{"invalid or unknown key: ", nil},
	{"unsupported attribute ", nil},
	{"Inappropriate value for attribute ", nil},
	{"Can't configure a value for ", nil},
	{"expected length of ", []string{" to "}},
	{"expected type of ", []string{" to "}},
	{"expected ", []string{" to be", " to contain", " to not", " not to", " to have", " to match"}},
	{"invalid value for ", []string{" (", ":"}},
	{"setting ", []string{":", " error", " for ", " in state"}},
	{"flattening ", []string{":"}},
	{"expanding ", []string{":"}},
	{"Mismatch reason: attribute mismatch: ", nil},
	{"Mismatch reason: extra attributes: ", nil},
	{"Too many ", []string{" blocks"}},
	{"Insufficient ", []string{" blocks"}},
}

// attributeInMessage returns the attribute that an error other than a consistency error names.
func attributeInMessage(words string) string {
	words = head(words, 4096)
	if list := after(words, "Invalid address to set: []string{"); list != "" {
		list, _, _ = strings.Cut(list, "}")
		return flatPath(strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(`", \`, r) }))
	}
	if path, _ := parsePath(after(words, "Path: ")); path != "" && strings.Contains(words, "Conversion Error") {
		return path
	}
	for rest := after(words, "Attribute "); rest != ""; rest = after(rest, "Attribute ") { // the framework's validators
		if path, end := parsePath(rest); path != "" && hasAnyPrefix(strings.TrimLeft(end, `"`), " value", " must", " string", " list", " set", " map", " cannot") {
			return path
		}
	}
	for _, ending := range []string{": '' expected type", ": '': source data", ": must be a map"} { // the SDK's field writer
		if before, _, found := strings.Cut(words, ending); found {
			if path, _ := leadingFlatPath(trailing(tail(before, maxPath), isPath)); path != "" {
				return path
			}
		}
	}
	for _, m := range attributeMarkers {
		rest := after(words, m.marker)
		path, end := leadingFlatPath(rest)
		if path != "" && !metaArguments[path] && (!plainWords[path] || !isLetter(rest[0])) && (m.endings == nil || hasAnyPrefix(end, m.endings...)) {
			return path
		}
	}
	return attributeAsSubject(words)
}

// plainWords follow those markers in ordinary sentences.
var plainWords = wordSet("state up the a an it id resource resources data value argument variable function string provider response request length source content")

// attributeAsSubject reads messages that begin with the attribute: `"ttl": conflicts with ...`.
func attributeAsSubject(words string) string {
	if _, rest, ok := parseAddress(words); ok && strings.HasPrefix(rest, ": ") {
		words = rest[2:]
	}
	if strings.HasPrefix(words, ".") {
		path, _ := parsePath(words)
		return path
	}
	for i := range len(words) {
		quote := words[i]
		if quote != '"' && quote != '`' && i > 0 {
			continue
		}
		path, end := leadingFlatPath(words[i:min(len(words), i+maxPath)])
		if path == "" || !isSnakeCase(attr.Leaf(path)) || metaArguments[path] || isWord(quote) && !strings.Contains(path, "_") {
			continue
		}
		if hasAnyPrefix(end, ": conflicts with", ": required field", ": one of `", ": only one of `", ": all of `", ": this field cannot", ": [REMOVED]", ": [DEPRECATED]") ||
			(i == 0 || quote == '`') && hasAnyPrefix(end, " must ", " cannot ", " can only ", " can not ", " is required", " may only", " should ", " contains an invalid", " doesn't ", " (") {
			return path
		}
	}
	return ""
}

// isValueIn reports whether a source line has the word as a string, so that it is no attribute.
func isValueIn(snippet []line, word string) bool {
	return containsLine(snippet, `= "`+word+`"`)
}

// attributeInSnippet returns the argument on the source line that the error points at.
func attributeInSnippet(snippet []line) string {
	for i := range snippet {
		text := snippet[i].trimmed()
		if !isDigit(text[0]) {
			continue
		}
		code := strings.TrimLeft(after(text, ":"), " \t")
		name := leading(code, isName)
		if isSnakeCase(name) && !metaArguments[name] && hasAnyPrefix(strings.TrimLeft(code[len(name):], " "), "=", "{") {
			return name
		}
		break
	}
	return ""
}
