package history

import (
	"path"
	"slices"
	"sort"
	"time"

	"github.com/tftriage/tftriage/internal/history/record"
)

// index is a record with the tables to look things up in it.
type index struct {
	*record.Record
	byPull map[int]int
	// closers maps an issue's number to the positions of the commits that say they fix it.
	closers map[int][]int
	// revertTargets maps the position of each revert to one that it undoes.
	revertTargets map[int]int
	// revisions holds what happened at each path, oldest first.
	revisions map[string][]revision
	// paths holds every path that has ever held code; the maps group them.
	paths         []string
	byDir, byBase map[string][]string
	// answers caches the results that were computed from this index.
	answers answers
}

// revision is a file's content from one position on.
type revision struct {
	position int
	path     string
	// blob is empty for a deletion.
	blob string
}

func newIndex(r *record.Record, o Options) *index {
	x := &index{
		Record: r, byPull: r.PositionsByPull(), closers: map[int][]int{}, answers: newAnswers(o), revertTargets: map[int]int{},
		revisions: map[string][]revision{}, byDir: map[string][]string{}, byBase: map[string][]string{},
	}
	for position := range r.Commits {
		c := &r.Commits[position]
		if c.RevertedBy != 0 {
			x.revertTargets[c.RevertedBy] = position
		}
		for _, issue := range c.Closes {
			x.closers[issue] = append(x.closers[issue], position)
		}
		for _, edit := range c.Edits {
			known := x.revisions[edit.Path]
			if known == nil {
				dir, base := path.Dir(edit.Path), path.Base(edit.Path)
				x.paths = append(x.paths, edit.Path)
				x.byDir[dir] = append(x.byDir[dir], edit.Path)
				x.byBase[base] = append(x.byBase[base], edit.Path)
			}
			x.revisions[edit.Path] = append(known, revision{position: position, path: edit.Path, blob: edit.New})
		}
	}
	return x
}

// lineage is one file's revisions, oldest first, under each name that it had.
type lineage []revision

func (l lineage) upTo(position int) lineage {
	return l[:sort.Search(len(l), func(i int) bool { return l[i].position > position })]
}

// at returns the revision in force at a position, or the zero revision.
func (l lineage) at(position int) revision {
	if l = l.upTo(position); len(l) > 0 {
		return l[len(l)-1]
	}
	return revision{}
}

// blobAt is empty when no file has that path at that position.
func (x *index) blobAt(file string, position int) string {
	return lineage(x.revisions[file]).at(position).blob
}

// view is an index as it stood at a moment.
type view struct {
	*index
	at time.Time
	// tip is the last position merged by then, or -1.
	tip int
	// released holds the releases tagged by then, in the order of their versions.
	released []*record.Release
}

func (x *index) asOf(at time.Time) view {
	v := view{index: x, at: at}
	v.tip = sort.Search(len(x.Commits), func(i int) bool { return x.Commits[i].Time.After(at) }) - 1
	for i := range x.Releases {
		if !x.Releases[i].Time.After(at) {
			v.released = append(v.released, &x.Releases[i])
		}
	}
	return v
}

// FindRelease finds a version however it is written ("v2.4", "2.4.0"), or returns nil.
func (v view) FindRelease(name string) *record.Release {
	if parsed, ok := record.ParseVersion(name); ok {
		number := [3]int(parsed.Segments())
		if i := slices.IndexFunc(v.released, func(r *record.Release) bool { return r.Number == number }); i >= 0 {
			return v.released[i]
		}
	}
	return nil
}

// Holds reports whether a release includes a commit's change.
func (v view) Holds(r *record.Release, position int) bool {
	revert := v.Commits[position].RevertedBy
	return r.Took(position) && (revert == 0 || !v.Holds(r, revert))
}

// Reverted reports whether the default branch has undone a commit.
func (v view) Reverted(position int) bool {
	revert := v.Commits[position].RevertedBy
	return revert != 0 && revert <= v.tip && !v.Reverted(revert)
}

// FirstRelease returns the lowest release that holds a commit, above another
// release if one is given. It returns nil when there is none yet.
func (v view) FirstRelease(position int, above *record.Release) *record.Release {
	for _, r := range v.released {
		if (above == nil || above.Before(r)) && v.Holds(r, position) {
			return r
		}
	}
	return nil
}

// Notes returns the changelog's lines about a commit, as of the view's time.
func (v view) Notes(position int) []record.Note {
	c := &v.Commits[position]
	var notes []record.Note
	for _, n := range c.Notes {
		if !n.Since.After(v.at) {
			notes = append(notes, n)
		}
	}
	if len(notes) == 0 {
		for _, fragment := range c.Fragments {
			notes = append(notes, record.Note{Text: fragment.Text, Fix: fragment.Fix})
		}
	}
	return notes
}
