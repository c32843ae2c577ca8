package history

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/memo"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/source"
)

// codeCache keeps what was read from blobs. Its limits are in bytes, roughly.
type codeCache struct {
	provider      *provider.Cache
	summaries     *memo.Cache[string, source.Summary]
	registrations *memo.Cache[string, []source.Registration]
}

func newCodeCache(o Options) *codeCache {
	return &codeCache{
		provider:      provider.NewCache(o.limit(128 << 20)),
		summaries:     memo.New[string, source.Summary](o.limit(16 << 20)),
		registrations: memo.New[string, []source.Registration](o.limit(8 << 20)),
	}
}

// answers keeps results that depend on an index. Its limits count entries.
type answers struct {
	origins  *memo.Cache[revision, string]
	scopes   *memo.Cache[scopeKey, *scope]
	stories  *memo.Cache[storyKey, []event]
	effects  *memo.Cache[effectKey, *effect]
	schemas  *memo.Cache[effectKey, schema.Schema]
	wordings *memo.Cache[string, wording]
}

func newAnswers(o Options) answers {
	return answers{
		origins:  memo.New[revision, string](o.limit(20000)),
		scopes:   memo.New[scopeKey, *scope](o.limit(100)),
		stories:  memo.New[storyKey, []event](o.limit(500)),
		effects:  memo.New[effectKey, *effect](o.limit(2000)),
		schemas:  memo.New[effectKey, schema.Schema](o.limit(10000)), // counts attributes
		wordings: memo.New[string, wording](o.limit(5000)),
	}
}

// Query is the work on one question, as of one moment. After a failure it reads only
// empty files and remembers nothing, so its callers check once, when they close it.
// It is not safe for concurrent use.
type Query struct {
	view
	ctx           context.Context
	reader        *provider.Reader
	code          *codeCache
	lackedBlob    *atomic.Bool
	resourceFiles []string
}

// Query starts a question that sees nothing later than a moment. The caller closes it.
func (r *Repository) Query(ctx context.Context, at time.Time) *Query {
	code := r.code.Load()
	return &Query{
		view: r.index.Load().asOf(at), ctx: ctx, reader: provider.NewReader(ctx, r.git, code.provider), code: code,
		lackedBlob: &r.lackedBlob, resourceFiles: r.resourceFiles,
	}
}

// Close ends the question, and returns the first failure of git.
func (q *Query) Close() error {
	if q.reader.Missing() > 0 {
		q.lackedBlob.Store(true)
	}
	return q.reader.Close()
}

// Released returns the releases tagged by the query's moment, lowest version first.
func (q *Query) Released() []*record.Release { return q.released }

// FindRelease finds a version however it is written ("v2.4", "2.4.0"), or returns nil.
func (q *Query) FindRelease(version string) *record.Release { return q.release(version) }

// Tip is the position of the last commit on the default branch by the query's moment, or -1.
func (q *Query) Tip() int { return q.tip }

// ProviderAt reads the provider at a commit: a release's, or one of Commits.
func (q *Query) ProviderAt(commit string) *provider.Release { return q.reader.At(commit) }

// remember returns the value for a key, and computes it only if need be.
func remember[K comparable, V any](q *Query, m *memo.Cache[K, V], key K, compute func() (value V, cost int)) V {
	if value, ok := m.Get(key); ok {
		return value
	}
	value, cost := compute()
	if q.reader.Err() == nil {
		m.Put(key, value, cost)
	}
	return value
}

// read returns a blob's content, which is valid until the next read.
func (q *Query) read(blob string) (content []byte, ok bool) { return q.reader.Blob(blob) }

// unreadable stands for a version of a file that the clone lacks. Nothing is
// concluded from comparing with it.
var unreadable = provider.Unreadable

func (q *Query) file(blob string) *source.File { return q.reader.GoFile(blob) }

func (q *Query) summary(blob string) source.Summary {
	return remember(q, q.code.summaries, blob, func() (source.Summary, int) {
		content, _ := q.read(blob)
		summary := source.Summarise(content)
		return summary, 200 + 60*len(summary.Names)
	})
}

func (q *Query) registrations(blob string) []source.Registration {
	return remember(q, q.code.registrations, blob, func() ([]source.Registration, int) {
		content, _ := q.read(blob)
		entries := source.Registrations(content)
		return entries, 200 + 200*len(entries)
	})
}
