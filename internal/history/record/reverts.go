package record

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/git"
)

// lookBack is how many commits before a revert are searched for its target, when
// its message does not name that commit. silentLookBack is for a commit that does
// not call itself a revert.
const (
	lookBack       = 3000
	silentLookBack = 300
)

func (b *builder) linkReverts() {
	for position := range b.Commits {
		for _, target := range b.revertedBy(&b.Commits[position], position-1) {
			b.Commits[target].RevertedBy = position
		}
	}
}

// revertedBy finds the positions, up to last, that a commit undoes.
func (b *builder) revertedBy(c *Commit, last int) []int {
	var targets []int
	for _, hash := range c.Reverts {
		// A pull request often reverts its own commits, or one commit of another's many.
		if i, ok := b.graph.byHash[hash]; ok {
			if position := b.graph.arrival[i]; position >= 0 && position <= last && (c.isRevert() || b.graph.main[position] == i) {
				targets = append(targets, position)
			}
		}
	}
	if len(targets) > 0 || len(c.Edits) == 0 {
		return targets
	}
	var numbers []int
	depth, title := silentLookBack, c.quotedTitle()
	word := revertWord.FindStringIndex(c.Title)
	if word != nil {
		depth, numbers = lookBack, mentionedNumbers(c.Title[word[1]:])
	}
	if c.isRevert() {
		numbers = append(numbers, c.Numbers...)
	}
	for position := last; position >= max(0, last-depth); position-- {
		earlier := &b.Commits[position]
		named := title != "" && earlier.Title == title || earlier.Pull != 0 && slices.Contains(numbers, earlier.Pull)
		if named && shareFile(c.Edits, earlier.Edits) {
			return []int{position}
		}
		if undoes(c.Edits, earlier.Edits) {
			// Reapplying a reverted change, or deleting a file, does not count as a revert.
			deletes := slices.ContainsFunc(c.Edits, func(e git.Edit) bool { return e.New == "" })
			if word == nil && (deletes || revertWord.MatchString(earlier.Title)) {
				return nil
			}
			return []int{position}
		}
	}
	return nil
}

func mentionedNumbers(title string) []int {
	var numbers []int
	for _, rest := range strings.Split(title, "#")[1:] {
		numbers = append(numbers, atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]))
	}
	return numbers
}

func shareFile(a, b []git.Edit) bool {
	return slices.ContainsFunc(a, func(x git.Edit) bool {
		return slices.ContainsFunc(b, func(y git.Edit) bool { return x.Path == y.Path })
	})
}

func undoes(a, b []git.Edit) bool {
	return len(a) > 0 && slices.EqualFunc(a, b, func(x, y git.Edit) bool { return x.Old == y.New && x.New == y.Old })
}
