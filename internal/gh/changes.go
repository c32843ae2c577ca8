package gh

import (
	"cmp"
	"context"
	"net/url"
	"time"
)

// ChangedIssues reads a page of the issues and pull requests that changed at or
// after a time, least recently changed first. A zero time means all. With next,
// from the page before, it continues that list.
func (c *Client) ChangedIssues(ctx context.Context, repo Repo, since time.Time, next string) (Page[Issue], error) {
	return page(ctx, c, repo, cmp.Or(next, repo.path("/issues?state=all&%s", changedSince(since))), issueOf)
}

// ChangedComments is ChangedIssues for the comments of a whole repository.
func (c *Client) ChangedComments(ctx context.Context, repo Repo, since time.Time, next string) (Page[Comment], error) {
	return page(ctx, c, repo, cmp.Or(next, repo.path("/issues/comments?%s", changedSince(since))), commentOf)
}

// LatestNumber returns the number of the newest issue or pull request, or 0.
func (c *Client) LatestNumber(ctx context.Context, repo Repo) (int, error) {
	newest, err := page(ctx, c, repo, repo.path("/issues?state=all&per_page=1"), issueOf)
	if len(newest.Items) == 0 {
		return 0, err
	}
	return newest.Items[0].Number, nil
}

func changedSince(since time.Time) string {
	query := url.Values{"sort": {"updated"}, "direction": {"asc"}, "per_page": {"100"}}
	if !since.IsZero() {
		query.Set("since", since.UTC().Format(time.RFC3339))
	}
	return query.Encode()
}

// NextIsCursor reports whether Next keeps its place while the list changes. A
// page number does not: an item that moves to the end makes it skip another.
func (p Page[T]) NextIsCursor() bool {
	next, err := url.Parse(p.Next)
	return err == nil && next.Query().Has("after")
}
