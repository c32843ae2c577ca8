package evidence

import (
	"iter"
	"slices"
	"strings"
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isWord(c byte) bool   { return wordBytes[c] }
func isName(c byte) bool   { return isWord(c) || c == '-' }
func isPath(c byte) bool   { return isWord(c) || c == '.' }

// wordBytes makes the commonest test a single look-up.
var wordBytes = func() (set [256]bool) {
	for c := range set {
		set[c] = isLetter(byte(c)) || isDigit(byte(c)) || c == '_'
	}
	return set
}()

// unindent removes the spaces and tabs that s starts with.
func unindent(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	return s
}

// leading returns the run of matching bytes that s starts with.
func leading(s string, match func(byte) bool) string {
	n := 0
	for n < len(s) && match(s[n]) {
		n++
	}
	return s[:n]
}

// trailing returns the run of matching bytes that s ends with.
func trailing(s string, match func(byte) bool) string {
	n := len(s)
	for n > 0 && match(s[n-1]) {
		n--
	}
	return s[n:]
}

// tokens yields each run of matching bytes with its offset.
func tokens(s string, match func(byte) bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 0; i < len(s); i++ {
			if match(s[i]) {
				token := leading(s[i:], match)
				if !yield(i, token) {
					return
				}
				i += len(token)
			}
		}
	}
}

// head and tail return at most n bytes from either end of s.
func head(s string, n int) string { return s[:min(len(s), n)] }
func tail(s string, n int) string { return s[max(0, len(s)-n):] }

// lower changes ASCII letters only, so that offsets stay valid.
func lower(s string) string {
	out := []byte(s)
	for i, c := range out {
		if isUpper(c) {
			out[i] = c + 'a' - 'A'
		}
	}
	return string(out)
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	if s == "" {
		return false
	}
	for _, prefix := range prefixes {
		if s[0] == prefix[0] && strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

// wordSet makes a set of the words in a list.
func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// maxNames bounds each list of identifiers.
const maxNames = 20

// names is a short list without repeats or empty strings.
type names []string

func (n *names) add(candidates ...string) {
	for _, name := range candidates {
		if name != "" && len(*n) < maxNames && !slices.Contains(*n, name) {
			*n = append(*n, strings.Clone(name))
		}
	}
}

// preferring moves the names that match to the front.
func (n names) preferring(match func(string) bool) names {
	var ordered names
	ordered.add(n.only(match)...)
	ordered.add(n...)
	return ordered
}

func (n names) only(match func(string) bool) names {
	return slices.DeleteFunc(slices.Clone(n), func(name string) bool { return !match(name) })
}

func (n names) has(name string) bool { return slices.Contains(n, name) }
