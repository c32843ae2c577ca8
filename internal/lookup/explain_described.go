package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// describedChanges are the differences that words can tell of, with the variant of a class that stands for each.
var describedChanges = []struct {
	change  ctytext.Change
	variant string
	words   *regexp.Regexp
}{
	{ctytext.Order, "order", regexp.MustCompile(`(?i)\bre-?order|\border(?:ing|ed)\b|\border of\b`)},
	{ctytext.LetterCase, "letter-case", regexp.MustCompile(`(?i)\bcasing\b|\b(?:letter|lower|upper)[ -]?case|\bcase[ -](?:in)?sensitiv`)},
	{ctytext.ServerDefault, "server-default", regexp.MustCompile(`(?i)\bomit|\b(?:when|if)\b.*\b(?:unset|unspecified|not (?:set|specified))\b`)},
}

// describedDifference is the one that a report without a plan tells of, in the attribute that it is about.
func (b behaviour) describedDifference() []difference {
	reported, classified := b.reported(), b.hasClass("perpetual-diff", "unexpected-replacement")
	if len(reported) == 0 || len(b.facts.Changes) > 0 || !classified && (len(b.reading.Classes)+len(b.facts.Diagnostics) > 0 || !b.titleWords().has("plan")) {
		return nil
	}
	a, said := reported[0], b.facts.Title
	for line := range strings.Lines(b.facts.Prose[:min(len(b.facts.Prose), maxMessage)]) {
		for sentence := range strings.SplitSeq(line, ". ") {
			if classified && strings.Contains(sentence, attr.Leaf(a.Path)) {
				said += "\n" + sentence
			}
		}
	}
	for _, described := range describedChanges {
		told := classified && b.reading.Classes[0].Variant == described.variant || described.words.MatchString(said)
		// What is compared in a block is up to its members, and one block has no order.
		if told && a.Settable() && (!a.Block || described.change == ctytext.Order) && a.MaxItems != 1 {
			return []difference{{attribute: a, change: described.change}}
		}
	}
	// Only the API can have given a value to an argument that the pasted configuration leaves out.
	if parent := parentPath(a.Path); b.hasClass("perpetual-diff") && b.hasConfig() && !b.isConfigured(a.Path) && (parent == "" || b.isConfigured(parent)) {
		return []difference{{attribute: a, change: ctytext.ServerDefault}}
	}
	return nil
}

// cannotRemove matches a title that says that taking an argument out has no effect.
var cannotRemove = regexp.MustCompile(`(?i)(?:\bnot|cannot|n't|unable to|no way to)(?: \w+){0,2} (?:remov|clear|unset)|` +
	`\b(?:remov|clear|unsett)ing\b.*(?:\bnot\b|n't|no effect|no change|nothing)`)

// explainIgnoredRemoval says why nothing is planned for an argument that was taken out.
func (b behaviour) explainIgnoredRemoval() {
	if b.facts.Kind != evidence.Bug || len(b.facts.Diagnostics)+len(b.facts.Changes) > 0 || len(b.result.Attributes) == 0 ||
		b.schema.Framework || b.schema.Data || !cannotRemove.MatchString(b.facts.Title) {
		return
	}
	a, _ := b.schema.Attribute(b.result.Attributes[0])
	if a.Optional && a.Computed && slices.Contains(b.attributesInTitle(b.schema, b.titleWords()), a.Path) {
		b.add(triage.Finding{
			Rule: rule.SchemaExplainsDiff, Claim: markdown.Code(a.Path) + " is optional and computed",
			Detail: b.inRelease() + ", so leaving it out plans no change, and keeps what the API has", Links: []triage.Link{b.linkTo("schema", a.Position)},
		})
	}
}
