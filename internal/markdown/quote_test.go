package markdown

import (
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

var quoteCases = map[string]string{
	"Use `tls_mode`,\n**not** [this](https://acme.example).": "“Use `tls_mode`, not this.”",
	"Ask @ops about #12 or GH-7 at https://acme.example":     "“Ask `@ops` about `#12` or `GH-7` at `https://acme.example`”",
	"&#64;ops <b>sets</b> <zone>/<name>":                     "“`@ops` sets \\<zone\\>/\\<name\\>”",
	"# No heading | no \\`span":                              "“# No heading \\| no 'span”",
	"One, e.g. this. " + strings.Repeat("long ", 60):         "“One, e.g. this.”",
	strings.Repeat("long ", 60):                              "“" + strings.Repeat("long ", 48) + "…”",
	" \n":                                                    "",
}

func TestQuote(t *testing.T) {
	for source, want := range quoteCases {
		if got := Quote(source); got != want {
			t.Errorf("Quote(%q) = %q, want %q", source, got, want)
		}
	}
}

func FuzzQuote(f *testing.F) {
	for source := range quoteCases {
		f.Add(source)
	}
	noticed := regexp.MustCompile(`@|#\d|://`)
	f.Fuzz(func(t *testing.T, source string) {
		quoted := []byte(Quote(source))
		_ = ast.Walk(quoteParser.Parse(text.NewReader(quoted)), func(n ast.Node, _ bool) (ast.WalkStatus, error) {
			switch n := n.(type) {
			case *ast.CodeSpan:
				return ast.WalkSkipChildren, nil
			case *ast.Document, *ast.Paragraph:
			case *ast.Text:
				if noticed.Match(n.Value(quoted)) {
					t.Fatalf("GitHub would act on %q", quoted)
				}
			default:
				t.Fatalf("%s in %q", n.Kind(), quoted)
			}
			return ast.WalkContinue, nil
		})
	})
}
