package similar

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage/evidence"
)

// punctuation can stand around a name in a sentence.
const punctuation = "`\"'()[]{}.,:;"

// subjects returns the names that say what an error complains of. An API refuses many things in
// the same words, so these tell its errors apart, while the names of a reporter's objects do not.
func subjects(d evidence.Diagnostic, template evidence.Template, facts evidence.Facts) termSet {
	names := slices.Concat(template.Masked, slices.DeleteFunc(strings.Fields(template.Cause), func(word string) bool { return !isIdentifier(word) }))
	title := strings.ToLower(clip(facts.Title, maxTitleBytes))
	var found []term
	for _, name := range first(names, maxMessageWords) {
		name = strings.Trim(name, punctuation)
		if len(name) < 3 || slices.Contains(d.Codes, name) {
			continue
		}
		// Hyphens, long numbers and deep paths are how people and clouds name objects. An API's names seldom have them.
		name = strings.ToLower(name)
		likeObject := strings.ContainsAny(name, "-@= ") || strings.Count(name, "/") > 2 || !isWord(clip(name, 40)) ||
			strings.ContainsAny(name[len(name)-1:], digits)
		if (!likeObject || !d.InTitle && strings.Contains(title, name)) && !namesOwnObject(name, d, facts) {
			found = append(found, termOf(strings.Map(lettersOnly, name)))
		}
	}
	return setOf(found...)
}

// isIdentifier reports a word that is no plain English: slotCount, slot_count, spec.slots, PREMIUM or fn:GetSlot.
func isIdentifier(word string) bool {
	word = strings.Trim(word, punctuation)
	for i := 1; i < len(word); i++ {
		if isLower(word[i-1]) && 'A' <= word[i] && word[i] <= 'Z' {
			return true
		}
	}
	return strings.ContainsAny(word, "_.") || word == strings.ToUpper(word)
}

// lettersOnly is for strings.Map. It makes disks[0].size_gb equal to disks[1].sizeGb, once in lower case.
func lettersOnly(r rune) rune {
	if !unicode.IsLetter(r) {
		return -1
	}
	return r
}

// namesOwnObject reports a name, in lower case, that the reporter gave to a block or an object.
func namesOwnObject(name string, d evidence.Diagnostic, facts evidence.Facts) bool {
	if strings.HasSuffix("."+strings.ToLower(d.Address), "."+name) {
		return true
	}
	for _, block := range first(facts.Config, maxArguments) {
		for _, argument := range first(block.Arguments, maxArguments) {
			leaf := attr.Leaf(argument.Path)
			naming := attr.IsCommon(leaf) || strings.HasSuffix(leaf, "name") || strings.HasSuffix(leaf, "_id")
			if naming && strings.EqualFold(strings.Trim(argument.Expression, `"`), name) {
				return true
			}
		}
	}
	return false
}
