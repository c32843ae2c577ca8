package history

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxSought bounds the missing things that one issue makes us look for.
const maxSought = 8

// sought is something that a configuration lacks or an issue asks for: an
// attribute, or the whole subject if the attribute is empty.
type sought struct {
	subject
	attribute string
	// requested marks a feature request, which proves nothing about any version.
	requested bool
}

var requestWords = stems("request feature enhancement feat missing expose option parameter implement provide ability enable manage would like please")

// asksForNothingElse tells "Support for `sku`" from "Support for Premium in `sku`".
func asksForNothingElse(c *clues, s sought) bool {
	own := stems(strings.ReplaceAll(s.attribute+" "+s.typ, "_", " "))
	names := slices.DeleteFunc(snakeName.FindAllString(c.facts.Title, -1), func(name string) bool {
		return name == s.typ || s.attribute != "" && strings.Contains("."+s.attribute+".", "."+name+".")
	})
	return len(names) == 0 && asksToAdd.MatchString(c.facts.Title) && !slices.ContainsFunc(c.words, func(word string) bool {
		return !slices.Contains(requestWords, word) && !slices.Contains(own, word)
	})
}

var (
	asksToAdd       = regexp.MustCompile(`(?i)\b(?:support for|add(?:ing)? support|add(?:ing)?|new (?:resource|data ?source)|missing|expose)\b`)
	asksForMore     = regexp.MustCompile(`(?i)\b(?:updat|chang|import|multiple|allow|make|in-place|valid|remov|values?\b|without)`)
	asksForType     = regexp.MustCompile(`(?i)\bnew (?:resource|data ?source)\b`)
	unknownType     = regexp.MustCompile(`(?i)(?:not|n't) support (resource type|data source)\s+[\x60"“]?([a-z0-9_]+)|invalid (resource type|data source)()`)
	unknownArgument = regexp.MustCompile(`(?i)unsupported (?:argument|block|attribute)|not expected here`)
	wrongSyntaxes   = regexp.MustCompile(`Did you mean to define (?:a block|argument)`)
)

func soughtIn(c *clues) []sought {
	facts := c.facts
	var all []sought
	add := func(s sought) {
		if len(all) < maxSought && !slices.Contains(all, s) && typeName.MatchString(s.typ) &&
			(s.attribute == "" || attributePath.MatchString(s.attribute)) {
			all = append(all, s)
		}
	}
	first := append(slices.Clone(facts.Resources), "")[0]
	for _, d := range facts.Diagnostics {
		s := sought{subject: subjectOf(cmp.Or(d.Resource, first), facts), attribute: d.Attribute}
		switch d.Problem {
		case evidence.UnsupportedResource:
			add(sought{subject: s.subject})
		case evidence.UnsupportedArgument, evidence.UnsupportedBlock, evidence.UnsupportedAttribute:
			if s.attribute != "" && !wrongSyntaxes.MatchString(d.Detail) {
				add(s)
			}
		}
	}
	if match := unknownType.FindStringSubmatch(facts.Title + "\n" + facts.Prose + "\n" + facts.Output); match != nil && len(all) == 0 {
		add(sought{subject: subject{cmp.Or(match[2], first), strings.EqualFold(match[1]+match[3], "data source")}})
	}
	if len(all) == 0 && unknownArgument.MatchString(facts.Title) && len(c.attributes) > 0 && !wrongSyntaxes.MatchString(facts.Output) {
		add(sought{subject: subjectOf(first, facts), attribute: c.attributes[0]})
	}
	if facts.Kind != evidence.Feature || len(all) > 0 || asksForMore.MatchString(withoutIdentifiers(facts.Title)) {
		return all
	}
	for _, attribute := range c.attributes {
		if hasName(facts.Title, attr.Leaf(attribute)) {
			add(sought{subjectOf(first, facts), attribute, true})
		}
	}
	if len(all) == 0 && (asksForType.MatchString(facts.Title) || len(c.attributes) == 0 && hasName(facts.Title, first)) {
		add(sought{subject: subjectOf(first, facts), requested: true})
	}
	// A request for two things is not met by finding one.
	if len(all) > 1 {
		return nil
	}
	return all
}
