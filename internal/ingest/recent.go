package ingest

import (
	"context"
	"time"
)

// The most that Recent reads, at a hundred items a request.
const (
	recentIssues   = 400
	recentComments = 200
)

// Recent reads the latest changes since a time, or with a zero time the newest issues and
// comments. It is bounded, so it may leave a gap for a pass to fill, and has no Bookmark.
func (r *Reader) Recent(ctx context.Context, since time.Time) (Page, error) {
	p := Page{Batch: newBatch(time.Now())}
	if !since.IsZero() {
		since = since.Add(-overlap)
	}
	issues, err := r.Client.RecentIssues(ctx, r.Repo, since, recentIssues)
	if err != nil {
		return p, err
	}
	comments, err := r.Client.RecentComments(ctx, r.Repo, since, recentComments)
	r.addIssues(ctx, &p, issues)
	r.addComments(&p, comments)
	return p, err
}
