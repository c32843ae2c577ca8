package record

import (
	"context"

	"github.com/tftriage/tftriage/internal/git"
)

// closingClaim is a commit on a merged branch that says it fixes some issues.
type closingClaim struct {
	commit git.Commit
	// position is that of the merge.
	position int
	issues   []int
}

// acceptClaims credits a merge with the issues that its commits close, if it changed a file
// that they did. A contributor's branch can carry stray commits of other work, whose
// changes were undone there, or had reached the default branch already.
func (b *builder) acceptClaims(ctx context.Context, claims []closingClaim) error {
	var commits []git.Commit
	for _, claim := range claims {
		commits = append(commits, claim.commit, b.graph.commits[b.graph.main[claim.position]])
	}
	edits := map[string][]git.Edit{}
	err := b.repo.Edits(ctx, commits, func(string) bool { return true }, func(hash string, found []git.Edit) { edits[hash] = found })
	for _, claim := range claims {
		if merge := &b.Commits[claim.position]; shareFile(edits[claim.commit.Hash], edits[merge.Hash]) {
			merge.Closes = append(merge.Closes, claim.issues...)
		}
	}
	return err
}
