package analysis

import (
	"context"
	"iter"
	"time"

	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/triage"
)

// releases is a History that knows the repository's own releases.
type releases interface {
	LatestRelease(at time.Time) (string, bool)
}

// Digest sums up a week of a repository's issues, which come newest first and
// are all in the Memory. It never asks a model.
func Digest(ctx context.Context, o Options, issues iter.Seq2[triage.Issue, error], commentsUnknown map[int]bool, week digest.Week) (_ digest.Digest, err error) {
	source := digest.Source{Issues: issues, CommentsUnknown: commentsUnknown}
	o.Model = nil
	if o.History != nil {
		if source.Tracer, err = New(o); err != nil {
			return digest.Digest{}, err
		}
	}
	if history, ok := o.History.(releases); ok {
		source.Release, _ = history.LatestRelease(week.Start)
	}
	o.History = nil
	if source.Analyzer, err = New(o); err != nil {
		return digest.Digest{}, err
	}
	return digest.Compile(ctx, source, week)
}
