package lookup

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/lookup/phrase"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage/evidence"
)

// grade says how well a gain fits a request.
type grade int

const (
	unrelated grade = iota
	// resembles has most of the title's words, and is only a lead.
	resembles
	// described has them all, with the help of its docs or the changelog.
	described
	// spelt has them all in its name, path and values.
	spelt
	// named is what the request calls it.
	named
)

// wording is a title, or one of the things that it lists.
type wording struct {
	// whole has all its significant words, and topic those that do not just describe the subject.
	whole, topic phrase.Topic
	words        phrase.Set
	// names are written as code.
	names []string
}

func (m *matcher) wordingOf(title string) wording {
	whole := m.topicOf(title)
	return wording{whole: whole, topic: whole.Without(m.context), words: phrase.SetOf(title), names: m.namesIn(title)}
}

// unexplained returns the words of a topic that a gain does not account for.
func (g *gain) unexplained(topic phrase.Topic) phrase.Topic {
	return topic.Without(g.names, g.docs, g.changelog)
}

func (m *matcher) fit(g *gain, w wording) match {
	if g.path == "" {
		return m.fitType(g, w)
	}
	topic, f := w.topic, match{gain: g}
	isQuoted := m.isOnlyQuoted(g, w)
	if topic.Len() > 0 && topic.Shared(g.names, g.docs, g.changelog) == 0 && !isQuoted {
		return f
	}
	// A number in a title is the very thing asked for.
	if slices.ContainsFunc(topic.Without(g.names, g.changelog).Words(), phrase.Word.IsNumber) {
		return f
	}
	// label is what is new in the name or the value, and unsaid counts its words that the reporter never wrote.
	label := phrase.TopicOf(g.label(), isNameFiller).Without(phrase.SetOf(g.wasAllowed...))
	unsaid, rest, inName := label.Without(m.inIssue, m.context).Len(), g.unexplained(topic).Len(), topic.Shared(g.own)
	inValues := topic.Shared(phrase.SetOf(g.allowed...))
	f.closeness = topic.Shared(g.names) + inName - unsaid
	switch mostly := 2*rest <= topic.Len(); {
	case mostly && m.isNamed(g, label, w):
		f.grade = named
	case topic.Len() == 0, g.value != "" && unsaid > 0:
	case topic.Without(g.names).Len() == 0 && inName+inValues > 0 && unsaid < min(2, topic.Len()):
		f.grade = spelt
	case isQuoted, rest == 0 && m.isDescribed(g, topic, unsaid):
		f.grade = described
	case inName > 0 && unsaid == 0 && label.Len() > 0 && (mostly && topic.Shared(g.names) > 1 || topic.Without(m.oldDocs).Shared(g.own) > 0):
		f.grade = resembles
	}
	return f
}

// isDescribed weighs a gain that has all of a topic's words only with its docs or the
// changelog. Docs mention much in passing, so some of the words must be new to the type.
func (m *matcher) isDescribed(g *gain, topic phrase.Topic, unsaid int) bool {
	news := topic.Without(m.oldDocs)
	switch {
	case g.value != "":
		return news.Shared(g.own) > 0
	case g.changelog != nil:
		// A changelog also says where an argument is of use, which is not what it does.
		return topic.Shared(g.names) > 0 || news.Len() > 0 && (topic.Len() > 1 || parentPath(g.path) == "")
	case topic.Shared(g.own, phrase.SetOf(g.allowed...)) > 0:
		return news.Shared(g.own, g.docs) > 0 && (topic.Len() > 1 || unsaid <= 1)
	}
	isDetail := !m.defines(g.at(parentPath(g.path)), m.then.Commit)
	return !isDetail && topic.Len() > 1 && 2*news.Len() >= topic.Len()
}

// isOnlyQuoted reports an argument that is the one unknown name in a request's prose, under
// a title that lists nothing: the title says what for, and the prose what the API calls it.
func (m *matcher) isOnlyQuoted(g *gain, w wording) bool {
	return len(m.unknownNames) == 1 && g.value == "" && sameWords(m.unknownNames[0], g.label()) &&
		len(w.names) == 0 && !listOfThings.MatchString(m.title) && phrase.TopicOf(g.label(), isNameFiller).Len() > 1
}

// isNamed reports an argument or a value that the issue writes as code, or that the title spells in full.
func (m *matcher) isNamed(g *gain, label phrase.Topic, w wording) bool {
	isLabel := func(name string) bool { return sameWords(name, strings.ToLower(g.label())) }
	proposed, isProposed := m.proposed[g.path]
	if g.value != "" {
		isProposed = proposed == g.value || strings.Contains(strings.ToLower(proposed), strings.ToLower(`"`+g.value+`"`))
	}
	if isProposed {
		return true
	}
	// A name that the type had in another block means that one.
	then := m.schemaOf(g.target, m.then.Commit)
	if g.value == "" && slices.ContainsFunc(then.Attributes, func(a provider.Attribute) bool { return isLabel(attr.Leaf(a.Path)) }) {
		return false
	}
	isDistinctive := label.Without(m.context).Len() > 1
	if slices.ContainsFunc(w.names, isLabel) || isDistinctive && label.Without(w.words).Len() == 0 {
		return true
	}
	for path := range m.proposed {
		if g.value == "" && isLabel(attr.Leaf(path)) && (isDistinctive || parentPath(path) == parentPath(g.path)) {
			return true
		}
	}
	return w.topic.Len() > 0 && isDistinctive && slices.ContainsFunc(m.proseNames, isLabel)
}

// fitType asks that a new type's name have the title's words, and no others but its service's.
func (m *matcher) fitType(g *gain, w wording) match {
	label, rest := phrase.TopicOf(g.label(), isNameFiller), g.unexplained(w.topic)
	f := match{gain: g, closeness: w.whole.Shared(g.own) + w.topic.Shared(g.own) - label.Without(m.inIssue).Len()}
	if slices.ContainsFunc(m.newTypes, func(t target) bool { return t.data == g.data && sameWords(t.typeName, g.typeName) }) {
		// A type can be in use before it is in this provider, as in a beta. A title that says more is then about that use.
		inUse := m.facts.Kind != evidence.Feature || m.pageOf(g.target, m.then) != nil
		switch {
		case inUse && rest.Len() > 0:
		case m.asksMoreOf(g):
			f.grade = resembles
		case 2*rest.Without(phrase.SetOf(m.docsOf(g.target, m.now))).Len() <= w.whole.Len():
			f.grade = named
		default:
			f.grade = resembles
		}
		return f
	}
	said := maps.Clone(m.inTitle)
	for _, t := range slices.Concat(m.subjects, m.newTypes) {
		maps.Copy(said, phrase.SetOf(t.typeName))
	}
	if _, afterService, _ := strings.Cut(g.label(), "_"); strings.Contains(afterService, "_") {
		label = phrase.TopicOf(afterService, isNameFiller)
	}
	switch {
	case w.topic.Shared(g.own) == 0 || label.Without(said).Len() > 0:
	case w.topic.Without(g.own).Len() == 0:
		f.grade = spelt
	case rest.Len() == 0:
		f.grade = described
	case 2*rest.Len() < w.topic.Len():
		f.grade = resembles
	}
	return f
}

// endsInPreposition matches the part of a title before a type that it takes for granted.
var endsInPreposition = regexp.MustCompile(`(?i)\b(?:for|in|on|to|of|with|from)(?: an?| the)?(?: resource)?\W*$`)

// asksMoreOf reports a title that asks for something in a new type, and not for the type:
// "Set a time zone for acme_schedule". Its reporter has the type already, from a beta or a fork.
func (m *matcher) asksMoreOf(g *gain) bool {
	before, _, found := strings.Cut(m.title, g.typeName)
	return found && endsInPreposition.MatchString(before) && g.unexplained(m.wordingOf(before).topic).Len() > 0
}
