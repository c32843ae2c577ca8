package history

import (
	"slices"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/source"
)

// PatchedReleases returns the releases that lack the commit at a position, but whose own
// branch made a part of its change. That happens when several patch releases are brought
// to the default branch as one commit. The lowest version is first.
func (q *Query) PatchedReleases(position int, part *Change) []*record.Release {
	if part.Lines.Size() == 0 {
		return nil
	}
	var found []*record.Release
	for _, r := range q.released {
		if r.Base >= position || r.Took(position) {
			continue
		}
		if made := q.branchChange(r, q.Commits[position].Edits); len(source.Subtract(made.Added, part.Lines.Added).Added)+
			len(source.Subtract(made.Removed, part.Lines.Removed).Added) == 0 {
			found = append(found, r)
		}
	}
	return found
}

// branchChange sums what a release's own commits did to the files of some edits.
func (q *Query) branchChange(r *record.Release, files []git.Edit) source.Difference {
	var sum Change
	for _, side := range r.Branch {
		for _, edit := range q.Side[side].Edits {
			if !slices.ContainsFunc(files, func(e git.Edit) bool { return e.Path == edit.Path }) {
				continue
			}
			if before, after := q.file(edit.Old), q.file(edit.New); before != unreadable && after != unreadable {
				gone, come := source.Changed(before, after)
				sum.add(Own, gone, come)
			}
		}
	}
	return source.Subtract(sum.Lines.Removed, sum.Lines.Added)
}
