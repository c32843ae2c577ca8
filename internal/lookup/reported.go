package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxReported bounds the attributes that one report is taken to be about.
const maxReported = 3

// reported lists the attributes that the issue is surely about: those in its title, or
// else the only one that it names.
func (b behaviour) reported() []provider.Attribute {
	title, own := b.titleWords(), newWords(b.schema.Name)
	// A word of the type's own name, as in "the environment is not updated", means the object.
	named := slices.DeleteFunc(slices.Clone(b.result.Attributes), func(path string) bool {
		return b.facts.AttributesGuessed && own.has(attr.Leaf(path)) && !strings.Contains(b.facts.Title, "`"+attr.Leaf(path)+"`")
	})
	paths := slices.DeleteFunc(slices.Clone(named), func(path string) bool { return !title.has(attr.Leaf(path)) })
	if len(paths) == 0 && len(named) > 0 && !slices.ContainsFunc(named, func(path string) bool { return !overlaps(path, named[0]) }) {
		paths = named
	}
	if len(named) == 0 {
		paths = b.shortenedInTitle(title)
	}
	var found []provider.Attribute
	for _, path := range paths[:min(len(paths), maxReported)] {
		a, _ := b.schema.Attribute(path)
		found = append(found, a)
	}
	return found
}

// affix matches the parts of a name that people leave out when they speak of it.
var affix = regexp.MustCompile(`^(?:enable|is)_|_(?:enabled|config|configuration|settings|ids?)$`)

// shortenedInTitle returns the only argument that a title spells without its affix, as in
// "public access" for public_access_enabled.
func (b behaviour) shortenedInTitle(title words) (paths []string) {
	title = title.without(b.schema.Name)
	for _, a := range b.schema.Attributes {
		short := affix.ReplaceAllString(attr.Leaf(a.Path), "")
		// One word can be plain English, so it must be long, and its argument must force what the report is about.
		distinct := strings.Contains(short, "_") || len(short) >= longWord && !slices.Contains(reportWords, short) && a.ForceNew && b.hasClass("unexpected-replacement")
		if a.Settable() && distinct && short != attr.Leaf(a.Path) &&
			title.has(short) && !newWords(b.schema.Name).has(short) && !slices.ContainsFunc(paths, func(path string) bool { return overlaps(path, a.Path) }) {
			paths = append(paths, a.Path)
		}
	}
	if len(paths) == 0 {
		paths = b.endingInTitle(title)
	}
	if len(paths) > 1 {
		return nil
	}
	return paths
}

// endingInTitle returns the configured arguments whose long last word is in a title, as
// "password" for admin_password.
func (b behaviour) endingInTitle(title words) (paths []string) {
	for _, a := range b.schema.Attributes {
		last := a.Path[strings.LastIndexAny(a.Path, "._")+1:]
		if len(last) >= longWord && !a.Block && !attr.IsCommon(last) && !slices.Contains(reportWords, last) &&
			title.has(last) && !newWords(b.schema.Name).has(last) && b.isConfigured(a.Path) {
			paths = append(paths, a.Path)
		}
	}
	return paths
}

// fieldPath matches the path of a field in a request, such as resource.rules[0].ports, and captures its end.
var fieldPath = regexp.MustCompile(`\b(?:resource|[pP]roperties)(?:\.(\w+)(?:\[\d+\])?)+`)

// namedByAPI lists the arguments that an API's error spells, as "ttlPolicy", "TTL policy" or
// "ttl_policy". A name of one word must be in quotation marks, or end a field's path.
func (b behaviour) namedByAPI() []provider.Attribute {
	var named []provider.Attribute
	for _, d := range b.errors() {
		text, own := apiMessage(d), newWords(b.schema.Name)
		message := newWords(text)
		var fields []string
		for _, match := range fieldPath.FindAllStringSubmatch(text, maxReported) {
			fields = append(fields, match[1])
		}
		for _, a := range b.schema.Attributes {
			name := attr.Leaf(a.Path)
			short := affix.ReplaceAllString(name, "")
			spelt := strings.Contains(name, "_") && message.has(name) || strings.Contains(text, `"`+name+`"`) || strings.Contains(text, "'"+name+"'") ||
				slices.Contains(fields, name) || strings.Contains(short, "_") && message.has(short) && !own.has(short) && b.isConfigured(a.Path)
			if spelt && a.Settable() && !attr.IsCommon(name) && !own.has(name) && b.resolve(b.schema, name, message) == a.Path {
				named = append(named, a)
			}
		}
		if len(named) > 0 {
			break
		}
	}
	if len(named) > maxReported {
		return nil // the error lists the API's fields, and blames none
	}
	return named
}

// startOfResponse matches where an error goes from the provider's own words to the API's.
var startOfResponse = regexp.MustCompile(`(?i)(?:status|statuscode=|error) ?[45]\d\d|\bcode="`)

// apiMessage leaves out the start of an error, where the provider names the object and its parents.
func apiMessage(d evidence.Diagnostic) string {
	text := messageText(d)
	if start := startOfResponse.FindStringIndex(text); start != nil {
		return text[start[0]:]
	}
	return text
}

// overlaps reports two paths of which one is the other, or lies in it.
func overlaps(a, b string) bool {
	return strings.HasPrefix(a+".", b+".") || strings.HasPrefix(b+".", a+".")
}

// knows reports that the reporter uses one of some terms of the provider's code, and so has read it.
func (q *query) knows(terms ...string) bool {
	said := strings.ToLower(q.facts.Title + "\n" + q.facts.Prose)
	return slices.ContainsFunc(terms, func(term string) bool { return strings.Contains(said, strings.ToLower(term)) })
}

// isSetTo reports whether the pasted configuration gives a path of the type at fault this value.
func (q *query) isSetTo(path, value string) bool {
	return slices.ContainsFunc(q.facts.Config, func(block evidence.Block) bool {
		return block.Type == q.result.Resource && slices.Contains(block.Arguments, evidence.Argument{Path: path, Expression: value})
	})
}
