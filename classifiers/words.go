package classifiers

import (
	"bytes"
	"strings"
	"unicode"
)

// longestWord is more than any phrase needs. Longer words are cut to it.
const longestWord = 40

// eachWord calls yield with each word of text in its plain form, so that
// "wasn't re-created", "is not recreating" and "NotRecreated" read alike. The
// slice is valid only during the call.
func eachWord(text string, yield func(word []byte)) {
	var buffer [longestWord]byte
	emit := func(word string) {
		if plain := plainForm(lower(buffer[:0], word)); len(plain) > 0 {
			yield(plain)
		}
	}
	for end := 0; end < len(text); {
		start := end
		if end = wordEnd(text, start); end == start {
			end++
			continue
		}
		word := text[start:end]
		switch contraction := contractionLength(text[end:]); {
		case len(word) == len("unable") && strings.EqualFold(word, "unable") && strings.HasPrefix(text[end:], " to "):
			end += len(" to")
			fallthrough
		case len(word) == len("cannot") && strings.EqualFold(word, "cannot"):
			emit("can")
			emit("not")
		case lacksApostrophe(word):
			emit(withoutNegation(word[:len(word)-1]))
			emit("not")
		case contraction > 0:
			if end += contraction; text[end-1]|0x20 == 't' {
				emit(withoutNegation(word))
				emit("not")
			} else {
				emit(word)
			}
		default:
			splitCode(word, emit)
		}
	}
}

func wordEnd(text string, start int) int {
	end := start
	for end < len(text) {
		c := text[end]
		joinsPrefix := c == '-' && end == start+2 && strings.EqualFold(text[start:end], "re")
		if !isLower(c) && !isUpper(c) && (c < '0' || c > '9') && c != '_' && !joinsPrefix {
			break
		}
		end++
	}
	return end
}

// contractionLength measures the 't or 's at the start of rest.
func contractionLength(rest string) int {
	if rest == "" || rest[0] == ' ' {
		return 0
	}
	for _, apostrophe := range [...]string{"'", "’"} {
		after, found := strings.CutPrefix(rest, apostrophe)
		if found && wordEnd(after, 0) == 1 && (after[0]|0x20 == 't' || after[0]|0x20 == 's') {
			return len(apostrophe) + 1
		}
	}
	return 0
}

func lacksApostrophe(word string) bool {
	if !strings.HasSuffix(word, "nt") || len(word) > len("shouldnt") {
		return false
	}
	switch strings.ToLower(word) {
	case "cant", "couldnt", "dont", "doesnt", "didnt", "isnt", "arent", "wasnt", "wont", "shouldnt":
		return true
	}
	return false
}

// withoutNegation turns the "doesn" of "doesn't" into "does".
func withoutNegation(word string) string {
	switch {
	case strings.EqualFold(word, "can"):
		return word
	case strings.EqualFold(word, "won"):
		return "will"
	}
	return word[:len(word)-1]
}

// splitCode splits error codes such as DBInstanceNotFound and NOT_FOUND. A name
// such as idle_timeout stays whole, so that it does not read as a timeout.
func splitCode(word string, emit func(string)) {
	if strings.Contains(word, "_") && strings.ContainsFunc(word, unicode.IsLower) {
		emit(word)
		return
	}
	start := 0
	for i := 1; i < len(word); i++ {
		if isLower(word[i]) {
			continue
		}
		endsAcronym := i+1 < len(word) && isLower(word[i+1]) && word[i+1:] != "s"
		if word[i] == '_' || isUpper(word[i]) && word[i-1] != '-' && (isLower(word[i-1]) || endsAcronym) {
			emit(strings.TrimLeft(word[start:i], "_"))
			start = i
		}
	}
	emit(strings.TrimLeft(word[start:], "_"))
}

func lower(buffer []byte, word string) []byte {
	for _, c := range []byte(word[:min(len(word), cap(buffer))]) {
		switch {
		case isUpper(c):
			buffer = append(buffer, c|0x20)
		case c != '-':
			buffer = append(buffer, c)
		}
	}
	return buffer
}

// plainForm drops articles and auxiliary verbs, and strips a word's inflection.
// A full stemmer would cost ten times as much, and merge "authorization" with "author".
func plainForm(word []byte) []byte {
	switch string(word) {
	case "a", "an", "the", "am", "is", "are", "was", "were", "be", "been", "being", "has", "have", "had",
		"do", "does", "did", "will", "would", "get", "gets", "got", "getting":
		return nil
	case "note", "notes", "noted", "noting", "casing", "nothing":
		// Stripped, these would lose their sense: "notes" would read as "not".
		return word
	}
	if usual := usualWord(word); usual != "" {
		word = append(word[:0], usual...)
	}
	const shortestStem = 3
	cut := func(suffix string) bool {
		if stem := len(word) - len(suffix); stem < shortestStem || word[stem] != suffix[0] || string(word[stem:]) != suffix {
			return false
		}
		word = word[:len(word)-len(suffix)]
		return true
	}
	if cut("ies") || cut("ied") {
		return append(word, 'y')
	}
	// The "ed" of "succeed" and "exceed" is no ending.
	_ = cut("ing") || !bytes.HasSuffix(word, []byte("eed")) && cut("ed") || cut("es") || cut("s") || cut("e")
	if last := len(word) - 1; last >= shortestStem && word[last] == word[last-1] && isLower(word[last]) {
		return word[:last]
	}
	return word
}

// usualWord returns the word that stands for a family which no stripping of endings would join.
func usualWord(word []byte) string {
	switch string(word) {
	case "could":
		return "can"
	case "tf", "tofu", "opentofu", "terragrunt":
		return "terraform"
	case "gui", "webui":
		return "ui"
	case "broke", "broken":
		return "break"
	case "failure", "failures":
		return "fail"
	case "recreation":
		return "recreate"
	case "deletion", "deletions":
		return "delete"
	case "removal":
		return "remove"
	case "destruction":
		return "destroy"
	case "success", "successful", "successfully":
		return "succeed"
	}
	return ""
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
