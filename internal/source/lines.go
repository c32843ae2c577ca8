package source

import (
	"slices"
	"strings"
)

// Difference holds the lines of code that a change added and removed. Lines have
// no indentation or alignment. A line that only moved is in neither list.
type Difference struct {
	Added, Removed []string
}

// Size counts the lines.
func (d Difference) Size() int { return len(d.Added) + len(d.Removed) }

// Lines returns the added lines, then the removed ones.
func (d Difference) Lines() []string { return slices.Concat(d.Added, d.Removed) }

// Changed returns the declarations that only one of two versions has.
func Changed(before, after *File) (gone, come []*Decl) {
	only := func(a, b *File) []*Decl {
		texts := make(map[string]bool, len(b.Decls))
		for _, d := range b.Decls {
			texts[d.Text] = true
		}
		return slices.DeleteFunc(slices.Clone(a.Decls), func(d *Decl) bool { return texts[d.Text] })
	}
	return only(before, after), only(after, before)
}

// Code returns the declarations' lines, without comments and descriptions.
func Code(decls ...*Decl) []string {
	var lines []string
	for _, d := range decls {
		if d != nil {
			lines = append(lines, codeLines(d.Text)...)
		}
	}
	return lines
}

// Reordered returns the stretch in which two orders of the same lines differ.
func Reordered(before, after []string) []string {
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	return after
}

// Subtract compares two lists of lines, without regard to their order.
func Subtract(before, after []string) Difference {
	surplus := make(map[string]int, len(before))
	for _, line := range before {
		surplus[line]++
	}
	var d Difference
	for _, line := range after {
		if surplus[line]--; surplus[line] < 0 {
			d.Added = append(d.Added, line)
		}
	}
	for _, line := range before {
		if surplus[line] > 0 {
			surplus[line]--
			d.Removed = append(d.Removed, line)
		}
	}
	return d
}

func codeLines(text string) []string {
	var lines []string
	inDescription := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if inDescription || strings.HasPrefix(line, "Description:") || strings.HasPrefix(line, "MarkdownDescription:") {
			// A description in backticks can run over many lines.
			inDescription = inDescription != (strings.Count(line, "`")%2 == 1 && !strings.HasSuffix(line, `",`))
			continue
		}
		// AtLeastOneOf lists an attribute's siblings, and grows with each new one.
		if line = Normalise(line); line != "" && !strings.HasPrefix(line, "AtLeastOneOf:") {
			lines = append(lines, line)
		}
	}
	return lines
}

// Normalise drops a line's indentation, alignment and comment.
func Normalise(line string) string {
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "//") {
		return ""
	}
	if code, _, found := strings.Cut(line, " // "); found && strings.Count(code, `"`)%2 == 0 {
		line = strings.TrimSpace(code)
	}
	if strings.Contains(line, "  ") {
		line = strings.Join(strings.Fields(line), " ")
	}
	return line
}
