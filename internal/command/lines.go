package command

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxComment is the part of a comment that is read: GitHub's own limit, for ASCII.
const maxComment = 65536

const container = `[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])`

var (
	commandLine = regexp.MustCompile(`(?im)^[\t\pZ]*/triage:?(?:[\t\pZ].*)?$`)
	lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	htmlComment = regexp.MustCompile(`<!--.*?(?:-->|$)`)
	// deepNesting matches a line's quote and list markers past the eighth. They
	// change no command, and cost the parser time by their square.
	deepNesting = regexp.MustCompile(`(?m)^((?:` + container + `){8})(?:` + container + `)+`)
	// htmlMarker matches what starts or ends an HTML comment, code or quotation.
	htmlMarker = regexp.MustCompile(`(?i)<!--|-->|</?(?:blockquote|q|pre|code|tt|samp|kbd|script|style|textarea)(?:[\s>]|$)`)
)

// markdown knows only what decides whether a line counts. Links and emphasis do
// not, and can be slow to parse.
var markdown = parser.NewParser(
	parser.WithBlockParsers(parser.DefaultBlockParsers()...),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewRawHTMLParser(), 200),
	),
)

// commandLines returns what follows "/triage" on each line that starts with it,
// outside code, quotes and HTML comments.
func commandLines(comment string) []string {
	comment = lineEndings.Replace(strings.TrimPrefix(comment, "\ufeff"))
	if len(comment) > maxComment {
		// Whole lines only: half of "dup #1234" names another issue.
		comment = comment[:strings.LastIndexByte(comment[:maxComment], '\n')+1]
	}
	comment = deepNesting.ReplaceAllString(comment, "$1")
	s := scanner{source: []byte(comment), candidates: map[int]string{}}
	for _, match := range commandLine.FindAllStringIndex(comment, -1) {
		line := comment[match[0]:match[1]]
		slash := match[0] + strings.IndexByte(line, '/')
		arguments := htmlComment.ReplaceAllString(strings.TrimPrefix(comment[slash+len("/triage"):match[1]], ":"), " ")
		s.candidates[slash] = arguments
	}
	if len(s.candidates) > 0 {
		s.visit(markdown.Parse(text.NewReader(s.source)))
	}
	return s.found
}

// scanner walks a comment in order, and keeps the candidates that are plain text.
type scanner struct {
	source []byte
	// candidates are keyed by the offset of their slash.
	candidates map[int]string
	found      []string

	inHTMLComment bool
	// openTags counts the HTML code and quotation elements around this point.
	openTags int
}

func (s *scanner) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.Blockquote, *ast.CodeSpan, *ast.CodeBlock, *ast.FencedCodeBlock:
	case *ast.Text:
		s.text(node.Segment)
	case *ast.RawHTML:
		for _, segment := range node.Segments.Sliced(0, node.Segments.Len()) {
			s.html(segment)
		}
	case *ast.HTMLBlock:
		// The line after a pasted <img> is part of its block, and still plain text.
		for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
			s.text(line)
			s.html(line)
		}
		if node.HasClosure() {
			s.html(node.ClosureLine)
		}
	default:
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			s.visit(child)
		}
	}
}

func (s *scanner) text(segment text.Segment) {
	slash := segment.Start + bytes.IndexByte(s.source[segment.Start:segment.Stop], '/')
	if arguments, ok := s.candidates[slash]; ok && slash >= segment.Start && !s.inHTMLComment && s.openTags == 0 {
		s.found = append(s.found, arguments)
	}
}

func (s *scanner) html(segment text.Segment) {
	for _, marker := range htmlMarker.FindAllString(string(segment.Value(s.source)), -1) {
		switch {
		case marker == "<!--" || marker == "-->":
			s.inHTMLComment = marker == "<!--"
		case s.inHTMLComment:
		case marker[1] == '/':
			s.openTags = max(0, s.openTags-1)
		default:
			s.openTags++
		}
	}
}
