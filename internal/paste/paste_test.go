package paste_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tftriage/tftriage/internal/paste"
)

// show writes each line that has text after a letter for its frame: t for text,
// c for code, h for a heading, b for the box and l for a log.
func show(lines []paste.Line) string {
	var shown []string
	for _, line := range lines {
		mark := map[paste.Kind]string{paste.Text: "t", paste.Code: "c", paste.Heading: "h"}[line.Kind]
		if line.Boxed {
			mark = "b"
		} else if line.Logged {
			mark = "l"
		}
		if !line.Blank() {
			shown = append(shown, mark+" "+line.Text)
		}
	}
	return strings.Join(shown, "\n")
}

var repairs = []struct{ name, pasted, want string }{
	{"line ends and BOM", "\ufeffone\r\ntwo\rthree", "t one\nt two\nt three"},
	{"colours", "\x1b[1mone\x1b[0m \ufffd[31mtwo[0m ^[[1;4mthree", "t one two three"},
	{"a range is no colour", "[0mrate(x[5m])", "t rate(x[5m])"},
	{"wrong encoding", "â”‚ Error: one\nâ”‚ two", "b Error: one\nb two"},
	{"entities and curly quotes", "~ a = “b” -&gt; &quot;c&quot;", `t ~ a = "b" -> "c"`},
	{"quote", "> > one\n> two", "t one\nt two"},
	{"doubled timestamps", "2031-01-02T03:04:05.678Z 2031/01/02 03:04:05 [ERROR] one", "l one"},
	{"unknown prefix", "job 9 | start\njob 10 | Error: one\njob 11 |\njob 12 | two\nmine", "l start\nl Error: one\nl two\nt mine"},
	{"the same error twice is no prefix", "acme_a.b: Error: one\nacme_a.b: Error: two", "t acme_a.b: Error: one\nt acme_a.b: Error: two"},
	{"text on the fence lines", "```Error: one\ntwo```\nmine", "c Error: one\nc two\nt mine"},
	{"empty fence", "```  ```\nmine", "t mine"},
	{"colours as entities", "&#27;[1mone&#13;two", "t one\nt two"},
	{"fence after a sentence", "I get ```Error: one\n```\nmine", "t I get\nc Error: one\nt mine"},
	{"fence closed by the next field", "```hcl\na = 1\n\n### Expected Behavior\nmine", "c a = 1\nh Expected Behavior\nt mine"},
	{"fence closed by the next fence", "```hcl\na = 1\n```text\ntwo\n```\nmine", "c a = 1\nc two\nt mine"},
	{"indented code", "mine\n\n    one", "t mine\nc     one"},
	{"indented part of a list", "1. mine\n\n    too", "t 1. mine\nt     too"},
	{"a plan's comment is no heading", "# acme_a.b will be created\n# Notes", "t # acme_a.b will be created\nh Notes"},
	{"bold", "**Describe it**\n**Error:** one ***", "h Describe it\nt **Error:** one ***"},
	{"comments", "one <!-- a --> two\n<!-- b\n\nc -->\nthree <!-- open", "t one  two\nt three <!-- open"},
	{"tags", "<details><summary>Log</summary>one<br>two <nil></details>", "t Logone\nt two <nil>"},
	{"links", "[a.example/b](https://a.example/b) and [this](https://a.example)", "t a.example/b and [this](https://a.example)"},
	{"box on one line", "See: ╷ │ Error: one │ │ two ╵ mine", "t See:\nb Error: one\nb two\nt  mine"},
	{"box typed with pipes", "Error: one\n|\n| two", "t Error: one\nb two"},
	{"a row without its bar", "│ one\ntwo\n│ three", "b one\nb two\nb three"},
	{
		"words cut at the screen's edge",
		strings.Repeat("a", 80) + "\n" + strings.Repeat("b", 80) + "\nc d\ne",
		"t " + strings.Repeat("a", 80) + strings.Repeat("b", 80) + "c d\nt e",
	},
	{"one long word is not cut", strings.Repeat("a", 80) + "\nb", "t " + strings.Repeat("a", 80) + "\nt b"},
}

func TestRepair(t *testing.T) {
	for _, repair := range repairs {
		t.Run(repair.name, func(t *testing.T) {
			if got := show(paste.Repair(repair.pasted)); got != repair.want {
				t.Errorf("got\n%s\nwant\n%s", got, repair.want)
			}
		})
	}
}

func TestIntactValuesAreLeftAlone(t *testing.T) {
	for _, value := range []string{
		`cty.StringVal("“a” isn’t &amp; <b>b</b> <br> **c** <!-- d --> \x1b[0m a│b")`,
		"cty.StringVal(\"load\n> 5 since\n12:00:00 today\")",
	} {
		if got, want := show(paste.Repair(value)), "t "+strings.ReplaceAll(value, "\n", "\nt "); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestPluginIsKept(t *testing.T) {
	got := paste.Repair("[DEBUG] plugin.terraform-provider-acme_v1.2.3_x5: one")[0]
	if want := (paste.Line{Text: "one", Plugin: "terraform-provider-acme_v1.2.3_x5", Logged: true, Verbose: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTitle(t *testing.T) {
	if got, want := paste.Title(" │ Error: “one”\n│ two "), `Error: "one" two`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTooManyLinesKeepBothEnds(t *testing.T) {
	lines := paste.Repair("first\n" + strings.Repeat("a\n", 600_000) + "last")
	if len(lines) != 500_000 || lines[0].Text != "first" || lines[len(lines)-1].Text != "last" {
		t.Errorf("got %d lines, from %q to %q", len(lines), lines[0].Text, lines[len(lines)-1].Text)
	}
}

func FuzzRepair(f *testing.F) {
	for _, repair := range repairs {
		f.Add(repair.pasted)
	}
	f.Fuzz(func(t *testing.T, pasted string) {
		for _, line := range paste.Repair(pasted) {
			if !utf8.ValidString(line.Text) || strings.ContainsAny(line.Text, "\r\n\x00\x1b") || strings.TrimRight(line.Text, " \t") != line.Text {
				t.Errorf("line %q was not repaired", line.Text)
			}
			if line.Kind == paste.Break && !line.Blank() {
				t.Errorf("a break holds %q", line.Text)
			}
		}
	})
}
