package provider

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxDocSize bounds the bytes that are read of one page.
const maxDocSize = 1 << 20

// Passage is a paragraph of the docs, as Markdown on one line.
type Passage struct {
	Position
	Text string
}

// Mentions reports that the passage has a name as a word, or as part of a dotted path.
func (p Passage) Mentions(name string) bool {
	for from := 0; name != ""; {
		i := strings.Index(p.Text[from:], name)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(name)
		// Without an underscore a name may be a plain word, so it must be in a code span.
		if !isNameByte(p.Text, start-1) && !isNameByte(p.Text, end) &&
			(strings.Contains(name, "_") || strings.Count(p.Text[:start], "`")%2 == 1) {
			return true
		}
		from = end
	}
	return false
}

func isNameByte(s string, i int) bool {
	return i >= 0 && i < len(s) && (s[i] == '_' || util.IsAlphaNumeric(s[i]))
}

// docBlock is a heading, a paragraph or a code sample.
type docBlock struct {
	Passage
	// heading is the level of a heading, or zero.
	heading int
	// depth counts the lists around it, and item marks the first block of a list item.
	depth int
	item  bool
	// code holds the lines of a sample, which has no Text.
	code []string
}

// blockParser leaves out underlined headings, since providers put a rule directly below
// a paragraph, and HTML blocks, which would hide the text after an anchor.
var blockParser = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(parser.NewThematicBreakParser(), 200),
	util.Prioritized(parser.NewListParser(), 300),
	util.Prioritized(parser.NewListItemParser(), 400),
	util.Prioritized(parser.NewCodeBlockParser(), 500),
	util.Prioritized(parser.NewATXHeadingParser(), 600),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
	util.Prioritized(parser.NewParagraphParser(), 1000),
))

// docBlocks splits a Markdown file into its blocks, in order.
func docBlocks(file, markdown string) []docBlock {
	content := []byte(strings.TrimPrefix(markdown[:min(len(markdown), maxDocSize)], "\ufeff"))
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	var blocks []docBlock
	line, counted, depth := 1, 0, 0
	_ = ast.Walk(blockParser.Parse(text.NewReader(content)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if n.Kind() == ast.KindList && entering {
			depth++
		} else if n.Kind() == ast.KindList {
			depth--
		}
		if !entering || n.Type() != ast.TypeBlock || n.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		var lines []string
		for _, segment := range n.Lines().Sliced(0, n.Lines().Len()) {
			lines = append(lines, strings.TrimSpace(string(segment.Value(content))))
		}
		start := max(counted, n.Lines().At(0).Start)
		line, counted = line+bytes.Count(content[counted:start], []byte("\n")), start
		b := docBlock{Passage: Passage{Position: Position{File: file, Line: line}}, depth: depth}
		b.item = n.Parent().Kind() == ast.KindListItem && n.PreviousSibling() == nil
		if heading, ok := n.(*ast.Heading); ok {
			b.heading = heading.Level
		}
		if n.IsRaw() {
			b.code = lines
			blocks = append(blocks, b)
		} else {
			blocks = appendParagraph(blocks, b, lines)
		}
		return ast.WalkSkipChildren, nil
	})
	return blocks
}

// appendParagraph starts a new block at each callout, which the registry shows as a box
// even without a blank line above it.
func appendParagraph(blocks []docBlock, b docBlock, lines []string) []docBlock {
	start := 0
	for i := 1; i <= len(lines); i++ {
		if i == len(lines) || callout.MatchString(lines[i]) {
			b.Text = strings.Join(lines[start:i], " ")
			blocks = append(blocks, b)
			b.Line, b.item, start = b.Line+i-start, false, i
		}
	}
	return blocks
}

// callout matches the start of a note or a warning: "~> **Note:**", "->" or "**Warning**:".
var callout = regexp.MustCompile(`(?i)^(?:[-~!]>\s*` + calloutLabel + `?|` + calloutLabel + `)\s*`)

const calloutLabel = `(?:(?:\*\*|__)(?:please )?(?:note|warning|important|caution)s?[:!]?(?:\*\*|__):?|(?:note|warning):)`
