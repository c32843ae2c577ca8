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

func readSections(file, markdown string) Sections {
	sections := Sections{{Heading: Passage{Position: Position{File: file, Line: 1}}}}
	var headings [6]Passage
	for _, b := range docBlocks(file, markdown) {
		last := &sections[len(sections)-1]
		switch {
		case b.heading > 0:
			clear(headings[b.heading-1:])
			headings[b.heading-1] = b.Passage
			sections = append(sections, Section{Heading: b.Passage, above: slices.Clone(headings[:b.heading-1])})
		case strings.HasPrefix(b.Text, "|"):
			for i, row := range strings.Split(b.Text, "| |") {
				last.Paragraphs = append(last.Paragraphs, Passage{Position{File: file, Line: b.Line + i}, row})
			}
		case b.code == nil:
			last.Paragraphs = append(last.Paragraphs, Passage{b.Position, strings.TrimPrefix(b.Text, callout.FindString(b.Text))})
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
