package htmlpage

import (
	"html/template"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Markdown renders the bot's own Markdown as GitHub would, but without raw HTML.
type Markdown struct{ converter goldmark.Markdown }

// NewMarkdown returns a renderer that links "#12" below issueURL, unless that is empty.
func NewMarkdown(issueURL string) Markdown {
	return Markdown{goldmark.New(
		goldmark.WithRendererOptions(html.WithHardWraps()),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(references{issueURL}, 999))),
	)}
}

// HTML renders a text. goldmark drops all raw HTML, so a comment's one fold is put back here.
func (m Markdown) HTML(source string) string {
	visible, fold, folded := strings.Cut(source, "<details><summary>")
	if !folded {
		return m.convert(visible)
	}
	title, hidden, _ := strings.Cut(strings.TrimSuffix(fold, "</details>"), "</summary>")
	return m.convert(visible) + "<details><summary>" + template.HTMLEscapeString(title) + "</summary>" + m.convert(hidden) + "</details>"
}

func (m Markdown) convert(source string) string {
	var out strings.Builder
	_ = m.converter.Convert([]byte(source), &out) // Only a writer can fail, and a Builder does not.
	return out.String()
}

// references parses "#12" as a link.
type references struct{ issueURL string }

var (
	reference = regexp.MustCompile(`^#(\d+)\b`)
	entity    = regexp.MustCompile(`^&#\w+;`)
)

func (references) Trigger() []byte { return []byte("#&") }

func (r references) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, segment := block.PeekLine()
	// goldmark would split "&#35;" at our trigger, and then not decode it.
	if length := len(entity.Find(line)); length > 0 {
		block.Advance(length)
		return ast.NewTextSegment(segment.WithStop(segment.Start + length))
	}
	match, before := reference.FindSubmatch(line), block.PrecendingCharacter()
	// After a name, the number is another repository's.
	if match == nil || r.issueURL == "" || context.IsInLinkLabel() || unicode.IsLetter(before) || unicode.IsDigit(before) {
		return nil
	}
	block.Advance(len(match[0]))
	link := ast.NewLink()
	link.Destination = []byte(r.issueURL + string(match[1]))
	link.AppendChild(link, ast.NewTextSegment(segment.WithStop(segment.Start+len(match[0]))))
	return link
}
