package similar

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// moment is a time in Unix seconds, a third of the size of a time.Time.
type moment int64

func momentOf(t time.Time) moment { return moment(t.Unix()) }

const day moment = 24 * 60 * 60

// position orders entries by time. Issues of one second go by number.
type position struct {
	at    moment
	issue int
	// comment counts from 1. It is 0 for the issue's own text.
	comment int
}

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.at, other.at), cmp.Compare(p.issue, other.issue), cmp.Compare(p.comment, other.comment))
}

// entry is what the index keeps of one report: an issue, or a comment that pastes an error.
type entry struct {
	position
	feature bool
	// class is the best of classes, and resource the best of resources.
	class, resource     term
	classes, resources  termSet
	attributes          termSet
	versions            termSet
	lastGood            term
	faults              []fault
	words               vector
	title, titleNumbers termSet
	pages               termSet
	mentions            []int
}

const (
	maxTitleWords  = 40
	maxProseWords  = 250
	maxOutputWords = 60
	maxProseBytes  = 8000
	// maxNames bounds each list of resources, attributes or versions.
	maxNames     = 6
	maxArguments = 30
)

// issueEntry reads an issue's own text.
func (l *lexicon) issueEntry(repo string, reading triage.Reading) *entry {
	facts := reading.Facts
	e := l.errorEntry(facts)
	e.position = position{at: momentOf(reading.Issue.CreatedAt), issue: reading.Issue.Number}
	e.feature = facts.Kind == evidence.Feature
	var classes []term
	for _, class := range reading.Classes {
		classes = append(classes, termOf(class.ID))
	}
	if len(classes) > 0 {
		e.class, e.classes = classes[0], setOf(classes...)
	}

	title := clip(cmp.Or(facts.Title, reading.Issue.Title), 500)
	pages, mentions, prose := references(repo, clip(facts.Prose, maxProseBytes))
	e.pages, e.mentions = setOfNames(pages), mentions
	e.titleNumbers = literals(title, facts.Versions)

	// A resource's name counts as one term. Its words would make all reports on
	// it look alike, and drown what each says of it.
	words := bag{}
	for _, resource := range first(facts.Resources, maxNames) {
		words.add(ordinary, termOf(resource))
		words.add(passing, l.terms(resource, maxTitleWords)...)
		title, prose = withoutName(title, resource), withoutName(prose, resource)
	}
	e.title = setOf(l.terms(title, maxTitleWords)...)
	words.add(prominent, e.title...)
	words.add(repeated, l.compounds(title, maxTitleWords)...)
	words.add(ordinary, l.terms(prose, maxProseWords)...)
	words.add(prominent, e.pages...)
	for _, address := range pages {
		words.add(ordinary, l.terms(address[strings.LastIndex(address, "/"):], maxTitleWords)...)
	}
	for _, attribute := range first(facts.Attributes, maxNames) {
		words.add(repeated, l.terms(attribute, maxTitleWords)...)
		words.add(repeated, l.compounds(attribute, maxTitleWords)...)
	}
	for _, f := range e.faults {
		words.add(ordinary, f.message...)
	}
	if len(e.faults) == 0 {
		words.add(passing, l.terms(volatile.ReplaceAllString(clip(facts.Output, 1000), " "), maxOutputWords)...)
	}
	l.addConfiguration(words, facts)
	delete(words, l.stem(facts.Provider))
	e.words = words.vector()
	return e
}

// withoutName leaves longer names that start with this one alone.
func withoutName(text, name string) string {
	parts := strings.Split(text, name)
	for i := 1; i < len(parts); i++ {
		if strings.HasPrefix(parts[i], "_") {
			parts[i] = name + parts[i]
		}
	}
	return strings.Join(parts, " ")
}

// addConfiguration counts arguments only in a feature request, where they are the
// proposal. In a bug report most are required ones, the same for everybody.
func (l *lexicon) addConfiguration(words bag, facts evidence.Facts) {
	for _, block := range first(facts.Config, maxNames) {
		words.add(passing, termOf(block.Type))
		if facts.Kind == evidence.Feature {
			for _, argument := range first(block.Arguments, maxArguments) {
				words.add(passing, l.terms(argument.Path, maxTitleWords)...)
			}
		}
	}
}

// errorEntry keeps the facts that a comment can have too.
func (l *lexicon) errorEntry(facts evidence.Facts) *entry {
	versions := facts.Versions.Module
	if len(versions) == 0 {
		versions = facts.Versions.Provider
	}
	e := &entry{
		resources:  setOfNames(first(facts.Resources, maxNames)),
		attributes: setOfNames(first(facts.Attributes, maxNames)),
		versions:   setOfNames(first(versions, maxNames)),
		lastGood:   termOf(facts.Versions.LastGood),
		faults:     l.faults(facts),
	}
	if len(facts.Resources) > 0 {
		e.resource = termOf(facts.Resources[0])
	}
	return e
}

// signatures are the keys of an entry's facts.
func (e *entry) signatures() termSet {
	keys := []term{e.classKey()}
	for _, version := range e.versions {
		keys = append(keys, combine("release", e.class, version), combine("resource release", e.resource, version))
	}
	for _, attribute := range e.attributes {
		keys = append(keys, combine("attribute", e.resource, attribute))
	}
	for _, f := range e.faults {
		keys = append(keys, f.signatures()...)
	}
	return setOf(keys...)
}

// classKey files the reports of one class on one resource.
func (e *entry) classKey() term {
	return combine("class", e.class, cmp.Or(e.resource, termOf("no resource")))
}

// keys are all the terms under which an entry is filed.
func (e *entry) keys() termSet {
	return setOf(slices.Concat(e.signatures(), e.words.terms)...)
}
