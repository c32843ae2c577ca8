package classifiers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxCluesCompared is how many errors of one class a reason takes into account.
const maxCluesCompared = 20

// advise fills a class in for the clue that it rests on.
func (c *Catalog) advise(d *dossier, found *finding) triage.Class {
	class, lead := found.class, &clue{hearsay: true}
	if len(found.clues) > 0 {
		lead = found.clues[0]
	}
	variant := class.variantFor(d, lead)
	advice := triage.Class{
		ID:        class.ID,
		Title:     class.Title,
		Reason:    found.reason(d, lead),
		Variant:   variant.ID,
		Resource:  lead.resource,
		Attribute: lead.attribute,
		Labels:    slices.Clone(class.Labels),
		Request:   request(class.Needs, d.Facts),
	}
	advice.Hint, _ = fill(cmp.Or(variant.Hint, class.Hint), d, lead)
	workarounds := variant.Workarounds
	if len(workarounds) == 0 {
		workarounds = class.Workarounds
	}
	for _, workaround := range workarounds {
		if text, applies := fill(c.workarounds[workaround.ID].Text, d, lead); applies {
			advice.Workarounds = append(advice.Workarounds, triage.Workaround{ID: workaround.ID, Text: text})
		}
	}
	return advice
}

// variantFor returns the first variant that holds, or the zero Variant.
func (c *class) variantFor(d *dossier, clue *clue) Variant {
	for _, variant := range c.variants {
		for _, when := range variant.when {
			if when.holdsInIssue(d) && when.holdsFor(d, clue) {
				return variant.Variant
			}
		}
	}
	return Variant{}
}

// reason states the evidence. Errors that differ in kind get a sentence each, and
// those that differ only in their attribute are listed.
func (f *finding) reason(d *dossier, lead *clue) string {
	first := f.sentence(d, lead)
	var others []string
	for _, other := range f.clues[min(1, len(f.clues)):min(len(f.clues), maxCluesCompared)] {
		name := code(other.attribute)
		if name == "" || lead.attribute == "" || !slices.Contains(other.shows, showsError) {
			continue
		}
		switch second := f.sentence(d, other); {
		case other.resource != lead.resource:
		case second != first:
			return "In " + code(lead.attribute) + ", " + lowerFirst(first) + " In " + name + ", " + lowerFirst(second)
		case other.attribute != lead.attribute && !slices.Contains(others, name):
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		return first + " The same goes for " + enumerate(others) + "."
	}
	return first
}

// sentence is the reason for one clue. Only the class's own reason is worded for prose.
func (f *finding) sentence(d *dossier, clue *clue) string {
	var particular string
	if f.rule != nil && (!clue.hearsay || slices.Contains(clue.shows, showsTolerated)) {
		particular = cmp.Or(f.class.variantFor(d, clue).Reason, f.rule.reason)
	}
	text, _ := fill(cmp.Or(particular, f.class.Reason, f.class.Meaning), d, clue)
	return text
}

// lowerFirst continues a sentence, and leaves a name such as Terraform alone.
func lowerFirst(sentence string) string {
	switch word, rest, _ := strings.Cut(sentence, " "); word {
	case "A", "An", "The", "This", "It", "One", "Two":
		return strings.ToLower(word) + " " + rest
	}
	return sentence
}

// request asks for the first needed fact that the issue lacks.
func request(needs []Need, facts evidence.Facts) string {
	tool := toolCommand(facts)
	asText := "."
	if facts.LinksOutput {
		asText = "; screenshots and links cannot be searched."
	}
	for _, need := range needs {
		switch {
		case need == needsVersions && len(facts.Versions.Provider)+len(facts.Versions.Module) == 0:
			return "Please add the output of `" + tool + " version`, which lists the provider versions too."
		case need == needsError && !showsFailure(facts) && strings.TrimSpace(facts.Output) == "":
			return "Please paste the whole error as text" + asText
		case need == needsPlan && len(facts.Changes) == 0:
			return "Please paste this resource's part of `" + tool + " plan` as text" + asText
		case need == needsStackTrace && !slices.ContainsFunc(facts.Panics, hasFrame):
			return "Please paste the stack trace, from the `panic:` line on, as text" + asText
		case need == needsConfiguration && len(facts.Config) == 0:
			return "Please add the smallest configuration that shows this, without secrets."
		}
	}
	return ""
}

func hasFrame(crash evidence.Panic) bool { return crash.Frame != evidence.Frame{} }
