package classifiers

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/triage/evidence"
)

// maxErrors is how many diagnostics are weighed. Later ones in a long run repeat the first.
const maxErrors = 200

// matchContext is an issue's facts, searched once for every phrase of the catalog.
type matchContext struct {
	evidence.Facts
	clues []*clue
	// anywhere holds the hits of all clues, so that most rules need look at none.
	title, prose, anywhere hits
	// fitting holds the classes found so far, for rules that build on one.
	fitting map[string]*finding
}

func newMatchContext(facts evidence.Facts, indexes []*phraseIndex) *matchContext {
	d := &matchContext{Facts: facts, fitting: map[string]*finding{}}
	search := newSearcher(indexes)
	d.addErrors(search)
	for _, crash := range facts.Panics {
		d.clues = append(d.clues, &clue{
			shows: []string{showsPanic}, hits: search.inOutput(crash.Message + " " + crash.Frame.Function), trust: trustOutput, frame: crash.Frame,
		})
	}
	failed := showsFailure(facts)
	for _, change := range facts.Changes {
		if !change.Tainted && !change.Drift {
			planned := planClue(change, facts.Attributes)
			if failed {
				planned.trust = trustContext
			}
			d.clues = append(d.clues, planned)
		}
	}
	// Among equal clues the first wins, so detailed ones about the resource at fault lead.
	slices.SortStableFunc(d.clues, func(a, b *clue) int {
		return cmp.Or(trueLast(d.isBystander(a), d.isBystander(b)), trueLast(a.isBare(), b.isBare()))
	})

	d.title = d.addSentence(search, facts.Title, true)
	for sentence := range sentences(facts.Prose) {
		d.prose = d.prose.union(d.addSentence(search, sentence, false))
	}
	for _, clue := range d.clues {
		d.anywhere = d.anywhere.union(clue.hits)
	}
	return d
}

func (d *matchContext) isBystander(c *clue) bool {
	return c.resource != "" && len(d.Resources) > 0 && c.resource != d.Resources[0]
}

// addErrors reads the diagnostics. Only when none stopped the run does it read
// the rest of the output, since debug logs are full of harmless errors.
func (d *matchContext) addErrors(search *searcher) {
	failed := showsFailure(d.Facts)
	var inModule string
	for _, diagnostic := range d.Diagnostics {
		if len(d.clues) < maxErrors && (!failed || !diagnostic.Tolerated) {
			c := diagnosticClue(search, diagnostic)
			if d.Obeys(diagnostic) {
				c.shows = append(c.shows, showsObeyed)
			}
			// Run reads the whole issue, so the first error speaks for the others on its resource.
			if len(d.clues) == 0 && diagnostic.Resource != "" && d.Run(diagnostic).InForeignModule {
				inModule = diagnostic.Resource
			}
			if inModule != "" && diagnostic.Resource == inModule {
				c.shows = append(c.shows, showsInModule)
			}
			d.clues = append(d.clues, c)
		}
	}
	if failed {
		return
	}
	if showsLongWait(d.Output) {
		d.clues = append(d.clues, &clue{shows: []string{showsWait}, trust: trustOutput})
	}
	for line := range strings.Lines(d.Output) {
		line = strings.TrimSpace(line)
		if line == "" || strings.IndexByte("+-~#", line[0]) >= 0 || isWarning(line) {
			continue
		}
		if found := search.inOutput(line); len(found) > 0 {
			d.clues = append(d.clues, &clue{hits: found, trust: trustLoose})
		}
	}
}

// isWarning also recognises the SDK's "tolerated" log line when its prefix was not pasted.
func isWarning(line string) bool {
	return strings.Contains(line, "[WARN]") || strings.Contains(line, "we are tolerating it")
}

func showsFailure(facts evidence.Facts) bool {
	return len(facts.Panics) > 0 || slices.ContainsFunc(facts.Diagnostics, func(d evidence.Diagnostic) bool {
		return !d.Tolerated && !d.InTitle
	})
}

func (d *matchContext) addSentence(search *searcher, sentence string, isTitle bool) hits {
	found := search.inSentence(withoutLinks(sentence))
	if len(found) > 0 {
		trust := trustPassing
		if isTitle || search.toldFailure || strings.Contains(sentence, `"`) {
			trust = trustQuoted
		}
		d.clues = append(d.clues, &clue{hits: found, trust: trust, proseOnly: true})
	}
	return found
}

// withoutLinks drops URLs, whose words are not the reporter's.
func withoutLinks(sentence string) string {
	if !strings.Contains(sentence, "://") {
		return sentence
	}
	words := strings.Fields(sentence)
	for i, word := range words {
		if start := strings.Index(word, "http"); start >= 0 && strings.Contains(word, "://") {
			words[i] = word[:start]
		}
	}
	return strings.Join(words, " ")
}

// sentences splits prose at sentence ends, and at line breaks that are not mere wraps.
// One that begins with "But" stays with the one that it contradicts.
func sentences(prose string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 1; i < len(prose); i++ {
			before, c := prose[i-1], prose[i]
			ended := c == ' ' && (before == '.' || before == '!' || before == '?') || before == '\n' && !isLower(c)
			if ended && !contradicts(prose[i:]) {
				if !yield(prose[start:i]) {
					return
				}
				start = i
			}
		}
		yield(prose[start:])
	}
}

func contradicts(rest string) bool {
	rest = strings.TrimPrefix(rest, " ")
	return strings.HasPrefix(rest, "But ") || strings.HasPrefix(rest, "However") || strings.HasPrefix(rest, "Yet ")
}
