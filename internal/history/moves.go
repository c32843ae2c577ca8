package history

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/source"
)

// maxCompared bounds the deleted files whose content is compared with a new one's.
const maxCompared = 12

// lineageOf follows the file at a path back from a position, through its moves.
func (q *Query) lineageOf(file string, position int) lineage {
	var newestFirst lineage
	for revisions := lineage(q.revisions[file]).upTo(position); len(revisions) > 0; {
		last := revisions[len(revisions)-1]
		newestFirst = append(newestFirst, last)
		revisions = revisions[:len(revisions)-1]
		if last.blob != "" && revisions.at(last.position).blob == "" {
			if origin := q.movedFrom(last); origin != "" {
				revisions = lineage(q.revisions[origin]).upTo(last.position - 1)
			}
		}
	}
	slices.Reverse(newestFirst)
	return newestFirst
}

// movedFrom finds the file that a commit deleted to make a new one, or nothing.
// Git's own detection would read every added and deleted file while indexing, and
// fails on the first that a partial clone lacks.
func (q *Query) movedFrom(added revision) string {
	return remember(q, q.answers.origins, added, func() (string, int) {
		var deleted []git.Edit
		for _, edit := range q.Commits[added.position].Edits {
			if edit.New == "" && edit.Old == added.blob {
				return edit.Path, 1
			} else if edit.New == "" {
				deleted = append(deleted, edit)
			}
		}
		if len(deleted) == 0 {
			return "", 1
		}
		words := pathWords(added.path)
		likeness := make(map[string]float64, len(deleted))
		for _, edit := range deleted {
			likeness[edit.Path] = overlap(words, pathWords(edit.Path))
		}
		slices.SortStableFunc(deleted, func(a, b git.Edit) int { return cmp.Compare(likeness[b.Path], likeness[a.Path]) })
		lines := source.Code(q.file(added.blob).Decls...)
		origin, best := "", 0.0
		for _, edit := range deleted[:min(len(deleted), maxCompared)] {
			score := overlap(lines, source.Code(q.file(edit.Old).Decls...))
			if likeness[edit.Path] == 1 || path.Base(edit.Path) == path.Base(added.path) {
				score += 0.3
			}
			if score > max(best, 0.7) {
				origin, best = edit.Path, score
			}
		}
		return origin, 1
	})
}

// pathWords are the words of a file's name, without those that layouts add.
func pathWords(file string) []string {
	words := strings.Split(strings.TrimSuffix(path.Base(file), ".go"), "_")
	return slices.DeleteFunc(words, func(word string) bool { return word == "resource" || word == "arm" || word == "gen" })
}

// overlap is the share of two lists' items that both have, from 0 to 1.
func overlap(a, b []string) float64 {
	if len(a)+len(b) == 0 {
		return 0
	}
	return 1 - float64(source.Subtract(a, b).Size())/float64(len(a)+len(b))
}
