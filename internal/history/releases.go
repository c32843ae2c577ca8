package history

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/history/git"
	"github.com/tftriage/tftriage/internal/history/source"
)

var releaseTag = regexp.MustCompile(`^v?\d{1,9}\.\d{1,9}\.\d{1,9}$`)

// release is a tag, as the part of the default branch that it holds.
type release struct {
	Tag, Version, Commit string
	// Number holds the version's major, minor and patch.
	Number [3]int
	Time   time.Time
	// Base is the last position that the release holds in full. Its branch copied
	// the later commits in Picked, and reverted those in Dropped.
	Base            int
	Picked, Dropped []int
	// Branch indexes the record's Side.
	Branch []int
}

// took reports whether a commit reached the release, whatever became of it since.
func (r *release) took(position int) bool {
	return (position <= r.Base || slices.Contains(r.Picked, position)) && !slices.Contains(r.Dropped, position)
}

func (r *release) before(other *release) bool {
	return slices.Compare(r.Number[:], other.Number[:]) < 0
}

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
func (b *builder) revertedBy(c *commit, last int) []int {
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
			// Landing a reverted change again, or deleting a file, is a change in its own right.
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

func (b *builder) readReleases() error {
	originals := map[int][]int{} // by index into Side
	for _, tag := range b.Tags {
		v, ok := releaseVersion(tag.Name)
		if !ok {
			continue
		}
		r := release{
			Tag: tag.Name, Version: v.String(), Commit: tag.Commit, Number: [3]int(v.Segments()),
			Time: tag.Time, Base: b.graph.base[b.graph.byHash[tag.Commit]],
		}
		for _, i := range b.graph.branches[tag.Commit] {
			side, _ := slices.BinarySearch(b.graph.side, i)
			r.Branch = append(r.Branch, side)
			if _, known := originals[side]; !known {
				found, err := b.originalsOf(&b.Side[side], r.Base)
				if err != nil {
					return err
				}
				originals[side] = found
			}
			r.Picked = append(r.Picked, originals[side]...)
			r.Dropped = slices.DeleteFunc(r.Dropped, func(p int) bool { return slices.Contains(originals[side], p) })
			r.Dropped = append(r.Dropped, b.revertedBy(&b.Side[side], slices.Max(append([]int{r.Base}, r.Picked...)))...)
		}
		b.Releases = append(b.Releases, r)
	}
	slices.SortStableFunc(b.Releases, func(x, y release) int { return slices.Compare(x.Number[:], y.Number[:]) })
	b.Releases = slices.CompactFunc(b.Releases, func(x, y release) bool { return x.Number == y.Number })
	return nil
}

// originalsOf finds the positions after base that a release branch's commit copies.
func (b *builder) originalsOf(side *commit, base int) ([]int, error) {
	var found []int
	for _, hash := range append([]string{side.Hash}, side.Picks...) {
		if i, ok := b.graph.byHash[hash]; ok && b.graph.arrival[i] > base && shareFile(side.Edits, b.Commits[b.graph.arrival[i]].Edits) {
			found = append(found, b.graph.arrival[i])
		}
	}
	if len(found) > 0 || len(side.Edits) == 0 {
		return found, nil
	}
	// A fix is sometimes made on the branch first, and copied to the default branch after.
	until := side.Time.AddDate(0, 0, 30)
	for position := base + 1; position < len(b.Commits) && b.Commits[position].Time.Before(until); position++ {
		c := &b.Commits[position]
		if c.isRevert() != side.isRevert() {
			continue
		}
		if c.Pull != 0 && slices.Contains(side.Numbers, c.Pull) && (shareFile(side.Edits, c.Edits) || c.Title == side.Title) ||
			c.Title == side.Title && shareFile(side.Edits, c.Edits) {
			found = append(found, position)
			continue
		}
		same, err := b.samePatch(side.Edits, c.Edits)
		if err != nil {
			return nil, err
		}
		if same {
			found = append(found, position)
		}
	}
	// The same pull request can come much later, as when the default branch is rewritten.
	for position := base + 1; position < len(b.Commits) && len(found) == 0 && side.Pull != 0; position++ {
		if c := &b.Commits[position]; c.Pull == side.Pull && c.Title == side.Title {
			found = append(found, position)
		}
	}
	return found, nil
}

// samePatch reports whether two commits add and remove the same lines of the same files.
func (b *builder) samePatch(x, y []git.Edit) (bool, error) {
	if !slices.EqualFunc(x, y, func(x, y git.Edit) bool { return x.Path == y.Path }) {
		return false, nil
	}
	size := 0
	for i := range x {
		var versions [4][]string
		for j, blob := range []string{x[i].Old, x[i].New, y[i].Old, y[i].New} {
			text, err := b.read(blob)
			if err != nil {
				return false, err
			}
			versions[j] = strings.Split(text, "\n")
		}
		one, other := source.Subtract(versions[0], versions[1]), source.Subtract(versions[2], versions[3])
		if source.Subtract(one.Added, other.Added).Size()+source.Subtract(one.Removed, other.Removed).Size() > 0 {
			return false, nil
		}
		size += one.Size()
	}
	return size > 0, nil
}
