package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/triage/evidence"
)

var (
	restricts = regexp.MustCompile(`(?i)\bonly\b|\bmust\b|\bcannot\b|\bcan't\b|\bcan not\b|\brequire[sd]?\b|\bnot (?:be |currently |yet )?(?:support|possible|allow|availab|return)|\bignored\b|\bno effect\b|\bconflicts?\b|\bfail`)
	// statesCondition matches a limit on when an argument may be used.
	statesCondition = regexp.MustCompile(`(?i)\bonly (?:be|if|when|for|on|with|settable|valid|supported|applicable|applies|available|allowed|used)\b|` +
		`(?:cannot|can't|not) be \w+ (?:if|when|with|for|in|on|unless|together)\b|\b(?:must|requires?)\b.* (?:if|when|to be)\b|\b(?:if|when)\b.* must\b|\brequired (?:if|when|for)\b|\bconflicts with\b`)
	// blandStems are in so many notes and reports that sharing one means nothing.
	blandStems = stems(newWords(`terraform provider resource azure azurerm google gcp github api bug error fail failure issue problem
		argument attribute field property parameter block value set setting config configuration use using used create creation update change
		apply plan support only must cannot can require required specify specified allow allowed enable enabled disable true false
		default new existing work name id type status code message request response service invalid valid original also one get
		optional unable possible http https com group subscription account project version data add will`))
)

// noteOnRestriction finds a limit that the docs put on the argument at issue. If only the
// reporter names that argument, the limit must also share a word with their title or error.
// A limit that states no condition must share two.
func (b behaviour) noteOnRestriction() (best provider.Passage, found bool) {
	if b.facts.Kind != evidence.Bug && b.facts.Kind != evidence.Question || len(b.facts.Panics) > 0 || b.isExplained() || b.hasClass("unexpected-replacement") {
		return best, false
	}
	said := b.facts.Title[:min(len(b.facts.Title), maxTitle)]
	var blamed []provider.Attribute
	if b.hasClass("api-rejection") {
		if blamed = b.namedByAPI(); len(b.errors()) > 0 {
			said += " " + apiMessage(b.errors()[0])
		}
	}
	saidStems, most := stems(newWords(said)), 0
	for i, a := range slices.Concat(blamed, b.reported()) {
		own := stems(newWords(b.schema.Name + " " + a.Path))
		for _, passage := range b.restrictionsOn(a) {
			// Only the part that fits in a quotation counts.
			quoted := markdown.Quote(passage.Text)
			if !restricts.MatchString(quoted) || strings.HasSuffix(quoted, "…”") || b.keepsTo(passage, a) {
				continue
			}
			shared := slices.DeleteFunc(stems(newWords(quoted)), func(stem string) bool {
				return !slices.Contains(saidStems, stem) || slices.Contains(own, stem) || slices.Contains(blandStems, stem) || len(stem) < 3
			})
			slices.Sort(shared)
			score := 2 * len(slices.Compact(shared))
			if i < len(blamed) {
				score++
			}
			if score > most && (score >= 4 || statesCondition.MatchString(quoted)) {
				best, most = passage, score
			}
		}
	}
	return best, most > 0
}

var (
	forbids  = regexp.MustCompile(`(?i)\bcannot\b|\bcan't\b|\bnot\b|\bconflict`)
	codeSpan = regexp.MustCompile("`\"?([^`\"]+)\"?`")
)

// keepsTo reports that the pasted configuration obeys a limit that ties an argument to others.
// It does if it sets none that the limit forbids, or, for "only if", gives each a value that it names.
func (b behaviour) keepsTo(limit provider.Passage, a provider.Attribute) bool {
	var spans, others []string
	for _, match := range codeSpan.FindAllStringSubmatch(limit.Text, -1) {
		spans = append(spans, match[1])
		if path := b.resolve(b.schema, match[1], ""); path != "" && path != a.Path {
			others = append(others, path)
		}
	}
	switch {
	case len(others) == 0 || !b.isConfigured(a.Path):
		return false
	case forbids.MatchString(limit.Text):
		return !slices.ContainsFunc(others, b.isConfigured)
	}
	hasNamedValue := func(path string) bool {
		return slices.ContainsFunc(spans, func(value string) bool { return b.isSetTo(path, value) || b.isSetTo(path, `"`+value+`"`) })
	}
	return strings.Contains(limit.Text, "only") && !slices.ContainsFunc(others, func(path string) bool { return !hasNamedValue(path) })
}

// restrictionsOn lists the notes on an argument, and the sentences of its entry, that put a limit on it.
func (b behaviour) restrictionsOn(a provider.Attribute) []provider.Passage {
	var found []provider.Passage
	for _, note := range b.page.NotesOn(a.Path) {
		if restricts.MatchString(note.Text) {
			if note = fromSentenceMatching(note, restricts); !note.Mentions(attr.Leaf(a.Path)) {
				note.Text = "`" + attr.Leaf(a.Path) + "`: " + note.Text
			}
			found = append(found, note)
		}
	}
	if entry, ok := b.page.Entry(a.Path); ok {
		text, _, _ := strings.Cut(withoutRequirement(entry.Text), "Structure is ")
		// The first sentence says what the argument is. A later one may mislead without it, unless it
		// states a condition on a named argument or value.
		for _, sentence := range strings.SplitAfter(text, ". ")[1:] {
			if statesCondition.MatchString(sentence) && codeSpan.MatchString(sentence) {
				found = append(found, provider.Passage{Position: entry.Position, Text: "`" + entry.Name + "`: " + strings.TrimSpace(sentence)})
			}
		}
	}
	return found
}
