package lookup

import (
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// findSetting names the setting of the provider block that avoids an error.
func (b behaviour) findSetting() {
	errors := slices.DeleteFunc(b.errors(), func(d evidence.Diagnostic) bool { return d.Problem != "" || d.Tolerated })
	if len(errors) == 0 || b.facts.Provider != "" && !b.isOurs(b.facts.Provider) {
		return
	}
	d := errors[0]
	config := b.code().Config()
	if config == nil {
		return
	}
	var named []provider.Attribute
	for _, a := range config.Attributes {
		if b.isSwitch(a) && b.pointsTo(d, a) {
			named = append(named, a)
		}
	}
	if len(named) != 1 || b.knowsSetting(named[0]) {
		return
	}
	a := named[0]
	finding := triage.Finding{
		Rule: rule.ProviderSetting, Claim: "The provider setting " + markdown.Code(a.Path), Detail: "governs this",
		Links: []triage.Link{b.linkTo("schema", a.Position)},
	}
	if entry, ok := b.code().IndexPage().Entry(a.Path); ok && markdown.Quote(withoutRequirement(entry.Text)) != "" {
		finding.Detail += ": " + markdown.Quote(withoutRequirement(entry.Text))
		finding.Links = []triage.Link{b.linkTo("docs", entry.Position)}
	} else if a.Default != "" && a.Default != provider.DynamicDefault {
		finding.Detail += ", and defaults to " + markdown.Code(a.Default)
	}
	if strings.Contains(messageText(d), attr.Leaf(a.Path)) {
		finding.Effect = triage.Context // the error has named it
	}
	b.add(finding)
}

// isSwitch tells a setting that changes behaviour from one that holds a credential or an address.
func (b behaviour) isSwitch(a provider.Attribute) bool {
	if b.schema != nil && len(b.schema.Ending(attr.Leaf(a.Path))) > 0 {
		return false
	}
	return a.Optional && !a.Deprecated && (a.Kind == "bool" || len(a.Allowed) > 0) && strings.Count(attr.Leaf(a.Path), "_") >= 2
}

// pointsTo reports an error that names a setting, or speaks of its block and has all its
// words, or has a status for which the type's docs name it.
func (b behaviour) pointsTo(d evidence.Diagnostic, a provider.Attribute) bool {
	name, message := attr.Leaf(a.Path), messageText(d)
	if strings.Contains(message, name) {
		return true
	}
	if block, _, nested := strings.Cut(a.Path, "."); nested && strings.Contains(message, `"`+block+`"`) {
		said := stems(messageWords(d))
		return !slices.ContainsFunc(stems(newWords(a.Path)), func(stem string) bool { return !slices.Contains(said, stem) })
	}
	return b.page != nil && slices.ContainsFunc(b.page.Notes, func(note provider.Passage) bool { return note.Mentions(name) && namesStatus(note, d) })
}

func stems(w words) []string {
	var found []string
	for word := range strings.FieldsSeq(string(w)) {
		if !english.IsStopWord(word) {
			found = append(found, english.Stem(word, true))
		}
	}
	return found
}

// knowsSetting reports that the reporter's own words or provider block name it.
func (b behaviour) knowsSetting(a provider.Attribute) bool {
	return strings.Contains(b.facts.Title+b.facts.Prose, attr.Leaf(a.Path)) || slices.ContainsFunc(b.facts.Config, func(block evidence.Block) bool {
		return block.Mode == "provider" && slices.ContainsFunc(block.Arguments, func(set evidence.Argument) bool { return set.Path == a.Path })
	})
}

// withoutRequirement drops the "(Optional)" that starts an entry.
func withoutRequirement(text string) string {
	if _, rest, found := strings.Cut(text, ") "); found && strings.HasPrefix(text, "(") {
		return rest
	}
	return text
}
