package paste

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// minScreen is the narrowest terminal whose edge is looked for, in columns.
const minScreen = 40

// joinCutRows rejoins the words that a terminal cut at its edge, in text copied from the screen.
func joinCutRows(lines []Line) []Line {
	out := lines[:0]
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && lines[end].Kind == lines[start].Kind {
			end++
		}
		block := lines[start:end]
		edge := screenEdge(block)
		for i := 0; i < len(block); i++ {
			line, first := block[i], i
			for edge > 0 && i+1 < len(block) && isPiece(block[i+1]) && width(block[i].Text) == edge {
				i++
			}
			if i > first {
				var joined strings.Builder
				for _, piece := range block[first : i+1] {
					joined.WriteString(piece.Text)
				}
				line.Text = joined.String()
			}
			out = append(out, line)
		}
		start = end
	}
	return out
}

// screenEdge returns the width of the terminal that wrapped these lines, or 0. Only the widest
// lines can have been wrapped. In a box, the evidence is a line without a bar between two
// rows; elsewhere, it is several unbroken words of exactly that width.
func screenEdge(block []Line) int {
	if len(block) < 3 { // either sign takes three lines
		return 0
	}
	edge := 0
	for _, line := range block {
		if len(line.Text) > edge && !isSentence(line.Text) {
			edge = max(edge, width(line.Text))
		}
	}
	if edge < minScreen {
		return 0
	}
	previous := -1
	for i, line := range block[:len(block)-1] {
		if len(line.Text) < edge || !isPiece(block[i+1]) || width(line.Text) != edge {
			continue
		}
		if isRow(line.Text) {
			if i+2 < len(block) && (isRow(block[i+2].Text) || width(block[i+1].Text) == edge) {
				return edge
			}
			continue
		}
		if strings.Contains(trimStart(line.Text), " ") || strings.HasSuffix(line.Text, ",") {
			continue
		}
		if previous >= 0 && block[previous].Text != line.Text && (previous == i-1 || edge%20 == 0) {
			return edge
		}
		previous = i
	}
	return 0
}

// isSentence reports whether a line may be the reporter's own prose, which is never rejoined.
func isSentence(s string) bool {
	return s != "" && 'A' <= s[0] && s[0] <= 'Z' && strings.Count(s, " ") > len(s)/10
}

func isPiece(line Line) bool {
	text := trimFrame(line.Text)
	return text != "" && !isRow(text) && text != boxTop && text != boxBottom
}

// width returns the columns that s takes on a screen with tab stops every eight.
func width(s string) int {
	columns := 0
	for strings.HasPrefix(s, "\t") {
		columns, s = columns+8, s[1:]
	}
	if rest, boxed := strings.CutPrefix(s, bar); boxed {
		columns, s = columns+1, rest
	}
	if utf8.RuneCountInString(s) == len(s) {
		return columns + len(s)
	}
	return columns + ansi.StringWidth(s)
}
