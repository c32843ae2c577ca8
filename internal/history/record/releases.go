package record

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/source"
)

var releaseTag = regexp.MustCompile(`^v?\d{1,9}\.\d{1,9}\.\d{1,9}$`)

// Release is a tag, described by which commits of the default branch it includes.
type Release struct {
	Tag, Version, Commit string
	// Number holds the version's major, minor and patch.
	Number [3]int
	Time   time.Time
	// Base is the last position up to which the release includes every commit. Its branch
	// cherry-picked the later commits in Picked, and reverted those in Dropped.
	Base            int
	Picked, Dropped []int
	// Branch indexes the record's Side.
	Branch []int
}

// Took reports whether a commit reached the release, even if it was then reverted.
func (r *Release) Took(position int) bool {
	return (position <= r.Base || slices.Contains(r.Picked, position)) && !slices.Contains(r.Dropped, position)
}

// Name is the version, or empty for a nil release.
func (r *Release) Name() string {
	if r == nil {
		return ""
	}
	return r.Version
}

// ParseVersion reads a tag or a reported version. Pre-releases are not releases.
func ParseVersion(name string) (*version.Version, bool) {
	v, err := version.NewVersion(name)
	return v, err == nil && v.Prerelease() == "" && v.Metadata() == "" && len(v.Segments()) == 3
}

// Before compares versions, not dates.
func (r *Release) Before(other *Release) bool {
	return slices.Compare(r.Number[:], other.Number[:]) < 0
}

func (b *builder) readReleases() error {
	originals := map[int][]int{} // by index into Side
	for _, tag := range b.Tags {
		v, ok := ParseVersion(tag.Name)
		if !ok {
			continue
		}
		r := Release{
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
	slices.SortStableFunc(b.Releases, func(x, y Release) int { return slices.Compare(x.Number[:], y.Number[:]) })
	b.Releases = slices.CompactFunc(b.Releases, func(x, y Release) bool { return x.Number == y.Number })
	return nil
}

// originalsOf finds the positions after base of which a release branch's commit is a
// cherry-pick.
func (b *builder) originalsOf(side *Commit, base int) ([]int, error) {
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
