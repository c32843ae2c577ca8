package gh

import (
	"context"
	"time"

	"github.com/google/go-github/v60/github"
)

// Pull is a pull request.
type Pull struct {
	Number        int
	Draft, Closed bool
	CreatedAt     time.Time
	// MergedAt is zero unless it was merged.
	MergedAt time.Time
	// HeadSHA is its latest commit, and Base the branch that it would change.
	HeadSHA, Base string
}

// wirePull avoids go-github's type, whose repository fails to decode a custom
// property that has several values.
type wirePull struct {
	Number     int
	State      string
	Draft      bool
	CreatedAt  time.Time `json:"created_at"`
	MergedAt   time.Time `json:"merged_at"`
	Head, Base struct{ SHA, Ref string }
}

func pullOf(wire *wirePull) Pull {
	return Pull{
		Number: wire.Number, Draft: wire.Draft, Closed: wire.State == "closed",
		CreatedAt: wire.CreatedAt, MergedAt: wire.MergedAt, HeadSHA: wire.Head.SHA, Base: wire.Base.Ref,
	}
}

// OpenPulls lists at most limit open pull requests, most recently changed first.
func (c *Client) OpenPulls(ctx context.Context, repo Repo, limit int) ([]Pull, error) {
	return first(ctx, c, repo, repo.path("/pulls?state=open&sort=updated&direction=desc&per_page=100"), limit, pullOf)
}

// Pull reads a pull request. It fails with ErrNotFound for an issue's number.
func (c *Client) Pull(ctx context.Context, repo Repo, number int) (Pull, error) {
	var wire wirePull
	err := c.get(ctx, repo, repo.path("/pulls/%d", number), &wire)
	return pullOf(&wire), err
}

// PullFile is a file that a pull request changes.
type PullFile struct {
	Path string
	// Patch is a unified diff without its header, or empty for a large or binary one.
	Patch string
}

// PullFiles lists at most limit of a pull request's files.
func (c *Client) PullFiles(ctx context.Context, repo Repo, number, limit int) ([]PullFile, error) {
	return first(ctx, c, repo, repo.path("/pulls/%d/files?per_page=100", number), limit, func(wire *github.CommitFile) PullFile {
		return PullFile{Path: wire.GetFilename(), Patch: wire.GetPatch()}
	})
}
