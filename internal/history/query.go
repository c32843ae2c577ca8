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

// answers caches results that depend on an index. Its limits count entries.
type answers struct {
	origins       *memo.Cache[revision, string]
	scopes        *memo.Cache[scopeKey, *Scope]
	stories       *memo.Cache[storyKey, []event]
	changes       *memo.Cache[changeKey, *Change]
	types         *memo.Cache[changeKey, *provider.Type]
	schemaChanges *memo.Cache[changeKey, []schema.Change]
}

func newAnswers(o Options) answers {
	return answers{
		origins:       memo.New[revision, string](o.limit(20000)),
		scopes:        memo.New[scopeKey, *Scope](o.limit(100)),
		stories:       memo.New[storyKey, []event](o.limit(500)),
		changes:       memo.New[changeKey, *Change](o.limit(2000)),
		types:         memo.New[changeKey, *provider.Type](o.limit(20000)), // counts attributes
		schemaChanges: memo.New[changeKey, []schema.Change](o.limit(10000)),
	}
}

// Query reads the history as of one moment. After a git error it reads only empty files and
// caches nothing, so callers need to check only the error of Close. It is not safe for
// concurrent use.
type Query struct {
	view
	reader        *provider.Reader
	lackedBlob    *atomic.Bool
	resourceFiles []string
}

// Query starts a query that sees nothing later than a moment. The caller closes it.
func (r *Repository) Query(ctx context.Context, at time.Time) *Query {
	return &Query{
		view: r.index.Load().asOf(at), reader: provider.NewReader(ctx, r.git, r.code.Load()),
		lackedBlob: &r.lackedBlob, resourceFiles: r.resourceFiles,
	}
}

// Close ends the query, and returns the first git error.
func (q *Query) Close() error {
	if q.reader.Missing() > 0 {
		q.lackedBlob.Store(true)
	}
	return q.reader.Close()
}

// Released returns the releases tagged by the query's moment, lowest version first.
func (q *Query) Released() []*record.Release { return q.released }

// Tip is the position of the last commit on the default branch by the query's moment, or -1.
func (q *Query) Tip() int { return q.tip }

// ProviderAt reads the provider at a commit: a release's, or one of Commits.
func (q *Query) ProviderAt(commit string) *provider.Release { return q.reader.At(commit) }

// remember returns the cached value for a key, and computes it on a miss.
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

// unreadable stands for a version of a file that the clone lacks. Nothing is
// concluded from comparing with it.
var unreadable = provider.Unreadable

func (q *Query) file(blob string) *source.File { return q.reader.GoFile(blob) }
