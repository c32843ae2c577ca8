package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/lookup/phrase"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
)

// gain is a type, an argument or a value that came after an issue was opened.
type gain struct {
	target
	// value is set if the argument was there, and only this value is new.
	value string
	// allowed are a new argument's values, and wasAllowed an old one's.
	allowed, wasAllowed []string
	// seen is a release that has it.
	seen *record.Release
	// own holds the words of its name or value, and names also those of its path and its values.
	// docs are those of its entry in the docs, and changelog those that announced it.
	own, names, docs, changelog phrase.Set
}

// label is the name or the value that is new.
func (g *gain) label() string {
	switch {
	case g.value != "":
		return g.value
	case g.path != "":
		return attr.Leaf(g.path)
	}
	return strings.Replace(apiVersion.ReplaceAllString(shortName(g.typeName), "$1"), "_iam_member", "_iam", 1)
}

// quoted names it in a code span.
func (g *gain) quoted() string {
	if g.value != "" {
		return markdown.Code(g.value)
	}
	return g.name()
}

// describe continues "#812 ...".
func (g *gain) describe() string {
	switch {
	case g.value != "":
		return "allowed " + markdown.Code(g.value) + " for " + g.name() + g.in()
	case g.path != "":
		return "added " + g.name() + " to " + g.owner()
	}
	return "added " + g.name()
}

// gainsIn lists the arguments and values that a type has gained, each under the first name that it had.
func (c *sinceCheck) gainsIn(t target) []*gain {
	before := c.schemaOf(t, c.then.Commit)
	var gains []*gain
	listed := map[[2]string]bool{}
	for _, r := range c.checkpoints() {
		after := c.schemaOf(t, r.Commit)
		if after == nil {
			continue
		}
		page := c.pageOf(t, r)
		add := func(g *gain) {
			if key := [2]string{g.path, g.value}; !listed[key] {
				g.own, g.names = phrase.SetOfNames(g.label()), phrase.SetOfNames(append([]string{g.path, g.value}, g.allowed...)...)
				if entry, found := page.Entry(g.path); found {
					g.docs = phrase.SetOf(webAddress.ReplaceAllString(entry.Text, " "))
				}
				gains, listed[key] = append(gains, g), true
			}
		}
		for _, a := range after.Attributes {
			// Who asks a resource for an argument is not served by one that it only exports.
			if a.Removed || !a.Settable() && !t.data && !asksToRead.MatchString(c.facts.Title) {
				continue
			}
			was, existed := before.Attribute(a.Path)
			if !existed {
				add(&gain{target: t.at(a.Path), allowed: a.Allowed[:min(len(a.Allowed), maxNames)], seen: r})
			}
			for _, value := range a.Allowed {
				if _, known := otherCase(was.Allowed, value); len(was.Allowed) > 0 && !known && !slices.Contains(was.Allowed, value) {
					add(&gain{target: t.at(a.Path), value: value, wasAllowed: was.Allowed[:min(len(was.Allowed), maxNames)], seen: r})
				}
			}
		}
	}
	return gains
}

var asksToRead = regexp.MustCompile(`(?i)\b(?:export|output|expose|attribute|return|read|get|retriev|computed)`)

// maxAnnouncements bounds the commits whose schemas are compared because of their words.
const maxAnnouncements = 4

// addChangelog gives the gains of a type the changelog's words, where those cover a topic.
func (c *sinceCheck) addChangelog(t target, gains []*gain, topic phrase.Topic) {
	found := 0
	for position := c.then.Base + 1; position <= c.now.Base && found < maxAnnouncements && topic.Len() > 0; position++ {
		var lines []string
		for _, note := range c.Notes(position) {
			if strings.Contains(note.Text, t.typeName) && (provider.Passage{Text: note.Text}).Mentions(t.typeName) {
				lines = append(lines, note.Text)
			}
		}
		// A change with many lines does many things, and no line says which name it means.
		if len(lines) != 1 {
			continue
		}
		words := phrase.SetOf(lines[0], c.Commits[position].Title)
		if topic.Without(words).Len() > 0 {
			continue
		}
		scope := c.ScopeOf(history.Subject{Type: t.typeName, Data: t.data})
		if scope == nil {
			return
		}
		found++
		for _, change := range c.SchemaChanges(scope, position) {
			for _, g := range gains {
				if change.Kind == schema.Added && g.path == change.Path && g.value == "" {
					g.changelog = words
				}
			}
		}
	}
}

// gainedTypes lists the new types that the request names, or whose words it has.
func (c *sinceCheck) gainedTypes(r request) []*gain {
	var types []target
	for _, t := range r.newTypes {
		types = append(types, c.respelt(t, c.now))
	}
	data := r.data || len(r.newTypes) > 0 && r.newTypes[0].data
	old := c.ProviderAt(c.then.Commit).TypeNames(data)
	for _, name := range c.ProviderAt(c.now.Commit).TypeNames(data) {
		if _, existed := slices.BinarySearch(old, name); existed || len(types) >= maxNames {
			continue
		}
		// The first word is often the service's, which people leave out.
		words := phrase.Of(apiVersion.ReplaceAllString(shortName(name), "$1")).In(r.inIssue)
		if t := (target{typeName: name, data: data}); len(words) > 0 && !slices.Contains(words[min(1, len(words)-1):], false) && !slices.Contains(types, t) {
			// Three types share a page on IAM.
			if strings.HasSuffix(name, "_iam") {
				t.typeName += "_member"
			}
			types = append(types, t)
		}
	}
	var gains []*gain
	for _, t := range types {
		if text := c.docsOf(t, c.now); text != "" || slices.Contains(r.newTypes, t) {
			own := phrase.SetOfNames(t.typeName)
			gains = append(gains, &gain{target: t, seen: c.now, own: own, names: own, docs: phrase.SetOf(introOf(text))})
		}
	}
	return gains
}

// apiVersion is the part of a type's name that no request foresees.
var apiVersion = regexp.MustCompile(`_v\d\b|_v\d(_)`)

// respelt returns the type of a release whose name has the same words, or else the type as given.
func (c *sinceCheck) respelt(t target, r *record.Release) target {
	names := c.ProviderAt(r.Commit).TypeNames(t.data)
	bare := strings.ReplaceAll(t.typeName, "_", "")
	if i := slices.IndexFunc(names, func(name string) bool {
		return len(name) >= len(bare) && strings.ReplaceAll(name, "_", "") == bare
	}); i >= 0 && !slices.Contains(names, t.typeName) {
		t.typeName = names[i]
	}
	return t
}

// docsOf returns the text of a type's page, without links' addresses.
func (c *sinceCheck) docsOf(t target, r *record.Release) string {
	page := c.pageOf(t, r)
	if page == nil {
		return ""
	}
	text, _ := c.ProviderAt(r.Commit).Read(page.File)
	return webAddress.ReplaceAllString(text, " ")
}

var pageIntro = regexp.MustCompile(`(?m)^(?:subcategory|page_title):.*|^# \S*_.*\s+(?:.+\n)+`)

// introOf returns what a page says that its type is: its category, its title and its first paragraph.
func introOf(page string) string { return strings.Join(pageIntro.FindAllString(page, 3), "\n") }

// timelineOfGain tells the commits that have a gain, with those of its values that the request names.
func (c *sinceCheck) timelineOfGain(g *gain, topic phrase.Topic) timeline {
	values := slices.DeleteFunc(slices.Clone(g.allowed), func(value string) bool {
		return topic.Without(phrase.SetOf(g.path)).Shared(phrase.SetOf(value)) == 0
	})
	return timeline{Query: c.Query, has: func(commit string) bool {
		if !c.defines(g.target, commit) {
			return false
		}
		a := c.attributeAt(g.target, commit)
		isListed := func(value string) bool {
			return slices.ContainsFunc(a.Allowed, func(allowed string) bool { return strings.EqualFold(allowed, value) })
		}
		return (g.value == "" || isListed(g.value)) && (len(values) == 0 || len(a.Allowed) == 0 || slices.ContainsFunc(values, isListed))
	}}
}
