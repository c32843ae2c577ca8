package lookup

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

var (
	warnsOfDifference = regexp.MustCompile(`(?i)\bdiffs?\b|drift|ignore_changes|re-?creat|forces? (?:a )?(?:new|replacement)|\bconflict|overwrit|\bfight`)
	continuesSentence = regexp.MustCompile(`^[a-z]`)
	warnsOfConflict   = regexp.MustCompile(`(?i)\bconflict|overwrit|\bfight|in conjunction|\bboth\b|spurious`)
)

// findNote quotes the note in the docs that covers the report.
func (b behaviour) findNote() {
	if b.page == nil {
		return
	}
	for _, find := range []func() (provider.Passage, bool){b.noteOnOwnership, b.noteOnDifference, b.noteOnErrorCode, b.noteOnRestriction} {
		note, found := find()
		quoted := markdown.Quote(note.Text)
		// A note that starts in lower case lacks its condition, and a reporter who quotes a note knows of it.
		if found && quoted != "" && !continuesSentence.MatchString(note.Text) && !strings.Contains(b.facts.Prose, note.Text[:min(len(note.Text), 60)]) {
			b.add(triage.Finding{
				Rule: rule.DocsNote, Claim: "The docs of " + markdown.Code(b.schema.Name) + " note:", Detail: quoted,
				Links: []triage.Link{b.linkTo("docs", note.Position)},
			})
			return
		}
	}
}

// noteOnOwnership finds a warning against using the type together with another that the issue has too.
func (b behaviour) noteOnOwnership() (provider.Passage, bool) {
	if !b.hasClass("conflicting-ownership", "perpetual-diff", "update-clobbers") {
		return provider.Passage{}, false
	}
	for _, note := range b.page.Notes {
		names := func(typ string) bool {
			_, short, _ := strings.Cut(typ, "_")
			return typ != b.schema.Name && (note.Mentions(typ) || strings.Contains(note.Text, "("+short+".html"))
		}
		if warnsOfConflict.MatchString(note.Text) && (slices.ContainsFunc(b.facts.Resources, names) ||
			b.hasClass("conflicting-ownership") && slices.ContainsFunc(b.facts.Config, func(c evidence.Block) bool { return c.Type != "" && names(c.Type) })) {
			return fromSentenceMatching(note, warnsOfConflict), true
		}
	}
	return provider.Passage{}, false
}

// noteOnDifference finds a note on the argument at issue that speaks of differences or replacements.
func (b behaviour) noteOnDifference() (provider.Passage, bool) {
	if len(b.result.Attributes) > 0 && b.hasClass(append([]string{"conflicting-ownership", "update-ignored"}, differenceClasses...)...) {
		a, _ := b.schema.Attribute(b.result.Attributes[0])
		for _, note := range b.page.NotesOn(a.Path) {
			// Docs go on saying that any change is a diff after the schema has learnt to suppress some.
			if outdated := a.SuppressesDiff && strings.Contains(note.Text, "any change"); !outdated && warnsOfDifference.MatchString(note.Text) {
				return fromSentenceMatching(note, warnsOfDifference), true
			}
		}
	}
	return provider.Passage{}, false
}

// noteOnErrorCode finds a note that names the API's error code.
func (b behaviour) noteOnErrorCode() (provider.Passage, bool) {
	for _, d := range b.errors() {
		for _, note := range b.page.Notes {
			if slices.ContainsFunc(d.Codes, func(code string) bool { return len(code) > 12 && strings.Contains(note.Text, code) }) {
				return note, true
			}
		}
	}
	return provider.Passage{}, false
}

// maxMessage bounds the text of one error that is compared with the docs.
const maxMessage = 2000

func messageText(d evidence.Diagnostic) string {
	text := d.Summary + " " + d.Detail
	return text[:min(len(text), maxMessage)]
}

func messageWords(d evidence.Diagnostic) words { return newWords(messageText(d)) }

// maxLeadIn is how much of a note may come before the sentence that matters, and still leave it room in a quotation.
const maxLeadIn = 100

// fromSentenceMatching cuts a long note down to start at the first sentence that matches.
func fromSentenceMatching(note provider.Passage, pattern *regexp.Regexp) provider.Passage {
	if start := strings.LastIndex(note.Text[:pattern.FindStringIndex(note.Text)[0]], ". "); start > maxLeadIn {
		note.Text = note.Text[start+2:]
	}
	return note
}

// namesStatus reports a note that speaks of an error's HTTP status.
func namesStatus(note provider.Passage, d evidence.Diagnostic) bool {
	return d.Status != 0 && strings.Contains(note.Text, " "+strconv.Itoa(d.Status)+" ")
}
