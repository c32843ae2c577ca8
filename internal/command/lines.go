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

// maxLinks is the most links in a comment with commands. Broken ones cost the parser time by
// their square, and anyone can post them.
const maxLinks = 200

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
	// htmlTag matches a tag that starts a line, as far as a browser would take it to go: past
	// blank lines, and to the end if a quote is left open.
	htmlTag = regexp.MustCompile(`(?i)^<[a-z][a-z0-9-]*(?:\s(?:=\s*"[^"]*(?:"|\z)|=\s*'[^']*(?:'|\z)|[^>])*)?(?:>|\z)`)
	// summaryFence matches a code fence on the line of a </summary>.
	summaryFence = regexp.MustCompile("(?i)(</summary>)[ \t]*(```|~~~)")
	// verbatimStart matches the first line of an HTML block that holds no text, or only code.
	verbatimStart = regexp.MustCompile(`(?i)^\s*<(?:[!?]|(?:pre|script|style|textarea)\b)`)
)

// markdown parses only what decides whether a line counts.
var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(verbatimHTML{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewRawHTMLParser(), 300),
	),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
)

// verbatimHTML opens no block for tags such as <details> and <img>. Markdown takes all up to
// the next blank line for HTML, but someone who types a fence or a quote there means it as one.
type verbatimHTML struct{ parser.BlockParser }

func (v verbatimHTML) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !verbatimStart.Match(line) {
		return nil, parser.NoChildren
	}
	return v.BlockParser.Open(parent, reader, pc)
}

// commandLines returns what follows "/triage" on each line that starts with it,
// outside code, quotes, quoted e-mail, links, HTML tags and HTML comments.
func commandLines(comment string) []string {
	if !strings.Contains(strings.ToLower(comment), "/triage") || strings.Count(comment, "](") > maxLinks {
		return nil
	}
	comment = withoutQuotedEmail(lineEndings.Replace(strings.TrimPrefix(comment, "\ufeff")))
	if len(comment) > maxComment {
		// Whole lines only: half of "dup #1234" names another issue.
		comment = comment[:strings.LastIndexByte(comment[:maxComment], '\n')+1]
	}
	comment = summaryFence.ReplaceAllString(deepNesting.ReplaceAllString(comment, "$1"), "$1\n$2")
	s := scanner{source: []byte(comment), candidates: map[int]string{}}
	for _, match := range commandLine.FindAllStringIndex(comment, -1) {
		line := comment[match[0]:match[1]]
		slash := match[0] + strings.IndexByte(line, '/')
		arguments := htmlComment.ReplaceAllString(strings.TrimPrefix(comment[slash+len("/triage"):match[1]], ":"), " ")
		s.candidates[slash] = arguments
	}
	if len(s.candidates) == 0 {
		return nil
	}
	s.visit(markdown.Parse(text.NewReader(s.source)))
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
	// tagEnd is the offset at which the last htmlTag ended.
	tagEnd int
}

func (s *scanner) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.Blockquote, *ast.CodeSpan, *ast.CodeBlock, *ast.FencedCodeBlock, *ast.Link, *ast.Image:
	case *ast.Text:
		s.text(node.Segment)
		s.html(node.Segment)
	case *ast.RawHTML:
		for _, segment := range node.Segments.Sliced(0, node.Segments.Len()) {
			s.html(segment)
		}
	case *ast.HTMLBlock:
		for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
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
	if arguments, ok := s.candidates[slash]; ok && slash >= max(segment.Start, s.tagEnd) && !s.inHTMLComment && s.openTags == 0 {
		s.found = append(s.found, arguments)
	}
}

func (s *scanner) html(segment text.Segment) {
	if start := segment.Start; start >= s.tagEnd && !s.inHTMLComment && s.startsLine(start) {
		s.tagEnd = start + len(htmlTag.Find(s.source[start:]))
	}
	if bytes.HasSuffix(s.source[:segment.Start], []byte("<")) {
		segment.Start-- // The link parser splits "<!--" at its "!".
	}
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

func (s *scanner) startsLine(offset int) bool {
	before := bytes.TrimRight(s.source[:offset], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}
