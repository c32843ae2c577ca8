package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage/evidence"
)

var (
	restricts = regexp.MustCompile(`(?i)\bonly\b|\bmust\b|\bcannot\b|\bcan't\b|\bcan not\b|\brequire[sd]\b|\bnot (?:be |currently |yet )?(?:support|possible|allow|availab|return)|\bignored\b|\bno effect\b|\bconflicts?\b|\bfail`)
	// blandStems are in so many notes and reports that sharing one means nothing.
	blandStems = stems(newWords(`terraform provider resource azure azurerm google gcp github api bug error fail failure issue problem
		argument attribute field property parameter block value set setting config configuration use using used create creation update change
		apply plan support only must cannot can require required specify specified allow allowed enable enabled disable true false
		default new existing work name id type status code message request response service invalid valid original also one get
		optional unable possible http https com group subscription account project version data add will`))
)

// noteOnRestriction finds a limit that the docs put on the argument at issue. If only the
// reporter names that argument, the limit must also share a word with their title or error.
func (b behaviour) noteOnRestriction() (best provider.Passage, found bool) {
	if b.facts.Kind != evidence.Bug && b.facts.Kind != evidence.Question || len(b.facts.Panics) > 0 || b.isExplained() {
		return best, false
	}
	said := b.facts.Title[:min(len(b.facts.Title), maxTitle)]
	var blamed []provider.Attribute
	if b.hasClass("api-rejection") {
		if blamed = b.namedByAPI(); len(b.errors()) > 0 {
			said += " " + messageText(b.errors()[0])
		}
	}
	saidStems, most := stems(newWords(said)), 0
	for i, a := range slices.Concat(blamed, b.reported()) {
		own := stems(newWords(b.schema.Name + " " + a.Path))
		for _, passage := range b.restrictionsOn(a) {
			shared := slices.DeleteFunc(stems(newWords(passage.Text)), func(stem string) bool {
				return !slices.Contains(saidStems, stem) || slices.Contains(own, stem) || slices.Contains(blandStems, stem) || len(stem) < 3
			})
			slices.Sort(shared)
			score := 2 * len(slices.Compact(shared))
			if i < len(blamed) {
				score++
			}
			if score > most {
				best, most = passage, score
			}
		}
	}
	return best, most > 0
}

// restrictionsOn lists the notes on an argument, and the sentences of its entry, that put a limit on it.
func (b behaviour) restrictionsOn(a provider.Attribute) []provider.Passage {
	var found []provider.Passage
	for _, note := range b.page.NotesOn(a.Path) {
		if restricts.MatchString(note.Text) {
			found = append(found, fromSentenceMatching(note, restricts))
		}
	}
	if entry, ok := b.page.Entry(a.Path); ok {
		// The first sentence says what the argument is.
		for _, sentence := range strings.SplitAfter(withoutRequirement(entry.Text), ". ")[1:] {
			if restricts.MatchString(sentence) {
				found = append(found, provider.Passage{Position: entry.Position, Text: "`" + entry.Name + "`: " + strings.TrimSpace(sentence)})
			}
		}
	}
	return found
}
