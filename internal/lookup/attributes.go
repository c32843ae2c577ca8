package lookup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage/evidence"
)

const (
	maxAttributes = 6
	maxTitle      = 300
	// longWord is the length from which one word in a title can name a nested argument.
	longWord = 8
)

// findAttributes resolves the attributes that the issue names to paths in the schema.
// If it names none, the schema is the vocabulary in which the title is read.
func (q *query) findAttributes() {
	title := q.titleWords()
	if len(q.facts.Resources) == 0 && q.result.Resource == "" {
		q.findTypeInTitle(title)
	}
	t := q.typeAt(q.release())
	if t == nil {
		return
	}
	var paths []string
	for _, name := range q.facts.Attributes {
		paths = append(paths, q.resolve(t, name, title))
	}
	if !slices.ContainsFunc(paths, func(path string) bool { return path != "" }) && (len(paths) == 0 || q.facts.AttributesGuessed) {
		paths = q.attributesInTitle(t, title)
	} else if q.pastesOnlyAnUpdate() {
		paths = q.withoutUnreported(paths, q.attributesInTitle(t, title))
	}
	for _, path := range paths {
		if path != "" && !slices.Contains(q.result.Attributes, path) && len(q.result.Attributes) < maxAttributes {
			q.result.Attributes = append(q.result.Attributes, path)
		}
	}
}

func (q *query) titleWords() words {
	return newWords(q.facts.Title[:min(len(q.facts.Title), maxTitle)])
}

// pastesOnlyAnUpdate reports that the attributes come from a plan that replaces nothing.
func (q *query) pastesOnlyAnUpdate() bool {
	return !q.facts.AttributesGuessed && len(q.facts.Diagnostics) == 0 &&
		!slices.ContainsFunc(q.facts.Changes, func(c evidence.PlanChange) bool { return c.Action == "replace" })
}

// withoutUnreported drops a plan's changes that the reporter does not speak of, if the title
// names others. A plan holds intended changes too, and is often cut before the one at fault.
func (q *query) withoutUnreported(changed, titled []string) []string {
	if titled = slices.DeleteFunc(titled, func(path string) bool { return path == "" }); len(titled) == 0 {
		return changed
	}
	kept := slices.DeleteFunc(slices.Clone(changed), func(path string) bool {
		return !slices.ContainsFunc(titled, func(other string) bool { return overlaps(path, other) })
	})
	if len(kept) == 0 {
		kept = slices.DeleteFunc(changed, func(path string) bool { return path == "" || !q.knows(attr.Leaf(path)) })
	}
	if len(kept) == 0 {
		return titled
	}
	return kept
}

// resolve returns the path that a name means, or "" if that is none or cannot be told.
func (q *query) resolve(t *provider.Type, name string, title words) string {
	found := t.Find(name)
	if parent, _, nested := strings.Cut(name, "."); len(found) == 0 && nested {
		if a, ok := t.Attribute(parent); ok && a.Kind == "map" {
			return parent // the rest is a key
		}
	}
	for _, isLikely := range []func(provider.Attribute) bool{
		func(a provider.Attribute) bool { return q.isConfigured(a.Path) },
		func(a provider.Attribute) bool {
			return title.has(attr.Leaf(strings.TrimSuffix(a.Path, "."+name)))
		},
	} {
		if likely := slices.DeleteFunc(slices.Clone(found), func(a provider.Attribute) bool { return !isLikely(a) }); len(likely) > 0 {
			found = likely
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0].Path
}

// isConfigured reports whether the pasted configuration sets a path of the type at fault.
func (q *query) isConfigured(path string) bool {
	for _, block := range q.facts.Config {
		if block.Type != q.result.Resource {
			continue
		}
		for _, argument := range block.Arguments {
			if argument.Path == path {
				return true
			}
		}
		if slices.Contains(block.Blocks, path) {
			return true
		}
	}
	return false
}

// attributesInTitle finds the attributes that a title spells in words, as "TTL policies"
// or "ttlPolicy", the longest first.
func (q *query) attributesInTitle(t *provider.Type, title words) []string {
	_, short, _ := strings.Cut(t.Name, "_")
	// In "acme_node_pool fails", node_pool is no argument of another type.
	for _, word := range snakeCaseName.FindAllString(q.facts.Title, maxAttributes) {
		if strings.HasPrefix(word, strings.TrimSuffix(t.Name, short)) && len(t.Ending(word)) == 0 {
			title = title.without(word)
		}
	}
	title = title.without(t.Name).without(short)
	var names []string
	for _, a := range t.Attributes {
		name := attr.Leaf(a.Path)
		// One word can be plain English, so it must be a top-level argument or a long word, and no word of every report.
		distinct := strings.Contains(name, "_") || (name == a.Path || len(name) >= longWord) && a.Settable() && len(name) > 2 && !slices.Contains(reportWords, name)
		if (distinct || a.Block && title.has(name+"_block")) && (!a.Deprecated || q.isConfigured(a.Path)) && title.has(name) && !attr.IsCommon(name) && !newWords(t.Name).has(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var paths []string
	for rest := title; len(names) > 0; names = names[1:] {
		if rest.has(names[0]) { // and not only as a part of a longer name
			paths, rest = append(paths, q.resolve(t, names[0], title)), rest.without(names[0])
		}
	}
	return paths
}

var snakeCaseName = regexp.MustCompile(`[a-z0-9]+(?:_[a-z0-9]+)+`)

// reportWords name attributes somewhere, but in a title they nearly always describe the failure.
var reportWords = strings.Fields(`action actions plan provider resource resources data source error errors message default config
	configuration output input update create delete import timeout values parameters properties settings options support feature features
	request response result service account user method mode format path content target scope condition force order count active`)

var asksForNewType = regexp.MustCompile(`(?i)\bnew (?:resource|data ?source)`)

// findTypeInTitle takes the type whose name, of two words or more, the title has without
// its prefix. The longest name wins, and only if no other stands apart from it.
func (q *query) findTypeInTitle(title words) {
	if asksForNewType.MatchString(q.facts.Title) || q.facts.OfModule || q.facts.Provider != "" && !q.isOurs(q.facts.Provider) {
		return
	}
	data, _ := q.facts.MeansDataSource("")
	short := func(typ string) string { return typ[strings.IndexByte(typ, '_')+1:] }
	spelled := slices.DeleteFunc(slices.Clone(q.code().TypeNames(data)), func(typ string) bool {
		return !strings.Contains(short(typ), "_") || !title.has(short(typ))
	})
	if len(spelled) == 0 {
		return
	}
	longest := slices.MaxFunc(spelled, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	if rest := title.without(short(longest)); !slices.ContainsFunc(spelled, func(typ string) bool { return rest.has(short(typ)) }) {
		q.result.Resource, q.result.Data = longest, data
	}
}

// words is a text as singular words in lower case, with a space before and after each.
type words string

var (
	camelHump  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	acronymEnd = regexp.MustCompile(`([A-Z])([A-Z][a-z]{2})`)
	notInWord  = regexp.MustCompile(`[^a-z0-9]+`)
)

func newWords(text string) words {
	text = acronymEnd.ReplaceAllString(camelHump.ReplaceAllString(text, "$1 $2"), "$1 $2")
	return spaced(strings.Fields(notInWord.ReplaceAllString(strings.ToLower(text), " ")))
}

func spaced(list []string) words {
	for i, word := range list {
		switch {
		case strings.HasSuffix(word, "ies"):
			list[i] = strings.TrimSuffix(word, "ies") + "y"
		case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "xes"):
			list[i] = strings.TrimSuffix(word, "es")
		case len(word) > 2 && !strings.HasSuffix(word, "ss"):
			list[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words(" " + strings.Join(list, " ") + " ")
}

// has reports whether the text spells a name that is in snake case.
func (w words) has(name string) bool {
	return strings.Contains(string(w), string(spaced(strings.Split(name, "_"))))
}

// without blanks out a name that is in snake case.
func (w words) without(name string) words {
	return words(strings.ReplaceAll(string(w), string(spaced(strings.Split(name, "_"))), " | "))
}
