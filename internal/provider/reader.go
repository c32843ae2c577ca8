package provider

import (
	"context"
	"errors"
	"hash/maphash"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/memo"
	"github.com/tftriage/tftriage/internal/source"
)

// Cache keeps what was read from a clone, by the names of git's objects, so that it
// stays valid when the clone grows. It is safe for concurrent use.
type Cache struct {
	seed     maphash.Seed
	decls    *memo.Cache[uint64, *source.Decl]
	files    *memo.Cache[string, *source.File]
	names    *memo.Cache[string, []string]
	wordings *memo.Cache[string, []string]
	trees    *memo.Cache[string, []git.Entry]
	// types holds schemas by commit and type, and nil for a type that the commit lacks.
	types *memo.Cache[string, *Type]
	// homes holds the file in which a name was last found. Each use checks it again.
	homes *memo.Cache[string, string]
}

// NewCache returns a cache of about that many bytes.
func NewCache(size int) *Cache {
	return &Cache{
		seed:     maphash.MakeSeed(),
		decls:    memo.New[uint64, *source.Decl](size / 4),
		files:    memo.New[string, *source.File](size), // versions share most of their text
		names:    memo.New[string, []string](size / 4),
		wordings: memo.New[string, []string](size / 4),
		trees:    memo.New[string, []git.Entry](size / 4),
		types:    memo.New[string, *Type](size / 4),
		homes:    memo.New[string, string](size / 16),
	}
}

func (c *Cache) intern(text []byte) *source.Decl {
	key := maphash.Bytes(c.seed, text)
	if d, ok := c.decls.Get(key); ok && d.Text == string(text) {
		return d
	}
	d := source.NewDecl(text)
	c.decls.Put(key, d, len(text)+400)
	return d
}

// maxMissing is how many files one question may find missing. A whole clone lacks only the very largest.
const maxMissing = 50

// maxSteps bounds the evaluator's steps over all the releases that a reader holds, and so
// their memory. The costliest real look-ups take a tenth of it.
const maxSteps = 5_000_000

var (
	errPartialClone = errors.New("the clone lacks the files of this release; clone it again without --filter")
	errTooCostly    = errors.New("the provider's schemas take too many steps to work out")
	errTooManyFiles = errors.New("the release has too many files")
)

// Reader reads releases through one git process. After a failure it finds only empty
// files and caches nothing, so callers check once, in Close. It is not safe for concurrent use.
type Reader struct {
	ctx      context.Context
	cache    *Cache
	objects  *git.Blobs
	releases map[string]*Release
	missing  int
	steps    int
	err      error
}

// NewReader returns a reader, which the caller closes.
func NewReader(ctx context.Context, repo git.Repo, cache *Cache) *Reader {
	return &Reader{ctx: ctx, cache: cache, objects: repo.Blobs(ctx), releases: map[string]*Release{}}
}

// Close ends the git process, and returns the first failure.
func (r *Reader) Close() error {
	r.objects.Close()
	return r.err
}

// Err returns the first failure so far.
func (r *Reader) Err() error {
	r.fail(r.ctx.Err())
	return r.err
}

// fail keeps the first failure. It ignores nil.
func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *Reader) spend(steps int) {
	if r.steps += steps; r.steps > maxSteps {
		r.fail(errTooCostly)
	}
}

// Missing counts the files that were wanted, and are too large or not in the clone.
func (r *Reader) Missing() int { return r.missing }

// Blob returns a file's content, which is valid until the next read. The empty name
// stands for a file that does not exist, and has no content.
func (r *Reader) Blob(name string) (content []byte, ok bool) {
	if name == "" || r.err != nil {
		return nil, name == ""
	}
	content, err := r.objects.Read(name)
	return content, r.succeeded(err)
}

func (r *Reader) succeeded(err error) bool {
	if errors.Is(err, git.ErrUnavailable) {
		// Each miss in a partial clone costs a new git process, and the answer would be worthless.
		if r.missing++; r.missing > maxMissing {
			r.err = errPartialClone
		}
	} else if err != nil {
		r.err = err
	}
	return err == nil
}

// Unreadable stands for a Go file that is too large or not in the clone.
var Unreadable = &source.File{}

// GoFile returns the declarations in a blob, or Unreadable.
func (r *Reader) GoFile(blob string) *source.File {
	return cached(r, r.cache.files, blob, func() (*source.File, int) {
		content, ok := r.Blob(blob)
		if !ok {
			return Unreadable, 100
		}
		return source.Split(content, r.cache.intern), len(content) + 2000
	})
}

// Names lists what a Go file declares, and keeps much less than GoFile does.
func (r *Reader) Names(blob string) []string {
	return cached(r, r.cache.names, blob, func() ([]string, int) {
		content, _ := r.Blob(blob)
		names := source.Names(content)
		return names, 150 + 60*len(names)
	})
}

// tree lists a tree, or the top directory of a commit.
func (r *Reader) tree(name string) []git.Entry {
	return cached(r, r.cache.trees, name, func() ([]git.Entry, int) {
		if r.err != nil {
			return nil, 0
		}
		entries, err := r.objects.Tree(name)
		r.succeeded(err)
		return entries, 150 + 120*len(entries)
	})
}

// cached returns what is known of a git object, and computes it only if need be.
func cached[V any](r *Reader, m *memo.Cache[string, V], object string, compute func() (value V, cost int)) V {
	if value, ok := m.Get(object); ok {
		return value
	}
	value, cost := compute()
	if r.err == nil {
		m.Put(object, value, cost)
	}
	return value
}
