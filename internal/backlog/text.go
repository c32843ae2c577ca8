package backlog

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/masked"
	"github.com/tftriage/tftriage/internal/terminal"
)

// Limits on the text for a terminal.
const (
	maxShown       = 5
	maxTitleLength = 90
)

// WriteText prints the counts, and the surest rows of each finding.
func (r Result) WriteText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d with a finding, and %s.\n", comment.Count(r.Open, "open issue"), len(r.Rows), comment.Count(len(r.Leads), "lead"))
	cut := false
	section := func(title string, rows []Row) {
		if len(rows) > 0 {
			fmt.Fprintf(&text, "\n%s: %d\n", title, len(rows))
		}
		for _, row := range rows[:min(len(rows), maxShown)] {
			text.WriteString(row.text())
		}
		if more := len(rows) - maxShown; more > 0 {
			cut = true
			fmt.Fprintf(&text, "  and %d more\n", more)
		}
	}
	for _, finding := range Findings {
		section(string(finding), slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool { return row.Finding != finding }))
	}
	section("leads, to read and not to close", r.Leads)
	if cut {
		text.WriteString("\nFor every row, with its evidence and its comment, add --format html.\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (r Row) text() string {
	reason := r.Reason
	if r.Release != "" {
		reason = r.Release + ": " + reason
	}
	lines := []string{fmt.Sprintf("#%d %s", r.Number, shorten(masked.Title(r.Issue))), "  " + reason + " [" + r.Rule + "]"}
	if r.ChangeTitle != "" {
		lines = append(lines, "  The change: "+shorten(r.ChangeTitle))
	}
	if r.Doubt != "" {
		lines = append(lines, "  Not called "+string(r.Finding)+": "+r.Doubt)
	}
	var text string
	for _, line := range lines {
		text += "  " + terminal.Safe(line) + "\n"
	}
	return text
}

func shorten(title string) string {
	if short := fmt.Sprintf("%.*s", maxTitleLength, title); short != title {
		return short + "…"
	}
	return title
}
