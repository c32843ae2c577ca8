package provider

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Guide is an upgrade or migration guide.
type Guide struct {
	File string
	// Major is the major version that its name gives, or zero.
	Major   int
	release *Release
}

// Section is a heading of a guide, and the text before the next heading.
type Section struct {
	Heading Passage
	// Paragraphs hold list items and table rows too, but no code samples.
	Paragraphs []Passage
	// above are the headings that enclose it, outermost first.
	above []Passage
	// parents has, for each paragraph, the list items and the lead-in that enclose it, outermost first.
	parents [][]Passage
}

// Item is a paragraph or a list item of a guide, with what it stands under.
type Item struct {
	Passage
	// Headings enclose it, outermost first.
	Headings []Passage
	// Parents are the list items around it, outermost first, after the paragraph that leads into the list.
	Parents []Passage
}

// Items returns the section's paragraphs, each in its context.
func (s Section) Items() []Item {
	headings := append(slices.DeleteFunc(slices.Clone(s.above), func(h Passage) bool { return h.Text == "" }), s.Heading)
	items := make([]Item, len(s.Paragraphs))
	for i, p := range s.Paragraphs {
		items[i] = Item{p, headings, s.parents[i]}
	}
	return items
}

var (
	guideName  = regexp.MustCompile(`(?i)(?:upgrad|migrat).*\.(?:md|markdown)$`)
	guideMajor = regexp.MustCompile(`(?i)(?:^|version|(?:^|[-_])v|upgrade)[-_]?(\d{1,3})(?:\D|$)`)
)

// Guides lists the upgrade and migration guides, the latest major version first.
func (r *Release) Guides() []Guide {
	var guides []Guide
	for _, dir := range []string{"website/docs/guides", "website/docs", "docs/guides", "docs", "."} {
		for _, e := range r.Dir(dir) {
			if e.Dir || !guideName.MatchString(e.Name) {
				continue
			}
			guide := Guide{File: path.Join(dir, e.Name), release: r}
			if match := guideMajor.FindStringSubmatch(e.Name); match != nil {
				guide.Major, _ = strconv.Atoi(match[1])
			}
			guides = append(guides, guide)
		}
	}
	slices.SortStableFunc(guides, func(a, b Guide) int { return b.Major - a.Major })
	return guides
}

// Sections reads the guide.
func (g Guide) Sections() Sections {
	markdown, _ := g.release.Read(g.File)
	return readSections(g.File, markdown)
}

// Sections are those of one guide, in order.
type Sections []Section

// maxListDepth bounds the levels of a nested list that are told apart.
const maxListDepth = 8

func (s *Section) add(p Passage, parents []Passage) {
	s.Paragraphs, s.parents = append(s.Paragraphs, p), append(s.parents, parents)
}

func readSections(file, markdown string) Sections {
	sections := Sections{{Heading: Passage{Position: Position{File: file, Line: 1}}}}
	var headings [6]Passage
	// open has the current item at each depth of lists, and at zero the lead-in.
	var open [maxListDepth]Passage
	for _, b := range docBlocks(file, markdown) {
		last, depth := &sections[len(sections)-1], min(b.depth, maxListDepth-1)
		enclosing := open[:depth]
		if !b.item && depth > 0 {
			enclosing = open[:depth+1] // a further paragraph of the item
		}
		parents := slices.DeleteFunc(slices.Clone(enclosing), func(p Passage) bool { return p.Text == "" })
		if b.item || depth == 0 {
			if clear(open[depth:]); b.item || b.heading == 0 && strings.HasSuffix(strings.TrimRight(b.Text, "*_"), ":") {
				open[depth] = b.Passage
			}
		}
		switch {
		case b.heading > 0:
			clear(headings[b.heading-1:])
			headings[b.heading-1] = b.Passage
			sections = append(sections, Section{Heading: b.Passage, above: slices.Clone(headings[:b.heading-1])})
		case strings.HasPrefix(b.Text, "|"):
			for i, row := range strings.Split(b.Text, "| |") {
				last.add(Passage{Position{File: file, Line: b.Line + i}, row}, parents)
			}
		case b.code == nil:
			last.add(Passage{b.Position, strings.TrimPrefix(b.Text, callout.FindString(b.Text))}, parents)
		}
	}
	return sections
}

var (
	dataHeading     = regexp.MustCompile(`(?i)\bdata[ -]?sources?\b`)
	resourceHeading = regexp.MustCompile(`(?i)\bresources?\b`)
)

// About returns the sections under a heading that names a type.
func (sections Sections) About(typeName string, data bool) Sections {
	var about Sections
	for _, s := range sections {
		named, otherKind := false, false
		for _, h := range append(slices.Clone(s.above), s.Heading) {
			named = named || h.Mentions(typeName)
			if isData, isResource := dataHeading.MatchString(h.Text), resourceHeading.MatchString(h.Text); isData != isResource {
				otherKind = isData != data
			}
		}
		if named && !otherKind {
			about = append(about, s)
		}
	}
	return about
}

// Mentioning returns the headings and paragraphs that have a name.
func (sections Sections) Mentioning(name string) []Passage {
	var found []Passage
	for _, s := range sections {
		for _, p := range append([]Passage{s.Heading}, s.Paragraphs...) {
			if p.Mentions(name) {
				found = append(found, p)
			}
		}
	}
	return found
}
