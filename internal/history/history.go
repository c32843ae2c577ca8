// Package history says what changed between a provider's releases, and in which pull request.
// It reads git, and knows nothing of issues: package fixes ties the two.
//
// Package record indexes the commits and releases in advance. A time maps to a position in the
// list of commits, so a query can ignore all that came later (index.go, pulls.go). Code is
// read on demand and cached by content, so the cache stays valid when the index is updated
// (query.go).
//
// A query goes through these steps:
//
//   - Find the code: a type's own files (layout.go) and the declarations that they
//     reach (scope.go), or one function (function.go), followed through moves (moves.go).
//   - Learn what each commit did to that code (change.go), and to the schema that
//     package provider reads from it (schemas.go).
//   - List those changes as a Story (story.go).
package history

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/provider"
)

// codeCacheSize limits, in bytes, the source that is cached between queries.
const codeCacheSize = 128 << 20

// Options say how to open a repository.
type Options struct {
	// CacheDir keeps the index between runs. Empty means that it is not kept.
	CacheDir string
	// Progress is told how many commits have been read, if any need reading.
	Progress func(done, total int)
	// Warn is told of a partial clone, and of an index that cannot be kept. Neither stops anything.
	Warn func(error)
	// Frugal shrinks the caches to what the last few queries read. It suits a server, whose
	// queries come far apart; a replay is quicker without it.
	Frugal bool
}

// limit scales the size of a cache.
func (o Options) limit(roomy int) int {
	if o.Frugal {
		return roomy / 8
	}
	return roomy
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
	code    atomic.Pointer[provider.Cache]
	// lackedBlob reports that a query needed a blob that the clone lacks, which a fetch may
	// bring.
	lackedBlob atomic.Bool
	// updating lets one update run at a time. Queries never wait for it.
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
	known := &record.Record{}
	if options.CacheDir != "" {
		known = record.Load(r.cachePath())
	}
	r.code.Store(provider.NewCache(r.options.limit(codeCacheSize)))
	r.index.Store(newIndex(known, r.options))
	if err := r.Update(ctx); err != nil {
		if strings.Contains(err.Error(), "promisor") || strings.Contains(err.Error(), "unable to read tree") {
			return nil, fmt.Errorf("%s is a partial clone that lacks past directories; %s: %w", dir, cloneAgain, err)
		}
		return nil, fmt.Errorf("indexing %s: %w", dir, err)
	}
	if options.Warn != nil {
		if err := checkComplete(ctx, repo, r.index.Load().Record); err != nil {
			options.Warn(err)
		}
	}
	return r, nil
}

// Update catches up with the clone. It compares only the commits that are new.
func (r *Repository) Update(ctx context.Context) error {
	r.updating.Lock()
	defer r.updating.Unlock()
	known := r.index.Load().Record
	if r.lackedBlob.Swap(false) {
		r.code.Store(provider.NewCache(r.options.limit(codeCacheSize)))
		r.index.Store(newIndex(known, r.options))
	}
	current, err := record.Read(ctx, r.git, known, r.options.Progress)
	if err != nil || current == known {
		return err
	}
	r.index.Store(newIndex(current, r.options))
	if r.options.CacheDir == "" {
		return nil
	}
	if err := current.Save(r.cachePath()); err != nil && r.options.Warn != nil {
		r.options.Warn(fmt.Errorf("the git index will be built again next time: %w", err))
	}
	return nil
}

// cachePath returns the file that holds a clone's cached index.
func (c *clone) cachePath() string {
	sum := sha256.Sum256([]byte(c.git.Dir()))
	return filepath.Join(c.options.CacheDir, fmt.Sprintf("history-%x.index", sum[:8]))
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

// IsProvider tells a provider's repository from a module's.
func (r *Repository) IsProvider() bool { return r.index.Load().IsProvider() }

// MayHave reports false for the name or the type of another provider.
func (r *Repository) MayHave(name string) bool { return r.index.Load().MayHave(name) }

// LatestVersion is that of the highest release tagged by a moment, or empty.
func (r *Repository) LatestVersion(by time.Time) string {
	return r.index.Load().asOf(by).LatestRelease(by).Name()
}

// Releases lists the tagged releases. The caller must not change them.
func (r *Repository) Releases() []record.Release { return r.index.Load().Releases }

// ReleaseCount counts the releases on all branches, so that a caller can notice a new one.
func (r *Repository) ReleaseCount() int { return len(r.index.Load().Releases) }
