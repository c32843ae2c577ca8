package lookup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/triage"
)

// successor is what the provider says of something that it removed.
type successor struct {
	// names take its place, and exist in the reporter's release. conjunction is "and" or "or".
	names       []string
	conjunction string
	renamed     bool
	// reason quotes the provider where it names no successor.
	reason string
	// announced reports that a deprecation or a guide gave notice.
	announced bool
	links     []triage.Link
}

var (
	// successorCue comes before the new name. In a table it is the next cell.
	successorCue = regexp.MustCompile(`(?i)\bfavou?r of\b|\b(?:use|using|switch to|migrate to|replaced|superseded|superceded|renamed|moved|consolidated into|inferred from|now called)\b|\b(?:is|are) now (?:an? )?\B|\||->|→`)
	saysRenamed  = regexp.MustCompile(`(?i)\brenamed\b|\bis now (?:an? )?\W`)
	givesReason  = regexp.MustCompile(`(?i)\b(?:since|because|as (?:it|the|this|a result)|no longer|retire\w*|favou?r of)\b`)
	// nameInText matches a name that is in quotes or has an underscore, and so is no plain word.
	nameInText = regexp.MustCompile("[`'\"]([a-z][a-z0-9_.]*)[`'\"]|\\b([a-z][a-z0-9.]*_[a-z0-9_.]*[a-z0-9])\\b")
	linkTarget = regexp.MustCompile(`\]\([^)]*\)|https?://\S+`)
	listIndex  = regexp.MustCompile(`\.\d+\b`)
)

// findSuccessor reads the last deprecation message, the guide and the last docs, in that order.
func (c *nameCheck) findSuccessor(t target, b boundary, current *record.Release) successor {
	var s successor
	old := c.schemaOf(t, b.before.Commit)
	texts := []string{old.Deprecation}
	if a, found := old.Attribute(t.path); found {
		texts[0] = a.Deprecation
	}
	resolve := func(name string) string { return c.resolve(t, name, current) }
	if passage, at, found := c.guideOn(t, b, current, resolve); found {
		texts = append(texts, passage.Text)
		s.links = []triage.Link{c.link("upgrade guide", at, passage.Position)}
	}
	s.announced = texts[0] != "" || len(texts) > 1
	texts = append(texts, c.docsOnRemoval(t, b.before)...)
	for _, text := range texts {
		if len(s.names) == 0 {
			s.names, s.conjunction = namesAfterCue(text, resolve)
			s.renamed = len(s.names) == 1 && saysRenamed.MatchString(text)
		}
		if s.reason == "" && givesReason.MatchString(text) {
			s.reason = markdown.Quote(text)
		}
	}
	if len(s.names) == 0 && t.path != "" {
		s.names = c.lookalikes(t, b, current)
	}
	if len(s.names) == 1 && t.path != "" {
		s.renamed = parentPath(s.names[0]) == parentPath(t.path) &&
			c.attributeAt(t.at(s.names[0]), current.Commit).Kind == c.attributeAt(t, b.before.Commit).Kind &&
			(s.renamed || sameWords(attr.Leaf(s.names[0]), attr.Leaf(t.path)))
	}
	if len(s.links) == 0 {
		s.links = c.linkToSchema(t, b.before)
		for i := range s.links {
			s.links[i].Text = "schema in " + b.before.Version
		}
	}
	return s
}

// namesAfterCue returns the real names in the first sentence that points from an old name to new ones.
func namesAfterCue(text string, resolve func(name string) string) (names []string, conjunction string) {
	text = listIndex.ReplaceAllString(linkTarget.ReplaceAllString(text, " "), "")
	for sentence := range strings.SplitSeq(strings.TrimLeft(text, "| "), ". ") {
		cue := successorCue.FindStringIndex(sentence)
		if cue == nil {
			continue
		}
		for _, m := range nameInText.FindAllStringSubmatch(sentence[cue[1]:], 10) {
			if name := resolve(cmp.Or(m[1], m[2])); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		// "`mode` in the `retry` block" is one name.
		all := slices.Clone(names)
		names = slices.DeleteFunc(names, func(block string) bool {
			return slices.ContainsFunc(all, func(name string) bool { return strings.HasPrefix(name, block+".") })
		})
		if len(names) > 0 && strings.Contains(sentence[cue[1]:], " or ") {
			return names, "or"
		} else if len(names) > 0 {
			return names, "and"
		}
	}
	return nil, ""
}

// resolve returns the path or type that a name in a text about a target means, or nothing.
func (c *nameCheck) resolve(t target, name string, r *record.Release) string {
	if name == t.typeName || strings.Contains("."+parentPath(t.path)+".", "."+name+".") {
		return ""
	}
	if schema := c.schemaOf(t, r.Commit); schema != nil && t.path != "" {
		if sibling, found := schema.Attribute(childPath(parentPath(t.path), name)); found {
			return sibling.Path
		}
		if found := schema.Find(name); len(found) == 1 {
			return found[0].Path
		}
	}
	if strings.Contains(name, "_") && c.isOurs(name) && c.defines(target{typeName: name, data: t.data}, r.Commit) {
		return name
	}
	return ""
}

// lookalikes finds a successor that nothing announces: the one argument with the same words
// in its block, or that came to another block with the removal.
func (c *nameCheck) lookalikes(t target, b boundary, current *record.Release) []string {
	schema := c.schemaOf(t, current.Commit)
	if schema == nil {
		return nil
	}
	var paths []string
	for _, a := range schema.Attributes {
		if a.Settable() && sameWords(attr.Leaf(a.Path), attr.Leaf(t.path)) &&
			(parentPath(a.Path) == parentPath(t.path) || !attr.IsCommon(attr.Leaf(t.path)) && !c.defines(t.at(a.Path), b.before.Commit)) {
			paths = append(paths, a.Path)
		}
	}
	if len(paths) != 1 {
		return nil
	}
	return paths
}
