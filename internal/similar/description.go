package similar

import (
	"path"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// These bound how much of an issue is read. Its start says what it is about.
const (
	maxTitleBytes  = 500
	maxTitleWords  = 40
	maxProseBytes  = 8000
	maxProseWords  = 250
	maxOutputBytes = 1000
	maxOutputWords = 60
	maxArguments   = 30
)

// describe fills in an entry's words, after its faults.
func (l *lexicon) describe(e *entry, facts evidence.Facts) {
	words := bag{}
	pages, prose := citedPages(clip(facts.Prose, maxProseBytes))
	title := clip(facts.Title, maxTitleBytes)
	e.pages = setOfNames(pages)

	// A resource's name counts as one term. Its words would make all reports on
	// it look alike, and drown what each says of it.
	named := namedResources(facts, title+" "+prose)
	e.named = setOfNames(named)
	var titleTerms []term
	for _, resource := range named {
		words.add(passing, termOf(resource))
		if rest := withoutName(title, resource); rest != title {
			title, titleTerms = rest, append(titleTerms, termOf(resource))
			words.add(ordinary, l.terms(resource, maxTitleWords)...)
		}
		prose = withoutName(prose, resource)
	}
	for _, resource := range first(facts.Resources, maxNames) {
		words.add(repeated, termOf(resource))
		parts := l.terms(resource, maxTitleWords)
		words.add(passing, parts...)
		e.resourceWords = setOf(slices.Concat(e.resourceWords, parts, []term{termOf(resource)})...)
	}
	words.add(repeated, titleTerms...)

	// The 3 of a service called s3 tells no bugs apart.
	e.titleNumbers = slices.DeleteFunc(literals(title, facts.Versions), e.resourceWords.has)
	provider := l.stem(facts.Provider)
	titleWords := slices.DeleteFunc(l.terms(title, maxTitleWords), func(t term) bool { return t == provider })
	e.title, e.titleNames = setOf(append(titleTerms, titleWords...)...), setOfNames(identifiers(title))
	e.argumentWords = setOf(l.terms(strings.Join(identifiers(title), " "), maxTitleWords)...)
	e.topic = slices.DeleteFunc(setOf(titleWords...), func(t term) bool {
		return e.resourceWords.has(t) || e.argumentWords.has(t) && !e.feature // An argument is all that a request is about.
	})
	words.add(prominent, titleWords...)
	words.add(repeated, l.compounds(title, maxTitleWords)...)
	words.add(ordinary, l.terms(prose, maxProseWords)...)
	words.add(prominent, e.pages...)
	for _, address := range pages {
		words.add(ordinary, l.terms(path.Base(address), maxTitleWords)...)
	}
	l.addEvidence(words, e.faults, facts)
	delete(words, provider)
	e.words = words.vector()
}

// addEvidence adds the words of what was pasted.
func (l *lexicon) addEvidence(words bag, faults []fault, facts evidence.Facts) {
	for _, attribute := range first(facts.Attributes, maxNames) {
		words.add(repeated, l.terms(attribute, maxTitleWords)...)
		words.add(repeated, l.compounds(attribute, maxTitleWords)...)
	}
	for _, f := range faults {
		words.add(ordinary, f.message...)
	}
	for _, p := range first(facts.Panics, 1) {
		// The file is usually named after the resource, which a report without a trace names.
		words.add(ordinary, l.terms(path.Base(p.Frame.File), maxTitleWords)...)
	}
	if len(faults) == 0 {
		words.add(passing, l.terms(volatile.ReplaceAllString(clip(facts.Output, maxOutputBytes), " "), maxOutputWords)...)
	}
	// A feature request's arguments are its proposal. Most of a bug report's are
	// required ones, the same for everybody.
	if facts.Kind == evidence.Feature {
		for _, block := range first(facts.Config, maxNames) {
			for _, argument := range first(block.Arguments, maxArguments) {
				words.add(passing, l.terms(argument.Path, maxTitleWords)...)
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

// withoutName leaves longer names that start with this one alone.
func withoutName(text, name string) string {
	parts := strings.Split(text, name)
	var rest strings.Builder
	for i, part := range parts {
		if i > 0 && strings.HasPrefix(part, "_") {
			rest.WriteString(name)
		} else if i > 0 {
			rest.WriteString(" ")
		}
		rest.WriteString(part)
	}
	return rest.String()
}
