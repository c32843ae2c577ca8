package evidence_test

import (
	"fmt"
	"html"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/tftriage/tftriage/triage/evidence"
)

const tracker = "This is a bug in the provider, which should be reported in the provider's own issue tracker."

// cleanErrors are unwrapped, with an empty line between paragraphs.
var cleanErrors = []string{
	`Error: Provider produced inconsistent result after apply

When applying changes to module.mail["north site"].acme_mailbox.support[0], provider "provider[\"registry.terraform.io/acme/acme\"]" produced an unexpected new value: .folder[1].title: was cty.StringVal("Help Desk for R&D, see https://wiki.example.com/desk first"), but now cty.StringVal("help desk for r&d, see https://wiki.example.com/desk first").

` + tracker,
	`Error: Provider produced inconsistent final plan

When expanding the plan for acme_gateway.edge to include new values learned so far during apply, provider "registry.terraform.io/acme/acme" produced an invalid new value for .route: planned set element cty.ObjectVal(map[string]cty.Value{"filter":cty.StringVal("{\"when\": \"load > 5 and up\"}"), "hops":cty.ListVal([]cty.Value{cty.NumberIntVal(1), cty.NumberIntVal(2)}), "target":cty.UnknownVal(cty.String)}) does not correlate with any element in actual.

` + tracker,
	`Error: Provider produced invalid plan

Provider "registry.terraform.io/acme/acme" planned an invalid value for acme_printer.hall.duplex: planned value cty.False for a non-computed attribute.

` + tracker,
	`Error: Unsupported argument

  on main.tf line 7, in resource "acme_printer" "hall":
   7:   paper_tray = 2

An argument named "paper_tray" is not expected here.`,
	`Error: creating Printer (hall): api error QuotaExceededException: too many printers, status code: 429

  with acme_printer.hall,
  on main.tf line 1, in resource "acme_printer" "hall":
   1: resource "acme_printer" "hall" {`,
}

// wrap breaks details at spaces as Terraform does: not the summary, nor indented lines.
func wrap(text string, width int) []string {
	var lines []string
	for i, paragraph := range strings.Split(text, "\n") {
		if i == 0 || strings.HasPrefix(paragraph, " ") {
			lines = append(lines, paragraph)
			continue
		}
		row := ""
		for word := range strings.FieldsSeq(paragraph) {
			if row != "" && len(row)+1+len(word) > width {
				lines, row = append(lines, row), ""
			}
			row = strings.TrimSpace(row + " " + word)
		}
		lines = append(lines, row)
	}
	return lines
}

func each(lines []string, change func(i int, line string) string) []string {
	changed := make([]string, len(lines))
	for i, line := range lines {
		changed[i] = change(i, line)
	}
	return changed
}

var prefixFormats = []string{
	"2031-04-05T06:07:%02d.1234567Z ", "2031-04-05T06:07:%02d.1234567Z 2031/04/05 06:07:08 ", "[06:07:%02d] ",
	"06:07:%02d.123 STDERR tofu: ", `Step #3 - "roll out %d": `, "deploy-7f9c (%d) | ", "[stack/network/%d] ",
	"2031-04-05T06:07:%02d.000+0200 [DEBUG] provider.terraform-provider-acme: ",
}

// damage does to an error what terminals, CI systems, editors and people do, in that order.
func damage(t *rapid.T, clean string) string {
	maybe := func(name string) bool { return rapid.Bool().Draw(t, name) }
	width := rapid.IntRange(50, 200).Draw(t, "width")
	lines := wrap(clean, width)
	boxed := maybe("box")
	if boxed {
		lines = append(append([]string{"╷"}, each(lines, func(_ int, l string) string { return "│ " + l })...), "╵")
		if maybe("first bar lost") {
			lines = append([]string{strings.TrimPrefix(lines[1], "│ ")}, lines[2:]...)
		}
	}
	layout := rapid.SampledFrom([]string{"as is", "prefixed", "one line", "double spaced", "bold"}).Draw(t, "layout")
	if layout != "one line" && maybe("padded") { // padding inside a line cannot be told from a value's own spaces
		lines = each(lines, func(_ int, l string) string { return l + strings.Repeat(" ", max(0, width-utf8.RuneCountInString(l))) })
	}
	if maybe("colour") {
		esc := rapid.SampledFrom([]string{"\x1b", "", "\ufffd", "␛", "^["}).Draw(t, "escape")
		lines = each(lines, func(_ int, l string) string {
			return esc + "[31m" + strings.Replace(l, "Error: ", esc+"[1mError: "+esc+"[0m", 1) + esc + "[0m"
		})
	}
	switch layout {
	case "prefixed":
		format := rapid.SampledFrom(prefixFormats).Draw(t, "prefix")
		lines = each(lines, func(i int, l string) string { return fmt.Sprintf(format, i) + l })
	case "one line":
		lines = []string{strings.Join(strings.Fields(strings.Join(lines, " ")), " ")}
	case "double spaced":
		lines = strings.Split(strings.Join(lines, "\n\n"), "\n")
	case "bold":
		lines = each(lines, func(_ int, l string) string { return strings.Replace(l, "Error:", "**Error:**", 1) })
	}
	text := strings.Join(lines, "\n")
	switch rapid.SampledFrom([]string{"as is", "curly quotes", "entities", "links", "hard spaces"}).Draw(t, "editor") {
	case "curly quotes":
		text = strings.NewReplacer(`("`, "(“", ` "`, " “", `"`, "”", "'", "’").Replace(text)
	case "entities":
		text = html.EscapeString(text)
	case "links":
		text = strings.ReplaceAll(text, "https://wiki.example.com/desk", "[https://wiki.example.com/desk](https://wiki.example.com/desk)")
	case "hard spaces":
		text = strings.ReplaceAll(text, " ", "\u00a0")
	}
	frame := rapid.SampledFrom([]string{
		"%s", "```\n%s\n```", "```console\n%s", "```%s```", "~~~\n%s\n~~~", "<details><pre>%s</pre></details>", "> ", "    ",
	}).Draw(t, "frame")
	if strings.Contains(frame, "%s") {
		text = fmt.Sprintf(frame, text)
	} else {
		text = frame + strings.ReplaceAll(text, "\n", "\n"+frame)
	}
	if maybe("in a form") {
		text = "### What happened\n\nI ran it twice.\n\n" + text + "\n\n### Steps to Reproduce\n\nI applied.\n"
	}
	if maybe("CRLF") {
		text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// essence leaves out the wording of errors, in which a lost line break moves the border between summary and detail.
func essence(facts evidence.Facts) string {
	for i := range facts.Diagnostics {
		d := &facts.Diagnostics[i]
		d.Summary, d.Detail = d.Summary[:min(len(d.Summary), 40)], ""
	}
	return describe(facts)
}

func TestDamageChangesNoEvidence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		clean := rapid.SampledFrom(cleanErrors).Draw(t, "error")
		damaged := damage(t, clean)
		read := func(body string) string {
			return essence(evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Body: body}))
		}
		want := read(clean)
		if !strings.Contains(want, "  resource: acme_") {
			t.Fatalf("the clean error was not read:\n%s", want)
		}
		if diff := cmp.Diff(want, read(damaged)); diff != "" {
			t.Fatalf("evidence differs (-clean +damaged):\n%s\n%s", diff, damaged)
		}
	})
}
