// Package terminal writes reports for the command line. Whatever a user wrote
// is shown with its control characters escaped, so it cannot drive the terminal.
package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxShown bounds the errors, and the other values, that an explanation draws.
const maxShown = 20

// Safe escapes what is not printable in one line of a user's text.
func Safe(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// Explanation shows what was read, with each value as a tree, and then the findings.
func Explanation(report triage.Report, findings string) string {
	blocks := slices.Concat(errorBlocks(report.Facts), otherValues(report.Facts), []string{factTable(report)})
	return strings.Join(append(blocks, cmp.Or(findings, "No bug class fits, and the bot has nothing to add.")), "\n\n")
}

func errorBlocks(facts evidence.Facts) []string {
	var blocks []string
	for _, d := range facts.Diagnostics {
		lines := []string{"Error: " + Safe(shorten(d.Summary))}
		if d.Tolerated {
			lines[0] = "Warning: " + Safe(shorten(d.Summary))
		}
		if place := strings.Trim(cmp.Or(d.Address, d.Resource)+", "+d.Attribute, ", "); place != "" {
			lines = append(lines, "  at "+Safe(place))
		}
		if d.Problem != "" {
			lines = append(lines, "  problem: "+strings.ReplaceAll(string(d.Problem), "-", " "))
		}
		for i, value := range d.Values {
			lines = append(lines, indent(tree(fmt.Sprintf("value %d of %d", i+1, len(d.Values)), value)))
		}
		for _, difference := range d.Differences {
			lines = append(lines, Safe(fmt.Sprintf("  %s: %s", strings.TrimSpace("difference "+difference.Path), difference.Change)))
		}
		blocks = append(blocks, strings.Join(lines, "\n"))
	}
	for _, p := range facts.Panics {
		block := "Panic: " + Safe(shorten(p.Message))
		if p.Frame.Function != "" {
			block += "\n  at " + Safe(p.Frame.Function)
		}
		if p.Frame.File != "" {
			block += Safe(fmt.Sprintf(", %s:%d", p.Frame.File, p.Frame.Line))
		}
		blocks = append(blocks, block)
	}
	return bounded(slices.Compact(blocks), "errors")
}

// otherValues draws the values that no diagnostic printed, such as a bare blob.
func otherValues(facts evidence.Facts) []string {
	shown := map[string]bool{}
	for _, d := range facts.Diagnostics {
		for _, value := range d.Values {
			shown[value.Text] = true
		}
	}
	var blocks []string
	for _, value := range facts.Values {
		if !shown[value.Text] {
			shown[value.Text] = true
			blocks = append(blocks, tree("Value", value))
		}
	}
	return bounded(blocks, "values")
}

func tree(name string, value ctytext.Value) string {
	if !value.Complete {
		name += " (incomplete)"
	}
	drawn := drawTree(value)
	if !strings.Contains(drawn, "\n") {
		return name + ": " + drawn
	}
	return name + ":\n" + indent(drawn)
}

func factTable(report triage.Report) string {
	var classes, rows []string
	for _, class := range report.Classes {
		classes = append(classes, class.ID)
	}
	row := func(name string, values ...string) {
		if text := strings.Join(values, ", "); text != "" {
			rows = append(rows, fmt.Sprintf("%-12s%s", name, Safe(text)))
		}
	}
	row("Kind", string(report.Kind))
	row("Classes", classes...)
	row("Resources", report.Resources...)
	row("Attributes", report.Attributes...)
	row(cmp.Or(report.Versions.Tool, "Terraform"), report.Versions.Core...)
	row("Provider", report.Versions.Provider...)
	row("Module", report.Versions.Module...)
	row("Last good", report.Versions.LastGood)
	return strings.Join(rows, "\n")
}

func bounded(blocks []string, what string) []string {
	if len(blocks) <= maxShown {
		return blocks
	}
	return append(blocks[:maxShown], fmt.Sprintf("(%d more %s are not shown.)", len(blocks)-maxShown, what))
}

func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

// shorten keeps the start of a summary, since some providers put a whole response there.
func shorten(text string) string {
	if short := fmt.Sprintf("%.160s", text); len(short) < len(text) {
		return short + "…"
	}
	return text
}
