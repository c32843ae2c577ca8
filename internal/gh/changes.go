package gh

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// ChangedIssues reads a page of the issues and pull requests that changed at or
// after a time, least recently changed first. A zero time means all. With next,
// from the page before, it continues that list.
func (c *Client) ChangedIssues(ctx context.Context, repo Repo, since time.Time, next string) (Page[Issue], error) {
	return heavyPage(ctx, c, repo, cmp.Or(next, repo.path("/issues?state=all&%s", changedSince(since))), issueOf)
}

// ChangedComments is ChangedIssues for the comments of a whole repository.
func (c *Client) ChangedComments(ctx context.Context, repo Repo, since time.Time, next string) (Page[Comment], error) {
	return heavyPage(ctx, c, repo, cmp.Or(next, repo.path("/issues/comments?%s", changedSince(since))), commentOf)
}

// LatestNumber returns the number of the newest issue or pull request, or 0.
func (c *Client) LatestNumber(ctx context.Context, repo Repo) (int, error) {
	newest, err := page(ctx, c, repo, repo.path("/issues?state=all&per_page=1"), issueOf)
	if len(newest.Items) == 0 {
		return 0, err
	}
	return newest.Items[0].Number, nil
}

// heavyPage asks at once for less if GitHub gives up on a page, which it does after
// ten seconds. On a large repository the same page can fail every time, and no
// retry would get an import past it.
func heavyPage[Wire, T any](ctx context.Context, c *Client, repo Repo, path string, convert func(*Wire) T) (Page[T], error) {
	const full, small = "per_page=100", "per_page=20"
	p, err := page(ctx, c, repo, path, convert)
	e, _ := errors.AsType[*Error](err)
	timedOut := e != nil && (e.status == http.StatusBadGateway || e.status == http.StatusGatewayTimeout)
	// A numbered page cannot be asked for in a smaller size: it would hold other items.
	if numbered := hasParameter(path, "page") && !hasParameter(path, "after"); !timedOut || numbered {
		return p, err
	}
	p, err = page(ctx, c, repo, strings.Replace(path, full, small, 1), convert)
	if p.NextIsCursor() {
		p.Next = strings.Replace(p.Next, small, full, 1)
	}
	return p, err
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
func (p Page[T]) NextIsCursor() bool { return hasParameter(p.Next, "after") }

func hasParameter(link, name string) bool {
	u, err := url.Parse(link)
	return err == nil && u.Query().Has(name)
}
