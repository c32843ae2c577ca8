package history

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage/evidence"
)

// attributesOf adds the title's identifiers to the attributes that evidence found.
func attributesOf(facts evidence.Facts) []string {
	var attributes []string
	for _, name := range slices.Concat(facts.Attributes[:min(len(facts.Attributes), 4)], snakeName.FindAllString(facts.Title, -1)) {
		// A title can shorten a type, or lengthen it to its file's name.
		isType := slices.ContainsFunc(facts.Resources, func(typ string) bool {
			return strings.HasSuffix("_"+typ, "_"+name) || strings.HasSuffix(name, "_"+typ)
		}) || facts.Provider != "" && strings.HasPrefix(name, facts.Provider+"_")
		known := slices.ContainsFunc(attributes, func(path string) bool { return strings.Contains("."+path+".", "."+name+".") })
		if attributePath.MatchString(name) && !isType && !known && len(attributes) < maxAttributes {
			attributes = append(attributes, name)
		}
	}
	return attributes
}

var (
	camelHump    = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	notWordChars = regexp.MustCompile(`[^a-z0-9]+`)
)

// readPlainAttributes is for an issue that names no attribute as code does. It finds
// those of the schema that the title spells in words, as "TTL policy" or "ttlPolicy".
func (q *Query) readPlainAttributes(c *clues) {
	if len(c.attributes) > 0 || len(c.suspects) == 0 {
		return
	}
	s := c.suspects[0].scope
	prose := camelHump.ReplaceAllString(withoutIdentifiers(clip(c.facts.Title, 300)), "$1 $2")
	title := "_" + notWordChars.ReplaceAllString(strings.ToLower(prose), "_") + "_"
	for _, path := range slices.Sorted(maps.Keys(q.schemaAt(s, s.position, q.majorAt(s.position)))) {
		name := attr.Leaf(path)
		if !strings.Contains(title, "_"+name+"_") || strings.Contains(s.typ, name) || attr.IsCommon(name) {
			continue
		}
		// One word can be plain English, so it must be telling, and at the top level.
		distinct := strings.Contains(name, "_") || name == path && len(tellingWords(name, nil)) > 0
		if distinct && attributePath.MatchString(name) && !slices.Contains(c.attributes, name) && len(c.attributes) < maxAttributes {
			c.attributes = append(c.attributes, name)
			// The same words must not count twice.
			own := stems(strings.ReplaceAll(name, "_", " "))
			c.words = slices.DeleteFunc(c.words, func(word string) bool { return slices.Contains(own, word) })
		}
	}
}
