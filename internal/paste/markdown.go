package paste

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// blockParser reads leaf blocks only. Lists, quotes and inline syntax would take
// a plan's "+" and "-" for markup, and their cost grows with the square of the nesting.
var blockParser = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(parser.NewCodeBlockParser(), 500),
	util.Prioritized(parser.NewATXHeadingParser(), 600),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
	util.Prioritized(parser.NewParagraphParser(), 1000),
), parser.WithParagraphTransformers(util.Prioritized(paragraphDropper{}, 0)))

// paragraphDropper removes each paragraph as it ends, which spares the search for inline syntax.
type paragraphDropper struct{}

func (paragraphDropper) Transform(node *ast.Paragraph, _ text.Reader, _ parser.Context) {
	node.Parent().RemoveChild(node.Parent(), node)
}

// readMarkdown marks code and headings, and removes fences and HTML comments.
func readMarkdown(lines []Line) []Line {
	lines = repairFences(dropComments(lines))
	starts := make([]int, len(lines))
	size := 0
	for i, line := range lines {
		starts[i] = size
		size += len(line.Text) + 1
	}
	source := make([]byte, 0, size)
	for _, line := range lines {
		source = append(append(source, line.Text...), '\n')
	}
	for node := blockParser.Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		segments := node.Lines()
		if segments.Len() == 0 {
			continue
		}
		first := sort.SearchInts(starts, segments.At(0).Start+1) - 1
		block := lines[first:min(len(lines), first+segments.Len())]
		switch node.Kind() {
		case ast.KindFencedCodeBlock:
			mark(block, Code)
		case ast.KindCodeBlock:
			if !continuesList(lines[:first]) {
				mark(block, Code)
			}
		case ast.KindHeading:
			segment := segments.At(0)
			if title := string(segment.Value(source)); isHeading(block[0], title) {
				block[0] = Line{Text: strings.Trim(title, "*_: "), Kind: Heading}
			}
		}
	}
	for i := range lines {
		if lines[i].Text == fence || lines[i].Kind != Code && strings.HasPrefix(lines[i].Text, "~~~") {
			lines[i] = Line{Kind: Break}
		}
	}
	return lines
}

func mark(lines []Line, kind Kind) {
	for i := range lines {
		lines[i].Kind = kind
	}
}

// continuesList reports whether an indented block after these lines belongs to a list item.
func continuesList(before []Line) bool {
	if len(before) < 2 {
		return false
	}
	item := trimStart(before[len(before)-2].Text)
	item = item[digits(item):]
	return strings.HasPrefix(item, ". ") || strings.HasPrefix(item, "- ") || strings.HasPrefix(item, "* ")
}

// isHeading tells a heading from an unfenced comment, a plan's "# acme_zone.a will
// be created", and an error that someone has set in large type.
func isHeading(line Line, title string) bool {
	if line.Logged || containsAny(title, "Error: ", "cty.", `\"`) {
		return false
	}
	if strings.HasPrefix(trimStart(line.Text), "##") {
		return true
	}
	return line.Text[0] == '#' && title != "" && 'A' <= title[0] && title[0] <= 'Z' && !strings.ContainsAny(title, "_.=")
}

// dropComments removes HTML comments, in which issue templates keep their instructions.
// Markdown hides one that spans paragraphs only if it starts a line.
func dropComments(lines []Line) []Line {
	lastClose := len(lines) - 1
	for lastClose >= 0 && !strings.Contains(lines[lastClose].Text, "-->") {
		lastClose--
	}
	inComment := false
	for i := range lines[:lastClose+1] {
		rest := lines[i].Text
		if !inComment && (!strings.Contains(rest, "<!--") || containsAny(rest, "cty.", `\"`)) {
			continue
		}
		var kept strings.Builder
		for rest != "" {
			if inComment {
				var closed bool
				_, rest, closed = strings.Cut(rest, "-->")
				inComment = !closed
				continue
			}
			var before string
			before, rest, inComment = strings.Cut(rest, "<!--")
			kept.WriteString(before)
			if inComment && trimStart(before) != "" && !strings.Contains(rest, "-->") {
				kept.WriteString(rest)
				rest, inComment = "", false
			}
		}
		lines[i].Text = trimEnd(kept.String())
	}
	return lines
}
