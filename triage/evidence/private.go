package evidence

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/redact"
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

type surroundings struct{ before, after string }

// valuePlaces are the words around a name in messages where providers print a value, or
// the name of an object, as readily as an attribute.
var valuePlaces = []surroundings{
	{`expected "`, `"`}, {"expected '", "'"}, {"expected `", "`"}, {`value for "`, `"`}, {`not have an attribute named "`, `"`},
	{"setting ", ""}, {`setting "`, ""}, {"setting '", ""}, {"flattening ", ""}, {"expanding ", ""},
	{`"`, `" must `}, {`"`, `" can`}, {`"`, `" may `}, {`"`, `" should `}, {`"`, `" contains `}, {`"`, `" doesn't `}, {`"`, `" (`},
}

// mayBeValue reports an attribute that was read from such a place. A validator that goes
// on to say what it got has most likely printed the value there. But validators run only
// on arguments that are set, so with the resource's configuration at hand, it is checked too.
func mayBeValue(attribute, message string, configured bool) bool {
	if attribute == "" || strings.Contains(attribute, ".") || slices.Contains(freeMaps, attribute) {
		return false
	}
	message = head(message, 4096)
	if strings.Contains(message, attribute+": ''") || !configured && containsAny(message, ", got ", ", got: ") {
		return false
	}
	return slices.ContainsFunc(valuePlaces, func(place surroundings) bool {
		return strings.Contains(message, place.before+attribute+place.after)
	})
}

// dropUsersWords removes what was read as an attribute, where the rest of
// the issue shows it to be the user's own word, or does not bear a doubtful one out.
func dropUsersWords(facts *Facts, issue *document, keys map[string]bool) {
	if len(facts.Diagnostics)+len(facts.Changes) == 0 {
		return
	}
	configured := map[string]bool{}
	for _, block := range facts.Config {
		configured[block.Type] = true
	}
	assignments := sync.OnceValues(issue.assignments)
	assigned := sync.OnceValue(issue.assignedStrings)
	for i := range facts.Diagnostics {
		d := &facts.Diagnostics[i]
		if keys[d.Attribute] || d.Attribute == d.Resource {
			d.Attribute = ""
		}
		// Only Terraform's own consistency errors are sure to print a path of the schema.
		if d.Attribute != "" && !isConsistencyError(d.Summary) && assigned()[d.Attribute] {
			if arguments, _ := assignments(); !arguments[attr.Leaf(d.Attribute)] {
				d.Attribute = ""
			}
		}
		if mayBeValue(d.Attribute, d.Summary+" "+d.Detail, d.Resource != "" && configured[d.Resource]) {
			arguments, values := assignments()
			if !arguments[d.Attribute] && (values[d.Attribute] || !mentions(facts.Title, d.Attribute)) {
				d.Attribute = ""
			}
		}
	}
	for i := range facts.Changes {
		// A fragment of a diff may begin inside a map.
		if change := &facts.Changes[i]; change.Resource == "" {
			change.Attributes = slices.DeleteFunc(change.Attributes, func(a AttributeChange) bool { return keys[a.Path] })
		}
	}
}

// usersKeys returns the keys inside the configuration's free-form arguments, such as
// its tags, unless the schema has them too.
func usersKeys(blocks []Block) map[string]bool {
	keys := map[string]bool{}
	for _, block := range blocks {
		for _, argument := range block.Arguments {
			if strings.Contains(argument.Expression, "{") && (redact.IsFreeForm(argument.Path) || hasAnySuffix(argument.Path, freeMaps...)) {
				for at, word := range tokens(argument.Expression, isWord) {
					if hasAnyPrefix(strings.TrimLeft(head(argument.Expression[at+len(word):], maxIdentifier), " \t"), "=", ":") {
						keys[word] = true
					}
				}
			}
		}
	}
	for _, block := range blocks {
		for _, argument := range block.Arguments {
			delete(keys, attr.Leaf(argument.Path))
		}
	}
	return keys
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

// assignedStrings returns the strings that configuration or a plan gives as values, each
// as the path that a message would be read as. An error's own quotations are not among them.
func (d *document) assignedStrings() map[string]bool {
	assigned := map[string]bool{}
	for i := range d.lines {
		l := &d.lines[i]
		if !strings.Contains(l.Text, `"`) || strings.Contains(l.Text, "ignore_changes") {
			continue
		}
		for rest := l.Text; rest != ""; {
			before, quoted, _ := strings.Cut(rest, `"`)
			quoted, rest, _ = strings.Cut(quoted, `"`)
			before = strings.TrimRight(before, " \t")
			if hasAnySuffix(before, " =", " = [", "->", "=>") || l.role == config && (before == "" || !isWord(before[len(before)-1])) {
				quoted = lower(quoted) // A message may have changed its case.
				path, _ := leadingFlatPath(quoted)
				assigned[path] = assigned[path] || quoted == path || strings.HasPrefix(quoted, path+".")
			}
		}
	}
	return assigned
}
