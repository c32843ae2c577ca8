package evidence

import "strings"

// The phrases below are looked for in a clause whose words are set apart by single spaces.
var (
	// clearPhrases say that a version lacks the bug, whatever else the clause holds.
	clearPhrases = []string{
		"unaffected", "not exist in", "not exist with", "not exist on", "no changes", "no such", "without any", "go away", "goes away", "went away", "is gone", "disappear", "plan is empty", "empty plan", "clean plan",
		"still works", "still worked", "still fine", "last good", "last known", "last working",
	}
	brokenPhrases = []string{
		"n't", " not ", "no longer", "cannot", "stopped", "fail", "broke", "break", "crash", "same ", "still ", " also ", "no luck", "no avail", "panic", "happens", "occurs", " ko ", " bad ", "❌",
	}
	workingPhrases = []string{
		"works", "worked", "working", " work ", " fine", " ok ", " okay", "succe", " good", "correctly", "as expected", "properly", "accepted", " i can ", " we can ", "cleanly", " pass ", " passes", " passed ", "✅", "✔",
		"downgrad", "revert", "roll back", "rolled back", "rolling back", "rollback", "back to", "resolve", "solves", "fixes", "fixed it", " avoids ", " helps ", " helped ",
	}
	// hintPhrases suggest that a version lacks the bug, if the report is about a newer one.
	hintPhrases = []string{
		"pinning", "pinned", " lock ", "locking", "locked", " stay", " stick", "workaround", "work around", "previously", "previous version", "before the up", "before up",
		"upgrading from", "upgraded from", "upgrade from", "updating from", "updated from", "update from", "regression from", "compared to",
		" as in ", " as with ", " as it ", " like in ", " like with ", " like it ",
	}
	// sameInput is "same" where it speaks of the configuration, and not of the result.
	sameInput = strings.NewReplacer("same config", "config", "same code", "code", "same module", "module", "same setup", "setup", "same resource", "resource", "same terraform", "terraform")

	negations = wordSet("no not never without cannot unable")
	// negationGaps may stand between a negation and its symptom: "does not seem to have this problem".
	negationGaps = wordSet(`a an the this that these those any such same it to be been able seem seems appear appears have has had get got see seen saw show shows hit
		cause causes give gives throw throws produce trigger exhibit experience observe encounter face suffer from run into`)
	symptoms = []string{
		"issue", "problem", "error", "bug", "trouble", "behavio", "case", "fail", "crash", "panic", "broke", "happen", "occur", "present", "affect", "impact", "reproduc",
		"diff", "drift", "force", "replac", "recreat",
	}
)

// spaced sets the words of a clause apart by single spaces, with one at each end.
func spaced(clause string) string {
	words := strings.FieldsFunc(clause, func(r rune) bool { return r < 0x80 && !isWord(byte(r)) && r != '\'' })
	return " " + strings.Join(words, " ") + " "
}

// verdict reports whether a clause says that something works, and whether it says either.
func verdict(clause string) (works, said bool) {
	clause = sameInput.Replace(spaced(clause))
	switch {
	case containsAny(clause, "should", "expect it", "would", "will "):
		return false, false
	case containsAny(clause, "no difference", "made no diff", "makes no diff", "make any diff", "changed nothing", "changes nothing", "no effect"):
		return false, true
	case containsAny(clause, clearPhrases...) || deniesSymptom(clause):
		return true, true
	case containsAny(clause, brokenPhrases...):
		return false, true
	}
	works = containsAny(clause, workingPhrases...)
	return works, works || containsAny(clause, "error", "bug")
}

// deniesSymptom recognises "no error", "doesn't crash" and "could not reproduce".
func deniesSymptom(clause string) bool {
	negated := false
	for word := range strings.FieldsSeq(clause) {
		if negated && hasAnyPrefix(word, symptoms...) {
			return true
		}
		negated = negations[word] || strings.HasSuffix(word, "n't") || negated && negationGaps[word]
	}
	return false
}
