package similar

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage/evidence"
)

// These bound how much of an issue is read. Its start says what it is about.
const (
	maxTitleBytes  = 500
	maxTitleWords  = 40
	maxProseBytes  = 8000
	maxProseWords  = 250
	maxOutputWords = 60
	maxArguments   = 30
)

// description is what an issue says in words.
type description struct {
	words vector
	// title holds the title's words, and topic those that do not just name its resource.
	title, topic termSet
	// titleNumbers and titleNames are the title's numbers and snake_case arguments.
	titleNumbers, titleNames termSet
	// argumentWords are the words of titleNames.
	argumentWords termSet
	// values is the result of askedValues, and quotes that of lexicon.quotes.
	values, quotes termSet
	// named are all resource types in the text, at fault or not.
	named, pages termSet
	// resourceWords come from the names of all resources at fault. typeWords and
	// attributeWords spell the main resource, without its prefix, and the main attribute.
	resourceWords, typeWords, attributeWords termSet
}

func (l *lexicon) describe(facts evidence.Facts, signatures []signature) description {
	words := bag{}
	pages, prose := citedPages(clip(facts.Prose, maxProseBytes))
	title := clip(facts.Title, maxTitleBytes)
	named := namedResources(facts, title+" "+prose)
	_, typeName, _ := strings.Cut(cmp.Or(facts.Resources...), "_")
	d := description{pages: setOfNames(pages), named: setOfNames(named), typeWords: setOf(l.terms(typeName, maxTitleWords)...)}
	if attribute := attr.Leaf(cmp.Or(facts.Attributes...)); !attr.IsCommon(attribute) {
		d.attributeWords = setOf(l.terms(attribute, maxTitleWords)...)
	}

	// A resource's name counts as one term. As separate words it would outweigh the rest,
	// and make all reports on that resource look similar.
	for _, resource := range named {
		words.add(faint, termOf(resource))
		rest := withoutName(title, resource)
		if _, short, _ := strings.Cut(resource, "_"); strings.Contains(short, "_") {
			rest = withoutName(rest, short)
		}
		if rest != title {
			title = rest
			words.add(repeated, termOf(resource))
			words.add(ordinary, l.terms(resource, maxTitleWords)...)
		}
		prose = withoutName(prose, resource)
	}
	for _, resource := range first(facts.Resources, maxNames) {
		words.add(repeated, termOf(resource))
		parts := l.terms(resource, maxTitleWords)
		words.add(faint, parts...)
		// Digits in a resource's name, as in s3, must not count as numbers in the title.
		own := numbers(strings.ReplaceAll(resource, "_", " "), evidence.Versions{})
		d.resourceWords = setOf(slices.Concat(d.resourceWords, parts, own, l.compounds(resource), []term{termOf(resource)})...)
	}

	provider := l.stem(facts.Provider)
	titleWords := slices.DeleteFunc(l.terms(title, maxTitleWords), func(t term) bool { return t == provider })
	d.titleNumbers = slices.DeleteFunc(numbers(title, facts.Versions), d.resourceWords.has)
	d.titleNames, d.values = setOfNames(identifiers(title)), askedValues(title, facts)
	d.argumentWords = setOf(l.terms(strings.Join(identifiers(title), " "), maxTitleWords)...)
	d.title = setOf(slices.Concat(titleWords, l.compounds(title))...)
	d.topic = slices.DeleteFunc(setOf(slices.Concat(titleWords, d.titleNumbers)...), l.spellsResource(title, d.resourceWords).has)

	words.add(prominent, titleWords...)
	words.add(repeated, slices.Concat(l.compounds(title), d.titleNumbers)...)
	words.add(ordinary, l.terms(prose, maxProseWords)...)
	words.add(faint, first(numbers(prose, facts.Versions), maxNames)...)
	words.add(prominent, d.pages...)
	for _, address := range pages {
		words.add(ordinary, l.terms(path.Base(address), maxTitleWords)...)
	}
	l.addEvidence(words, signatures, facts)
	delete(words, provider)
	d.words, d.quotes = words.vector(), l.quotes(facts, signatures)
	return d
}

// spellsResource adds the words that a title writes apart and a resource's name joins: "event hub".
func (l *lexicon) spellsResource(title string, resourceWords termSet) termSet {
	found := slices.Clone(resourceWords)
	words := split(title, maxTitleWords)
	for i := 1; i < len(words); i++ {
		if resourceWords.has(l.stem(words[i-1] + words[i])) {
			found = append(found, l.stem(words[i-1]), l.stem(words[i]))
		}
	}
	return setOf(found...)
}

// addEvidence adds the words of what was pasted.
func (l *lexicon) addEvidence(words bag, signatures []signature, facts evidence.Facts) {
	for _, attribute := range first(facts.Attributes, maxNames) {
		words.add(repeated, l.terms(attribute, maxTitleWords)...)
		words.add(repeated, l.compounds(attribute)...)
	}
	for _, s := range signatures {
		words.add(ordinary, setOf(slices.Concat(s.context, s.cause, []term{s.value})...)...)
	}
	for _, p := range first(facts.Panics, 1) {
		// The file is usually named after the resource, which a report without a trace names.
		words.add(ordinary, l.terms(path.Base(p.Frame.File), maxTitleWords)...)
	}
	if len(signatures) == 0 {
		unrecognised := evidence.Diagnostic{Summary: facts.Output}.Template()
		words.add(faint, l.terms(unrecognised.Context+" "+unrecognised.Cause, maxOutputWords)...)
	}
	// A feature request's arguments are its proposal. Most of a bug report's are
	// required ones, the same for everybody.
	if facts.Kind == evidence.Feature {
		for _, block := range first(facts.Config, maxNames) {
			for _, argument := range first(block.Arguments, maxArguments) {
				words.add(faint, l.terms(argument.Path, maxTitleWords)...)
			}
		}
	}
}

// namedResources lists the resource types that an issue blames, mentions or configures.
func namedResources(facts evidence.Facts, text string) []string {
	named := slices.Clone(first(facts.Resources, maxNames))
	for _, name := range identifiers(text) {
		if facts.Provider != "" && strings.HasPrefix(name, facts.Provider+"_") {
			named = append(named, name)
		}
	}
	for _, block := range facts.Config {
		named = append(named, block.Type)
	}
	var distinct []string
	for _, name := range named {
		if name != "" && len(distinct) < 2*maxNames && !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// withoutName removes a name from a text, except where it is part of a longer name.
func withoutName(text, name string) string {
	parts := strings.Split(text, name)
	var rest strings.Builder
	for i, part := range parts {
		if i > 0 && (strings.HasPrefix(part, "_") || strings.HasSuffix(parts[i-1], "_")) {
			rest.WriteString(name)
		} else if i > 0 {
			rest.WriteString(" ")
		}
		rest.WriteString(part)
	}
	return rest.String()
}

// identifiers returns the names with an underscore in a text, such as arguments and resource types.
func identifiers(text string) []string {
	var names []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if word = strings.Trim(word, "_"); strings.Contains(word, "_") {
			names = append(names, strings.ToLower(word))
		}
	}
	return names
}
