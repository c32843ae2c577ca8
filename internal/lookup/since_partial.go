package lookup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/lookup/phrase"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
)

// existedThen doubts a match if something older has the title's words too. The request is
// then for more than a name, or the gain is only the old argument renamed.
func (m *matcher) existedThen(f match, topic phrase.Topic) string {
	if _, proposed := m.proposed[f.path]; len(m.subjects) == 0 || proposed || topic.Shared(f.names) == 0 || f.path == "" && f.grade == named {
		return ""
	}
	subject := m.subjects[0]
	for _, a := range m.schemaOf(subject, m.then.Commit).Attributes {
		if a.Block && f.path != "" && isInside(f.path, a.Path) {
			continue
		}
		// A new type is not an old argument that has one word of the title among others: auto_scale_limit, for "automatic".
		if f.path == "" && topic.Len() == 1 && topic.Shared(phrase.SetOf(a.Allowed...)) == 0 && phrase.TopicOf(a.Path, isNameFiller).Without(m.inIssue).Len() > 1 {
			continue
		}
		names := phrase.SetOfNames(append([]string{a.Path}, a.Allowed...)...)
		if topic.Without(names).Shared(f.names, f.changelog) == 0 && (a.Settable() || subject.data) {
			return subject.at(a.Path).name() + " has the same words, and was there when the issue was opened."
		}
	}
	return ""
}

// inOtherFeature doubts a commonplace name in a new block that the issue never speaks of:
// `backup.dns_server` is not the DNS server that was asked for.
func (m *matcher) inOtherFeature(f match, topic phrase.Topic) string {
	block := f.at(parentPath(f.path))
	if block.path == "" || m.defines(block, m.then.Commit) || topic.Without(m.oldDocs).Shared(f.names, f.docs) > 0 ||
		phrase.TopicOf(block.path, isNameFiller).Shared(m.inIssue) > 0 || slices.ContainsFunc(m.proseNames, func(name string) bool { return sameWords(name, f.label()) }) {
		return ""
	}
	return "It is part of " + block.name() + ", which the issue does not speak of."
}

// missingPart names something that the request also asks for and that has not shipped, or is empty.
func (m *matcher) missingPart(found []match) string {
	for _, f := range found {
		if _, exists := m.presentPath(f); !exists {
			return f.name() + " has since been removed."
		}
	}
	if found[0].path == "" {
		return m.missingType(found[0])
	}
	return cmp.Or(m.missingName(found), m.missingValue(found), m.missingSibling(found))
}

// presentPath returns the path that a match has in the newest release, through a rename.
func (m *matcher) presentPath(f match) (path string, exists bool) {
	if f.has(m.now.Commit) {
		return f.path, true
	}
	if f.path == "" || f.value != "" || m.schemaOf(f.target, m.now.Commit) == nil || !m.findRemoval(f.target, m.now, false) {
		return "", false
	}
	r := m.removals[slices.IndexFunc(m.removals, func(r removal) bool { return r.target == f.target })]
	if len(r.names) != 1 || !r.renamed && !sameWords(attr.Leaf(r.names[0]), attr.Leaf(f.path)) {
		return "", false
	}
	return r.names[0], true
}

// missingType looks for the other new types that the issue lists. A single one that does not
// exist is only a guess at the name.
func (m *matcher) missingType(f match) string {
	for _, t := range m.newTypes {
		if len(m.newTypes) > 1 && !m.defines(m.respelt(t, m.now), m.now.Commit) {
			return "The issue lists several new types, and not all of them exist."
		}
		own := phrase.TopicOf(shortName(t.typeName), isNameFiller)
		if own.Without(f.names, f.docs).Len() > 1 && !m.defines(t, m.now.Commit) {
			return "The issue proposes a type of another name."
		}
	}
	return ""
}

// missingName looks for an argument that the title, a list or the pasted configuration
// proposes, and that the type has nothing like.
func (m *matcher) missingName(found []match) string {
	subject := m.subjects[0]
	then := m.schemaOf(subject, m.then.Commit)
	wanted := slices.Clone(m.titleNames)
	for _, path := range slices.Sorted(maps.Keys(m.proposed)) {
		// The members of a new block are guesses. Those of a map are the user's own.
		parent, nested := then.Attribute(parentPath(path))
		if (nested && parent.Block || parentPath(path) == "") && !slices.Contains(metaArguments, path) {
			wanted = append(wanted, attr.Leaf(path))
		}
	}
	for _, list := range m.listsInProse() {
		if slices.ContainsFunc(found, func(f match) bool {
			return slices.ContainsFunc(list, func(name string) bool { return sameWords(name, strings.ToLower(f.label())) })
		}) {
			wanted = append(wanted, list...)
		}
	}
	wanted = slices.DeleteFunc(m.unknownOf(wanted), func(name string) bool { return slices.Contains(typeKeywords, name) })
	slices.Sort(wanted)
	// One unknown name is the reporter's guess at what shipped under another.
	if wanted = slices.CompactFunc(wanted, sameWords); len(wanted) < 2 {
		return ""
	}
	for _, name := range wanted {
		words := phrase.TopicOf(name, isNameFiller).Without(m.context)
		if !slices.ContainsFunc(m.gains, func(g *gain) bool {
			isFound := slices.ContainsFunc(found, func(f match) bool { return g.path != "" && isInside(g.path, f.path) })
			return g.path != "" && (words.Without(g.names).Len() == 0 || isFound && words.Without(g.names, g.docs).Len() == 0)
		}) {
			// A name from the title or the prose can be a pasted value, so only a configuration's key is repeated.
			what := "an argument that "
			if slices.ContainsFunc(slices.Collect(maps.Keys(m.proposed)), func(path string) bool { return attr.Leaf(path) == name }) {
				what = markdown.Code(name) + ", which "
			}
			return "The issue also proposes " + what + subject.owner() + " does not have."
		}
	}
	return ""
}

// unknownOf deletes the names that the subject had then, in any block.
func (m *matcher) unknownOf(names []string) []string {
	then := m.schemaOf(m.subjects[0], m.then.Commit)
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.ContainsFunc(then.Attributes, func(a provider.Attribute) bool { return sameWords(attr.Leaf(a.Path), name) })
	})
}

// metaArguments are Terraform's own.
var metaArguments = []string{"count", "for_each", "provider", "depends_on", "lifecycle", "timeouts", "provisioner", "connection"}

// typeKeywords are written as code to say what an argument holds, and name no argument.
var typeKeywords = []string{"bool", "boolean", "string", "number", "int", "integer", "float", "list", "array", "set", "map", "object", "true", "false", "null"}

// listsInProse groups the names that stand in one sentence, or in one bulleted list.
func (m *matcher) listsInProse() [][]string {
	var lists [][]string
	inBullets := false
	for line := range strings.Lines(webAddress.ReplaceAllString(clipped(m.facts.Prose, maxProse), " ")) {
		line = strings.TrimSpace(line)
		isBullet := strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
		switch names := m.namesIn(line); {
		case isBullet && inBullets:
			lists[len(lists)-1] = append(lists[len(lists)-1], names[:min(len(names), 1)]...)
		case isBullet:
			lists = append(lists, names[:min(len(names), 1)])
		default:
			for sentence := range strings.SplitSeq(line, ". ") {
				if strings.Contains(sentence, " and ") {
					lists = append(lists, m.namesIn(sentence))
				}
			}
		}
		inBullets = isBullet || inBullets && line == ""
	}
	return lists
}

// missingValue looks for a value that the pasted configuration gives a found argument, that
// the title has too, and that the argument refuses.
func (m *matcher) missingValue(found []match) string {
	for _, f := range found {
		allowed := m.attributeAt(f.target, f.seen.Commit).Allowed
		value := phrase.TopicOf(m.proposed[f.path], isNameFiller).Without(phrase.SetOf(f.path))
		if len(allowed) > 0 && strings.HasPrefix(m.proposed[f.path], `"`) && value.Without(phrase.SetOf(allowed...)).Shared(m.inTitle) > 0 {
			return f.name() + " does not accept the value that the issue proposes."
		}
	}
	return ""
}

// missingSibling looks for another type that the request is also for, and that did not get the argument.
func (m *matcher) missingSibling(found []match) string {
	for _, other := range m.subjects[1:] {
		now := m.schemaOf(other, m.now.Commit)
		inTitle := provider.Passage{Text: m.facts.Title}.Mentions(other.typeName)
		if now == nil || !inTitle && !isSibling(m.subjects[0].typeName, other.typeName) {
			continue
		}
		for _, f := range found {
			if f.path != "" && !slices.ContainsFunc(now.Ending(attr.Leaf(f.path)), func(a provider.Attribute) bool {
				_, listed := spellingIn(a, f.value)
				return f.value == "" || listed || len(a.Allowed) == 0
			}) {
				return "The issue is also about " + other.owner() + ", which does not have it."
			}
		}
	}
	return ""
}

// isSibling reports two types that are variants of one thing, as acme_linux_app and
// acme_windows_app are. Their names have the same ending, or one is the other with a word more.
func isSibling(a, b string) bool {
	lastWord := func(name string) string { return name[strings.LastIndexByte(name, '_'):] }
	return lastWord(a) == lastWord(b) || a+lastWord(b) == b || b+lastWord(a) == a
}
