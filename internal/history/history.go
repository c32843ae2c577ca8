// Package history answers questions about a provider from its git repository:
// what happened to an attribute, and which pull request fixed, caused or
// introduced what an issue describes.
//
// The index is small, and is built without reading code. It holds the default
// branch's first-parent commits in order, each with its pull request, its words
// and the blobs that it changed, and the releases, each as a position in that
// order plus what its branch picked or reverted. A moment in time is a position
// too, which is how every answer ignores what came later.
//
// Code is read when a question needs it. A resource's scope is its own files,
// followed through moves, and the declarations that they reach. What is read is
// kept by content, so it stays valid when the index is updated.
package history

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/history/git"
)

// Options say how to open a repository.
type Options struct {
	// CacheDir keeps the index between runs. Empty means that it is not kept.
	CacheDir string
	// Progress is told how many commits have been read, if any need reading.
	Progress func(done, total int)
	// Warn is told when the index cannot be kept, which stops nothing.
	Warn func(error)
}

// Repository is an indexed clone of a provider. It is safe for concurrent use.
type Repository struct {
	*clone
	resourceFiles []string
}

type clone struct {
	git     git.Repo
	options Options
	index   atomic.Pointer[index]
	code    atomic.Pointer[codeCache]
	// lackedBlob reports that a question missed a blob, which a fetch may bring.
	lackedBlob atomic.Bool
	// updating lets one update run at a time. Questions never wait for it.
	updating sync.Mutex
}

// Open indexes the clone in dir, starting from the cached index if there is one.
// It never writes to the clone.
func Open(ctx context.Context, dir string, options Options) (*Repository, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	r := &Repository{clone: &clone{git: repo, options: options}}
	r.code.Store(newCodeCache())
	r.index.Store(newIndex(r.loadCache()))
	if err := r.Update(ctx); err != nil {
		return nil, fmt.Errorf("indexing %s: %w", dir, err)
	}
	return r, nil
}

// Update catches up with the clone. It compares only the commits that are new.
func (r *Repository) Update(ctx context.Context) error {
	r.updating.Lock()
	defer r.updating.Unlock()
	known := r.index.Load().record
	if r.lackedBlob.Swap(false) {
		r.code.Store(newCodeCache())
		r.index.Store(newIndex(known))
	}
	current, err := readRecord(ctx, r.git, known, r.options.Progress)
	if err != nil || current == known {
		return err
	}
	r.index.Store(newIndex(current))
	if err := r.saveCache(current); err != nil && r.options.Warn != nil {
		r.options.Warn(fmt.Errorf("the git index will be built again next time: %w", err))
	}
	return nil
}

// WithResourceFiles returns the same repository, which tries these patterns first
// when it looks for a resource's files. They are path.Match patterns from the
// repository's root, in which {type} stands for a resource type and {name} for
// the type without its provider's prefix.
func (r *Repository) WithResourceFiles(patterns []string) *Repository {
	return &Repository{clone: r.clone, resourceFiles: patterns}
}

// FullName is OWNER/NAME as the provider's go.mod gives it, or empty.
func (r *Repository) FullName() string {
	if x := r.index.Load(); x.Owner != "" {
		return x.Owner + "/" + x.Name
	}
	return ""
}

// LatestRelease returns the highest release tagged by a moment, without its "v".
func (r *Repository) LatestRelease(at time.Time) (name string, date time.Time, ok bool) {
	if latest := r.index.Load().asOf(at).latestRelease(); latest != nil {
		return latest.Version, latest.Time, true
	}
	return "", time.Time{}, false
}

// ReleaseCount tells a caller when there is a new release, on whichever branch.
func (r *Repository) ReleaseCount() int { return len(r.index.Load().Releases) }

// Module returns the same clone as a module's.
func (r *Repository) Module() *Module { return &Module{git: r.git} }

// releaseVersion reads a tag or a reported version. Pre-releases are not releases.
func releaseVersion(name string) (*version.Version, bool) {
	v, err := version.NewVersion(name)
	return v, err == nil && v.Prerelease() == "" && v.Metadata() == "" && len(v.Segments()) == 3
}
