package similar

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// phrases returns each run of three terms, so that a quoted message can be told from its scattered words.
func phrases(terms []term) []term {
	var found []term
	for i := 2; i < len(terms); i++ {
		found = append(found, combine("phrase", terms[i-2:i+1]...))
	}
	return found
}

// quotes returns what an issue without a pasted error could be quoting of one: its
// phrases, and its names and numbers as a signature spells them.
func (l *lexicon) quotes(facts evidence.Facts, signatures []signature) termSet {
	if slices.ContainsFunc(signatures, func(s signature) bool { return !s.inTitle }) || facts.Kind == evidence.Feature {
		return nil
	}
	var found []term
	for _, text := range []string{clip(facts.Title, maxTitleBytes), clip(facts.Prose, maxProseBytes), clip(facts.Output, maxProseBytes)} {
		words := first(strings.Fields(text), maxProseWords)
		for _, word := range words {
			if name := strings.ToLower(strings.Trim(word, punctuation)); isIdentifier(word) || isQuoted(word) {
				found = append(found, termOf(name), termOf(strings.Map(lettersOnly, name)))
			}
		}
		// A signature's phrases skip quoted names, so these must too.
		unquoted := strings.Join(slices.DeleteFunc(words, isQuoted), " ")
		found = slices.Concat(found, phrases(l.terms(unquoted, maxProseWords)), first(numbers(text, facts.Versions), maxArguments))
	}
	return setOf(found...)
}

func isQuoted(word string) bool {
	return strings.Count(word, `"`) > 1 || strings.Count(word, "'") > 1
}

// quotesError reports that one issue's words hold a message that the other pasted: all of it
// anywhere, or a part that makes up the title. The names and numbers in it must be there too.
func (s *search) quotesError(quoting, pasted *entry) bool {
	return slices.ContainsFunc(pasted.signatures, func(sig signature) bool {
		if !sig.phrases.overlaps(quoting.quotes) || !sig.subjects.within(quoting.quotes) || !sig.literals.within(quoting.quotes) || s.inSeveralResources(&sig) {
			return false
		}
		cause, topic := sig.cause.without(sig.codes, pasted.resourceWords), quoting.topic.without(pasted.resourceWords)
		return len(cause) > 2 && s.coverage(cause, quoting.words.terms) >= allWords && s.coverage(sig.phrases, quoting.quotes) >= mostWords ||
			len(topic.without(sig.context)) > 2 && s.coverage(topic, sig.cause, sig.context) >= allWords
	})
}
