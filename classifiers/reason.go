package classifiers

import (
	"cmp"
	"slices"
	"strings"
)

// maxCluesCompared is how many errors of one class a reason takes into account.
const maxCluesCompared = 20

// variantFor returns the first variant that holds, or the zero Variant. Its reason
// describes pasted evidence, so one that holds by words alone comes without it.
// byValues reports that it holds by the clue's values or their problem.
func (c *class) variantFor(d *matchContext, clue *clue) (_ variant, byValues bool) {
	for _, candidate := range c.variants {
		for _, when := range candidate.when {
			if when.holdsInIssue(d) && when.holdsFor(d, clue) {
				if when.words != nil && !when.pointsToClue() {
					candidate.Reason = ""
				}
				return candidate, len(when.Change)+len(when.Problem) > 0
			}
		}
	}
	return variant{}, false
}

// reason states the evidence. Two errors that differ in kind get a sentence each,
// and those that differ only in their attribute are listed.
func (f *finding) reason(s *situation) string {
	d, lead := s.matchContext, s.clue
	template := f.template(d, lead)
	sentence, _ := s.fill(template)
	var others []string
	for _, other := range f.clues[min(1, len(f.clues)):min(len(f.clues), maxCluesCompared)] {
		name := code(other.attribute)
		if name == "" || code(lead.attribute) == "" || other.resource != lead.resource || !slices.Contains(other.shows, showsError) {
			continue
		}
		if own := f.template(d, other); firstSentence(own) != firstSentence(template) {
			second, _ := newSituation(d, other, s.report).fill(own)
			return "In " + code(lead.attribute) + ", " + lowerFirst(sentence) + " In " + name + ", " + lowerFirst(second)
		}
		if other.attribute != lead.attribute && !slices.Contains(others, name) {
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		return sentence + " The same error is shown for " + enumerate(others) + "."
	}
	return sentence
}

// template is the unfilled reason for one clue. Only the class's own is worded for prose.
func (f *finding) template(d *matchContext, clue *clue) string {
	var particular string
	if f.rule != nil && (!clue.proseOnly || f.decided || slices.Contains(clue.shows, showsTolerated)) {
		variant, _ := f.class.variantFor(d, clue)
		particular = cmp.Or(variant.Reason, f.rule.reason)
	}
	return cmp.Or(particular, f.class.Reason, f.class.Meaning)
}

func firstSentence(text string) string {
	sentence, _, _ := strings.Cut(text, ". ")
	return strings.TrimSuffix(sentence, ".")
}

// lowerFirst continues a sentence, and leaves a name such as Terraform alone.
func lowerFirst(sentence string) string {
	switch word, rest, _ := strings.Cut(sentence, " "); word {
	case "A", "An", "The", "This", "It", "One", "Two":
		return strings.ToLower(word) + " " + rest
	}
	return sentence
}
