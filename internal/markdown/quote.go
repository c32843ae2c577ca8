// Package markdown puts text that others wrote into a comment, as text.
package markdown

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	// maxQuote bounds the bytes of a quotation, and maxQuoteSource those that are read for it.
	maxQuote       = 240
	maxQuoteSource = 2000
)

// word is part of a quotation.
type word struct {
	text string
	code bool
	// spaced marks one that follows white space.
	spaced bool
}

// Quote returns the first sentences of the provider's own Markdown or message, in quotation
// marks and on one line. Only code spans stay markup: nothing in the result mentions anyone,
// refers to an issue, links or is HTML. It returns nothing for a text without words.
func Quote(markdown string) string {
	words := splitWords(markdown[:min(len(markdown), maxQuoteSource)])
	length, fits, sentences := 0, 0, 0
	for i, w := range words {
		if length += len(w.text) + 1; length > maxQuote {
			break
		}
		fits = i + 1
		if fits == len(words) || !w.code && sentenceEnd.MatchString(w.text) && words[fits].spaced {
			sentences = fits
		}
	}
	if fits == 0 {
		return ""
	}
	if sentences > 0 {
		return "“" + joinWords(words[:sentences]) + "”"
	}
	return "“" + joinWords(words[:fits]) + " …”"
}

var (
	sentenceEnd = regexp.MustCompile(`(?:^|[^.]{2})[.!?]$`) // not "e.g."
	// active matches a word that GitHub would turn into a mention, a reference, a link or an emoji.
	active      = regexp.MustCompile(`(?i)@|#\w|://|www\.|gh-\d|:[\w+-]+:|\b[0-9a-f]{7,40}\b`)
	markup      = regexp.MustCompile("[\\\\`*\\[\\]<>&|~$]|\\b_|_\\b")
	htmlTag     = regexp.MustCompile(`(?i)^<(?:!|/|(?:a|b|i|p|br|em|strong|code|span|div|img|sup|ul|li)\b[ />])`)
	quoteParser = goldmark.DefaultParser()
)

func splitWords(source string) []word {
	content := []byte(printable(source))
	var words []word
	var prose strings.Builder
	// flush splits the prose so far, and reports whether it ended with white space.
	flush := func() bool {
		s := printable(prose.String())
		prose.Reset()
		for i, field := range strings.Fields(s) {
			words = append(words, word{text: field, spaced: i > 0 || s[0] == ' '})
		}
		return strings.HasSuffix(s, " ")
	}
	// The prefix keeps the text one paragraph, whatever it starts with.
	content = append([]byte("x "), content...)
	_ = ast.Walk(quoteParser.Parse(text.NewReader(content)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.CodeSpan:
			spaced := flush()
			if inner, ok := n.FirstChild().(*ast.Text); ok {
				words = append(words, word{string(inner.Value(content)), true, spaced})
			}
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			prose.Write(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(n.Value(content)))))
		case *ast.AutoLink:
			prose.Write(n.Label(content))
		case *ast.RawHTML:
			// What is no known tag is a placeholder, such as <zone>.
			if raw := n.Segments.Value(content); !htmlTag.Match(raw) {
				prose.Write(raw)
			}
		}
		return ast.WalkContinue, nil
	})
	flush()
	return words[1:]
}

func joinWords(words []word) string {
	var out strings.Builder
	afterCode := false
	for i, w := range words {
		isCode := w.code || active.MatchString(w.text)
		// Two code spans that touch would be read as one.
		if i > 0 && (w.spaced || isCode && afterCode) {
			out.WriteByte(' ')
		}
		if afterCode = isCode; isCode {
			out.WriteString(Code(w.text))
		} else {
			// A backslash does not keep a backtick from closing a code span.
			out.WriteString(markup.ReplaceAllString(strings.ReplaceAll(w.text, "`", "'"), `\$0`))
		}
	}
	return out.String()
}

// Code puts a name in a code span that it cannot leave, where GitHub neither mentions nor links.
func Code(name string) string { return "`" + strings.ReplaceAll(printable(name), "`", "'") + "`" }

// printable turns line breaks and invisible characters into spaces.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, s)
}
