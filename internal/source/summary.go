package source

import (
	"bytes"
	"regexp"
)

// Summary is the little that is kept about every file of a provider.
type Summary struct {
	// Names are those that the file declares.
	Names []string
	// Types are the resource and data source types that the file names as its
	// own. One that starts with "_" lacks the provider's prefix.
	Types []string
	// Data reports that an annotation calls the file a data source.
	Data bool
}

// Registration is an entry in a provider's table of types.
type Registration struct {
	Type string
	// Uses are the identifiers that build it, without their packages.
	Uses []string
}

// typeMarks are the ways in which a file names its type: aws's annotations,
// azurerm's ResourceType method, the framework's TypeName and google's registry.
var typeMarks = []struct {
	literal string
	pattern *regexp.Regexp
}{
	{"\n// @", regexp.MustCompile(`^\n// @(?:SDK|Framework|Ephemeral)(?:Resource|DataSource)\("(\w+)"`)},
	{"ResourceType() string {", regexp.MustCompile(`^ResourceType\(\) string \{\s*return "(\w+)"`)},
	{".TypeName = ", regexp.MustCompile(`^\.TypeName = (?:[\w.]+ \+ |fmt\.Sprintf\()?"(?:%s)?(\w+)"`)},
	{"registry.Schema{", regexp.MustCompile(`^registry\.Schema\{\s*Name:\s+"(\w+)"`)},
}

var tableEntry = regexp.MustCompile(`^\s*(?:\w+\[)?"([a-z0-9]+_[a-z0-9_]+)"(?::|\] =)\s+(\w.*\(.*)`)

// Summarise reads a file's names and types.
func Summarise(content []byte) Summary {
	var s Summary
	eachDecl(content, func(text []byte) { s.Names = append(s.Names, namesIn(text)...) })
	for _, mark := range typeMarks {
		for rest := content; ; rest = rest[1:] {
			i := bytes.Index(rest, []byte(mark.literal))
			if i < 0 {
				break
			}
			rest = rest[i:]
			if match := mark.pattern.FindSubmatch(rest[:min(len(rest), 250)]); match != nil {
				s.Types = append(s.Types, string(match[1]))
				s.Data = s.Data || bytes.Contains(match[0], []byte("DataSource("))
			}
		}
	}
	return s
}

// Registrations reads entries such as "acme_zone": resourceZone().
func Registrations(content []byte) []Registration {
	var entries []Registration
	for line := range bytes.Lines(content) {
		if !bytes.Contains(line, []byte(`":`)) && !bytes.Contains(line, []byte(`"] =`)) {
			continue
		}
		if match := tableEntry.FindSubmatch(line); match != nil {
			entry := Registration{Type: string(match[1])}
			for _, name := range identifiers(string(match[2])) {
				entry.Uses = append(entry.Uses, qualifierPattern.ReplaceAllString(name, ""))
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

// Names lists what a file declares. A method is "Type.Method".
func Names(content []byte) []string {
	var names []string
	eachDecl(content, func(text []byte) { names = append(names, namesIn(text)...) })
	return names
}
