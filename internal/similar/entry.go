package similar

import (
	"cmp"
	"slices"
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
	class, resource    term
	classes, resources termSet
	attributes         termSet
	versions           termSet
	// release is the version that the report blames, and lastGood one said to work.
	release, lastGood release
	faults            []fault
	words             vector
	// title holds the title's words; titleNumbers and titleNames its literals and arguments.
	title, titleNumbers, titleNames termSet
	// argumentWords are the words of titleNames.
	argumentWords termSet
	// topic is what the title says beyond the names of resources and arguments.
	topic termSet
	// named are all resource types in the text, at fault or not.
	named, pages termSet
	// resourceWords are the terms that come from the names of the resources at fault.
	resourceWords termSet
	mentions      []int
}

// maxNames bounds each list of resources, attributes or versions.
const maxNames = 6

// issueEntry reads an issue's own text.
func (l *lexicon) issueEntry(repo string, reading triage.Reading) *entry {
	facts := reading.Facts
	e := l.errorEntry(facts, reading.Facts.OwnVersions())
	e.position = position{at: momentOf(reading.Issue.CreatedAt), issue: reading.Issue.Number}
	e.feature = facts.Kind == evidence.Feature
	var classes []term
	for _, class := range reading.Classes {
		classes = append(classes, termOf(class.ID))
	}
	if len(classes) > 0 {
		e.class, e.classes = classes[0], setOf(classes...)
	}
	e.mentions = mentionedIssues(repo, reading.Issue.Body, clip(facts.Prose, maxProseBytes))
	l.describe(e, facts)
	return e
}

// errorEntry keeps the facts that a comment can have too.
func (l *lexicon) errorEntry(facts evidence.Facts, versions []string) *entry {
	e := &entry{
		resources:  setOfNames(first(facts.Resources, maxNames)),
		attributes: setOfNames(first(facts.Attributes, maxNames)),
		versions:   setOfNames(first(versions, maxNames)),
		lastGood:   releaseOf(facts.Versions.LastGood),
		faults:     l.faults(facts),
	}
	if len(versions) > 0 {
		e.release = releaseOf(versions[0])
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
		keys = append(keys, releaseKey(version), combine("class release", e.class, version), combine("resource release", e.resource, version))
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

// everyIssue is the key of the list of all issues.
var everyIssue = termOf("every issue")

func resourceKey(resource term) term { return combine("resource", resource) }
func releaseKey(version term) term   { return combine("release", version) }

// keys are all the terms under which an entry is filed.
func (e *entry) keys() termSet {
	keys := slices.Concat(e.signatures(), e.words.terms)
	if e.comment == 0 {
		keys = append(keys, everyIssue, resourceKey(e.resource))
	}
	for _, number := range e.mentions {
		keys = append(keys, mentionKey(number))
	}
	return setOf(keys...)
}
