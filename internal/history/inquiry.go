package history

import (
	"context"
	"errors"
	"hash/maphash"
	"sync/atomic"
	"time"

	"github.com/tftriage/tftriage/internal/history/git"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/history/source"
)

// codeCache keeps what was read from blobs. Its limits are in bytes, roughly.
type codeCache struct {
	seed          maphash.Seed
	decls         *memo[uint64, *source.Decl]
	files         *memo[string, *source.File]
	summaries     *memo[string, source.Summary]
	registrations *memo[string, []source.Registration]
}

func newCodeCache(o Options) *codeCache {
	return &codeCache{
		seed:          maphash.MakeSeed(),
		decls:         newMemo[uint64, *source.Decl](o.limit(32 << 20)),
		files:         newMemo[string, *source.File](o.limit(128 << 20)), // versions share most of their text
		summaries:     newMemo[string, source.Summary](o.limit(16 << 20)),
		registrations: newMemo[string, []source.Registration](o.limit(8 << 20)),
	}
}

func (c *codeCache) intern(text []byte) *source.Decl {
	key := maphash.Bytes(c.seed, text)
	if d, ok := c.decls.get(key); ok && d.Text == string(text) {
		return d
	}
	d := source.NewDecl(text)
	c.decls.put(key, d, len(text)+400)
	return d
}

// answers keeps results that depend on an index. Its limits count entries.
type answers struct {
	origins  *memo[revision, string]
	scopes   *memo[scopeKey, *scope]
	stories  *memo[storyKey, []event]
	effects  *memo[effectKey, *effect]
	schemas  *memo[effectKey, schema.Schema]
	wordings *memo[string, wording]
}

func newAnswers(o Options) answers {
	return answers{
		origins:  newMemo[revision, string](o.limit(20000)),
		scopes:   newMemo[scopeKey, *scope](o.limit(100)),
		stories:  newMemo[storyKey, []event](o.limit(500)),
		effects:  newMemo[effectKey, *effect](o.limit(2000)),
		schemas:  newMemo[effectKey, schema.Schema](o.limit(10000)), // counts attributes
		wordings: newMemo[string, wording](o.limit(5000)),
	}
}

// inquiry is the work on one question. After a failure it reads only empty
// files and remembers nothing, so its callers check once, when they close it.
type inquiry struct {
	view
	ctx           context.Context
	repo          git.Repo
	code          *codeCache
	blobs         *git.Blobs
	lackedBlob    *atomic.Bool
	resourceFiles []string
	err           error
}

func (r *Repository) inquire(ctx context.Context, at time.Time) *inquiry {
	return &inquiry{
		view: r.index.Load().asOf(at), ctx: ctx, repo: r.git, code: r.code.Load(), lackedBlob: &r.lackedBlob,
		blobs: r.git.Blobs(ctx), resourceFiles: r.resourceFiles,
	}
}

func (q *inquiry) close() error {
	q.blobs.Close()
	return q.err
}

// remember returns the value for a key, and computes it only if need be.
func remember[K comparable, V any](q *inquiry, m *memo[K, V], key K, compute func() (value V, cost int)) V {
	if value, ok := m.get(key); ok {
		return value
	}
	value, cost := compute()
	if q.err == nil {
		m.put(key, value, cost)
	}
	return value
}

// read returns a blob's content, which is valid until the next read.
func (q *inquiry) read(blob string) (content []byte, ok bool) {
	if blob == "" || q.err != nil {
		return nil, blob == ""
	}
	content, err := q.blobs.Read(blob)
	if errors.Is(err, git.ErrUnavailable) {
		q.lackedBlob.Store(true)
	} else {
		q.err = err
	}
	return content, err == nil
}

// unreadable stands for a version of a file that the clone lacks. Nothing is
// concluded from comparing with it.
var unreadable = &source.File{}

func (q *inquiry) file(blob string) *source.File {
	return remember(q, q.code.files, blob, func() (*source.File, int) {
		content, ok := q.read(blob)
		if !ok {
			return unreadable, 100
		}
		return source.Split(content, q.code.intern), len(content) + 2000
	})
}

func (q *inquiry) summary(blob string) source.Summary {
	return remember(q, q.code.summaries, blob, func() (source.Summary, int) {
		content, _ := q.read(blob)
		summary := source.Summarise(content)
		return summary, 200 + 60*len(summary.Names)
	})
}

func (q *inquiry) registrations(blob string) []source.Registration {
	return remember(q, q.code.registrations, blob, func() ([]source.Registration, int) {
		content, _ := q.read(blob)
		entries := source.Registrations(content)
		return entries, 200 + 200*len(entries)
	})
}
