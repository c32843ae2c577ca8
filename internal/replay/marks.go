package replay

import (
	"slices"
	"strings"
)

// Groups holds the sets of issues that duplicate marks tie together. A mark counts in
// either direction, and marks can chain and form cycles. It is a union-find.
type Groups map[int]int

// Join records that an issue was marked as a duplicate of another. 0 is no mark.
func (g Groups) Join(number, markedAs int) {
	if from, to := g.Of(number), g.Of(markedAs); markedAs != 0 && from != to {
		g[max(from, to)] = min(from, to)
	}
}

// Of returns the lowest number in an issue's group.
func (g Groups) Of(number int) int {
	parent, joined := g[number]
	if !joined {
		return number
	}
	g[number] = g.Of(parent)
	return g[number]
}

// Same reports whether two issues are in one group.
func (g Groups) Same(a, b int) bool { return g.Of(a) == g.Of(b) }

// UnsetLabels returns the suggested labels that nobody set. GitHub ignores a label's letter case.
func UnsetLabels(suggested, labelled []string) []string {
	return slices.DeleteFunc(slices.Clone(suggested), func(name string) bool {
		return slices.ContainsFunc(labelled, func(set string) bool { return strings.EqualFold(set, name) })
	})
}
