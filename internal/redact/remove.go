package redact

import (
	"strings"
	"unicode"
)

const (
	// window is the length from which any part of a secret is recognised.
	window = 12
	// shortestPiece is the least length of a random run between a secret's symbols that is recognised alone.
	shortestPiece = 7
)

// Remover takes known credentials out of other texts. It recognises them in any letter case, and
// in part, since a parser may cut a key at a symbol and take one piece for a name.
type Remover struct {
	// parts are in lower case, and from shortestPiece to window bytes long.
	parts map[string]bool
}

// NewRemover returns a Remover of the credentials that Find finds in the sources.
func NewRemover(sources ...string) Remover {
	r := Remover{parts: map[string]bool{}}
	for _, source := range sources {
		for _, secret := range Find(source) {
			r.add(source[secret.Start:secret.End])
		}
	}
	return r
}

func (r Remover) add(secret string) {
	for start, end := 0, 0; start < len(secret); start = end + 1 {
		end = spanEnd(secret, start, "")
		if piece := secret[start:end]; len(piece) < window && seemsRandom(piece) {
			r.parts[lowerASCII(piece)] = true
		}
	}
	// The spaces and box characters between a private key's lines are not part of it.
	for line := range strings.FieldsFuncSeq(secret, func(c rune) bool { return c <= ' ' || c > '~' }) {
		folded := lowerASCII(line)
		for i := 0; i == 0 || i+window <= len(line); i++ {
			if end := min(i+window, len(line)); !isPlainText(line[i:end]) {
				r.parts[folded[i:end]] = true
			}
		}
	}
}

// isPlainText reports lower-case words, such as the host in a webhook's address. Removing
// them would let a made-up secret blank out the words and links around it.
func isPlainText(part string) bool {
	return !strings.ContainsFunc(part, func(c rune) bool { return !unicode.IsLower(c) && !strings.ContainsRune("._-/", c) })
}

// Remove replaces each run of the credentials' parts in a text with "[removed]".
func (r Remover) Remove(text string) string {
	if len(r.parts) == 0 {
		return text
	}
	folded := lowerASCII(text)
	var out strings.Builder
	end := -1 // of the run that is being removed
	for i := range len(text) {
		for length := shortestPiece; length <= min(window, len(text)-i); length++ {
			if r.parts[folded[i:i+length]] {
				if i > end {
					out.WriteString(removed)
				}
				end = max(end, i+length)
			}
		}
		if i >= end {
			out.WriteByte(text[i])
		}
	}
	return out.String()
}

// Mask removes the credentials that Find finds in a text, or in the texts that belong
// with it, wherever they stand. A title may repeat what only its body calls a password.
func Mask(text string, related ...string) string {
	var out strings.Builder
	r, kept := NewRemover(related...), 0
	for _, secret := range Find(text) {
		r.add(text[secret.Start:secret.End])
		out.WriteString(text[kept:secret.Start] + removed)
		kept = secret.End
	}
	return r.Remove(out.String() + text[kept:])
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if isLetter(c) {
			folded[i] |= 0x20
		}
	}
	return string(folded)
}
