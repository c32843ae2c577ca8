package redact

import "strings"

const (
	// shortestToken is the least length of a secret without symbols. Shorter ones are
	// nearly always made up for the example.
	shortestToken = 20
	// tokenPunctuation is what a token may hold besides letters and digits.
	tokenPunctuation = "+/_.~%-"
)

var tokenBytes = func() (set [256]bool) {
	for c := range set {
		set[c] = isLetter(byte(c)) || isDigit(byte(c)) || strings.IndexByte(tokenPunctuation, byte(c)) >= 0
	}
	return set
}()

// run is a stretch of text, as byte offsets.
type run struct{ start, end int }

// longRuns returns the stretches that could be a token, so that the rest need not be searched.
func longRuns(text string) []run {
	var runs []run
	for start := 0; start+shortestToken <= len(text); {
		// Reading backwards skips most of a text of short words.
		end := start + shortestToken
		first := end
		for first > start && tokenBytes[text[first-1]] {
			first--
		}
		if first > start {
			start = first
			continue
		}
		for end < len(text) && tokenBytes[text[end]] {
			end++
		}
		runs, start = append(runs, run{start, end}), end+1
	}
	return runs
}
