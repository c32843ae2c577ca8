// Package spelling finds the valid name that someone probably meant to type.
package spelling

import (
	"strings"

	"github.com/agext/levenshtein"
)

// maxLength keeps the comparison cheap. No valid name comes near it.
const maxLength = 100

// Nearest returns the name most like the typed word, whatever its letter case,
// or false when none is close enough to be worth suggesting.
func Nearest(typed string, names []string) (string, bool) {
	if len(typed) > maxLength {
		return "", false
	}
	best, bestScore := "", 0.0
	for _, name := range names {
		// Match is edit similarity from 0 to 1, with a bonus for a common prefix.
		score := levenshtein.Match(strings.ToLower(typed), strings.ToLower(name), prefixBonus)
		if score > bestScore {
			best, bestScore = name, score
		}
	}
	if bestScore < 0.5 {
		return "", false
	}
	return best, true
}

var prefixBonus = levenshtein.NewParams().BonusThreshold(0.3)
