package lookup

import (
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// onlyLookalike returns the one name that a typed name is a slip away from. It offers
// nothing for a word that means something else, such as min for max or v2 for v1.
func onlyLookalike(typed string, names []string) (string, bool) {
	var found []string
	for _, name := range names {
		if name != typed && (sameWords(typed, name) || oneSlipApart(typed, name)) {
			found = append(found, name)
		}
	}
	if len(found) != 1 {
		return "", false
	}
	return found[0], true
}

// sameWords ignores underscores, the order of words, plurals and the forms of "enabled".
func sameWords(a, b string) bool {
	return strings.ReplaceAll(a, "_", "") == strings.ReplaceAll(b, "_", "") || slices.Equal(plainWords(a), plainWords(b))
}

// plainWords returns the words of a name or a path, sorted, as sameWords compares them.
func plainWords(name string) []string {
	var words []string
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' }) {
		if word != "enable" && word != "enabled" && word != "is" {
			words = append(words, singular(word))
		}
	}
	if len(words) == 0 {
		return []string{"enabled"}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func singular(word string) string {
	if stem, found := strings.CutSuffix(word, "ies"); found {
		return stem + "y"
	}
	if len(word) < 3 || word == "https" || strings.HasSuffix(word, "ss") {
		return word
	}
	if strings.HasSuffix(word, "sses") {
		return strings.TrimSuffix(word, "es")
	}
	return strings.TrimSuffix(word, "s")
}

// oneSlipApart reports two names that differ in one word, by a wrong, missing or swapped letter.
func oneSlipApart(a, b string) bool {
	first, second := strings.Split(a, "_"), strings.Split(b, "_")
	if len(first) != len(second) {
		return false
	}
	slips := 0
	for i, x := range first {
		y := second[i]
		if x == y {
			continue
		}
		// Short words and numbers that differ by one character are different things: sql and ssl.
		if slips++; max(len(x), len(y)) < 5 && !swapped(x, y) || strings.ContainsAny(x+y, "0123456789") ||
			levenshtein.Distance(x, y, nil) > 1 && !swapped(x, y) {
			return false
		}
	}
	return slips == 1
}

// swapped reports two words that differ only in the order of two neighbouring letters.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
