package paste

import (
	"slices"
	"strings"
)

// The parts of the box that Terraform draws around a diagnostic.
const (
	boxTop    = "╷"
	bar       = "│"
	boxBottom = "╵"
	// boxLead is what the UTF-8 of all three begins with.
	boxLead = "\xe2"
)

var (
	boxRemover  = strings.NewReplacer(boxTop, " ", bar, " ", boxBottom, " ")
	boxSplitter = strings.NewReplacer(boxTop, "\n"+boxTop+"\n", bar, "\n"+bar, boxBottom, "\n"+boxBottom+"\n")
)

// unbox removes the box and marks its rows.
func unbox(lines []Line) []Line {
	lines = joinCutRows(splitBoxes(lines))
	out := lines[:0]
	for i, line := range lines {
		switch text := trimFrame(line.Text); {
		case text == boxTop || text == boxBottom:
			line = Line{Kind: Break}
		case isRow(text):
			line.Text, line.Boxed = strings.TrimPrefix(text[len(bar):], " "), true
			if strings.Count(line.Text, "`")%2 == 1 {
				line.Text = trimEnd(strings.TrimSuffix(line.Text, "`"))
			}
		case len(out) > 0 && out[len(out)-1].Boxed && line.Kind != Break && i+1 < len(lines) && isRow(lines[i+1].Text):
			if line.Blank() { // added between rows: a box's own empty lines have a bar
				continue
			}
			line.Boxed = true
		}
		line.Text = trimEnd(line.Text)
		out = append(out, line)
	}
	return out
}

// trimFrame removes indentation, and the backticks of a code span, from around a part of a box.
func trimFrame(s string) string {
	s = trimStart(strings.TrimLeft(trimStart(s), "`"))
	if len(s) <= len(bar)+3 {
		s = strings.TrimRight(s, "` ")
	}
	return s
}

func isRow(s string) bool { return strings.HasPrefix(trimFrame(s), bar) }

// splitBoxes puts each row on its own line where a box lost its line breaks or
// follows other text. It also restores bars typed as "|" below a summary that has none.
func splitBoxes(lines []Line) []Line {
	if !slices.ContainsFunc(lines, func(l Line) bool { return strings.Contains(l.Text, boxLead) || trimStart(l.Text) == "|" }) {
		return lines
	}
	out := make([]Line, 0, len(lines))
	typedBars := false
	for i, line := range lines {
		text := trimStart(line.Text)
		typedBars = typedBars && (text == "" || text[0] == '|') || text == "|" && i > 0 && strings.Contains(lines[i-1].Text, "Error: ")
		if typedBars && text != "" {
			line.Text = bar + text[1:]
		}
		if !strings.Contains(text, boxLead) || !holdsRows(lines, i) {
			out = append(out, line)
			continue
		}
		for row := range strings.SplitSeq(boxSplitter.Replace(text), "\n") {
			if line.Text = trimEnd(row); strings.Trim(row, " `") != "" {
				out = append(out, line)
			}
		}
	}
	return out
}

// holdsRows reports whether a bar inside line i starts a row. In a proper box it is content.
func holdsRows(lines []Line, i int) bool {
	text := trimFrame(lines[i].Text)
	inner := strings.TrimPrefix(text, bar)
	switch {
	case text == boxTop || text == boxBottom || !containsAny(inner, bar, boxTop, boxBottom):
		return false
	case containsAny(inner, bar+" "+bar, bar+"  "+bar, bar+" Error: ", boxTop, boxBottom):
		return true
	case inner != text:
		return (i == 0 || !isRow(lines[i-1].Text)) && (i+1 == len(lines) || !isRow(lines[i+1].Text))
	}
	return containsAny(text, "Error: ", "produced ", "provider ") || !strings.Contains(text, "cty.") && !strings.Contains(text, `"`)
}
