package record

import (
	"maps"
	"regexp"
	"slices"

	"github.com/tftriage/tftriage/internal/history/changelog"
)

var changelogFile = regexp.MustCompile(`(?i)^changelog(?:[-_.]v?\d+)?\.md$`)

// readChangelogs gives each commit the changelog's lines about it.
func (b *builder) readChangelogs(files map[string]string) error {
	byPull, byHash := b.PositionsByPull(), map[string]int{}
	for position := range b.Commits {
		byHash[b.Commits[position].Hash] = position
	}
	pushes := b.pushesByNumber()
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if !changelogFile.MatchString(file) {
			continue
		}
		text, err := b.read(files[file])
		if err != nil {
			return err
		}
		for _, section := range changelog.Parse(text) {
			// Lines under no release could be as new as the newest commit.
			since := b.Commits[len(b.Commits)-1].Time
			released := b.dateRelease(section)
			if released != nil {
				since = released.Time
			}
			for _, line := range section.Notes {
				b.numberPushes(line.Pulls, pushes, byPull)
				for _, position := range linkedPositions(line, byPull, byHash) {
					c := &b.Commits[position]
					c.Notes = append(c.Notes, Note{Text: line.Text, Fix: line.Fix, Since: since})
					b.pickIfListed(released, position)
				}
			}
		}
	}
	return nil
}

// pushesByNumber finds the changes of code without a pull request, by the numbers that their
// subjects mention. Maintainers sometimes squash a pull request by hand, as "Include #12".
func (b *builder) pushesByNumber() map[int]int {
	pushes := map[int]int{}
	for position := range b.Commits {
		if c := &b.Commits[position]; c.Pull == 0 && len(c.Edits) > 0 && !c.isRevert() {
			for _, number := range mentionedNumbers(c.Title) {
				if _, known := pushes[number]; !known && !slices.Contains(c.Closes, number) {
					pushes[number] = position
				}
			}
		}
	}
	return pushes
}

// numberPushes gives such a change its number, once the changelog shows that it is a pull request's.
func (b *builder) numberPushes(listed []int, pushes, byPull map[int]int) {
	for _, number := range listed {
		merged, known := byPull[number]
		if position, ok := pushes[number]; ok && b.Commits[position].Pull == 0 && (!known || len(b.Commits[merged].Edits) == 0) {
			b.Commits[position].Pull, byPull[number] = number, position
		}
	}
}

// dateRelease finds a section's release. A lightweight tag has the time of its
// commit, which can be days before the release that the changelog dates.
func (b *builder) dateRelease(section changelog.Section) *Release {
	i := slices.IndexFunc(b.Releases, func(r Release) bool { return r.Version == section.Version })
	if i < 0 {
		return nil
	}
	r := &b.Releases[i]
	lightweight := r.Time.Equal(b.graph.commits[b.graph.byHash[r.Commit]].Time)
	if lightweight && section.Date.After(r.Time) && section.Date.Before(r.Time.AddDate(0, 0, 14)) {
		r.Time = section.Date
	}
	return r
}

// pickIfListed counts a commit as cherry-picked into a release if the changelog lists it there
// and the release's branch changed the same files. That finds picks that were squashed
// together or reworked.
func (b *builder) pickIfListed(listed *Release, position int) {
	if listed == nil || position <= listed.Base || slices.Contains(listed.Picked, position) {
		return
	}
	for _, side := range listed.Branch {
		if b.Side[side].isRevert() || !shareFile(b.Side[side].Edits, b.Commits[position].Edits) {
			continue
		}
		for i := range b.Releases {
			if r := &b.Releases[i]; !r.Before(listed) && slices.Contains(r.Branch, side) {
				r.Picked = append(r.Picked, position)
			}
		}
		return
	}
}

func linkedPositions(line changelog.Note, byPull map[int]int, byHash map[string]int) []int {
	var positions []int
	for _, pull := range line.Pulls {
		if position, ok := byPull[pull]; ok {
			positions = append(positions, position)
		}
	}
	for _, hash := range line.Commits {
		if position, ok := byHash[hash]; ok {
			positions = append(positions, position)
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

// PositionsByPull finds each pull request. It prefers the first commit that changed
// code, since a later one can repeat the number just to update the changelog.
func (r *Record) PositionsByPull() map[int]int {
	positions := map[int]int{}
	for position := range r.Commits {
		c := &r.Commits[position]
		for _, pull := range append([]int{c.Pull}, c.Inner...) {
			if first, seen := positions[pull]; pull != 0 && (!seen || len(r.Commits[first].Edits) == 0 && len(c.Edits) > 0) {
				positions[pull] = position
			}
		}
	}
	return positions
}
