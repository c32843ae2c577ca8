package history

import (
	"context"
	"errors"
	"fmt"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history/record"
)

const (
	// sampleSize is the number of commits whose files show whether a clone is partial.
	sampleSize = 64
	// toleratedGaps tolerates one unreadable file in this many, since a complete clone can
	// have a few of 4 MiB or more.
	toleratedGaps = 32

	cloneAgain = "clone it again without `--filter`"
)

// checkComplete reports a clone that lacks the past versions of its files. It reads a
// sample of them, since a clone's configuration says only how it was first fetched.
func checkComplete(ctx context.Context, repo git.Repo, r *record.Record) error {
	blobs := repo.Blobs(ctx)
	defer blobs.Close()
	var sample []string
	for i := 0; i < len(r.Commits); i += len(r.Commits)/sampleSize + 1 {
		if edits := r.Commits[i].Edits; len(edits) > 0 && edits[0].New != "" {
			sample = append(sample, edits[0].New)
		}
	}
	// A module has no Go code.
	if len(sample) == 0 && len(r.Releases) > 0 {
		entries, _ := blobs.Tree(r.Releases[0].Commit) // Indexing has read this tree.
		for _, entry := range entries[:min(len(entries), sampleSize)] {
			if !entry.Dir {
				sample = append(sample, entry.Object)
			}
		}
	}
	missing := 0
	for _, blob := range sample {
		if _, err := blobs.Read(blob); errors.Is(err, git.ErrUnavailable) {
			if missing++; missing*toleratedGaps > len(sample) {
				return fmt.Errorf("%s is a partial clone: it lacks past versions of files, so findings will be missing; %s", repo.Dir(), cloneAgain)
			}
		}
	}
	return nil
}
