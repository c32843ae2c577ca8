// Package record reads from git all that can be known of a provider without
// reading its code, and keeps it in a file between runs.
//
// A Record holds the default branch's first-parent commits in order, each with its
// pull request, its words and the blobs that it changed, and the releases, each as
// a position in that order plus what its branch picked or reverted.
package record

import (
	"time"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history/changelog"
)

// Record is what was read from a clone. It does not change once it is built.
type Record struct {
	Format, Rules int
	Head          string
	Tags          []git.Tag
	// Owner and Name are the repository's, from go.mod: "terraform-provider-acme".
	Owner, Name string
	// Commits are the default branch's first parents, oldest first. An index
	// into them is a position.
	Commits []Commit
	// Side holds the commits that only release branches have.
	Side []Commit
	// Releases are in the order of their versions.
	Releases []Release
}

// Commit is one change: a squashed or merged pull request, or a direct push.
type Commit struct {
	Hash string
	Time time.Time
	Message
	// Inner are the pull requests that arrived inside a merged branch.
	Inner []int
	// Edits are those to the provider's Go code, without tests.
	Edits []git.Edit
	// Fragments are the release notes that the commit itself added.
	Fragments []changelog.Note
	// Notes are the changelog's lines about it.
	Notes []Note
	// RevertedBy is the position of the commit that undid it, or 0.
	RevertedBy int
}

// Note is a line of the changelog, with the time from which anyone could read it.
type Note struct {
	Text  string
	Fix   bool
	Since time.Time
}

// BulkSize is the number of Go files from which a commit is taken for a
// mechanical change, and counts only for what it did to a schema.
const BulkSize = 60

// IsBulk reports a commit to BulkSize files or more.
func (c *Commit) IsBulk() bool { return len(c.Edits) >= BulkSize }
