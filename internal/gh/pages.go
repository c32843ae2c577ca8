package gh

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"regexp"
)

// maxPages stops a list whose next-page links never end.
const maxPages = 300

// Page is part of a list.
type Page[T any] struct {
	Items []T
	// Next is GitHub's link to the following page, or empty on the last one. It
	// is followed as given: large lists refuse page numbers, and go-github can
	// neither send their cursors nor see that they have a next page.
	Next string
}

var nextLink = regexp.MustCompile(`<([^>]*)>\s*;\s*rel="next"`)

func nextOf(header http.Header) string {
	if match := nextLink.FindStringSubmatch(header.Get("Link")); match != nil {
		return match[1]
	}
	return ""
}

// page reads one page of GitHub's Wire values as our own.
func page[Wire, T any](ctx context.Context, c *Client, repo Repo, path string, convert func(*Wire) T) (Page[T], error) {
	var wire []Wire
	header, err := c.do(ctx, request{method: http.MethodGet, path: path, repo: repo}, &wire)
	if err != nil {
		return Page[T]{}, err
	}
	items := make([]T, len(wire))
	for i := range wire {
		items[i] = convert(&wire[i])
	}
	return Page[T]{Items: items, Next: nextOf(header)}, nil
}

// same converts a type that reads GitHub's JSON as it is.
func same[T any](wire *T) T { return *wire }

// all reads a whole list.
func all[Wire, T any](ctx context.Context, c *Client, repo Repo, path string, convert func(*Wire) T) ([]T, error) {
	return first(ctx, c, repo, path, math.MaxInt, convert)
}

// first reads a list up to a limit.
func first[Wire, T any](ctx context.Context, c *Client, repo Repo, path string, limit int, convert func(*Wire) T) ([]T, error) {
	return collect(path, limit, func(path string) (Page[T], error) { return page(ctx, c, repo, path, convert) })
}

func collect[T any](start string, limit int, read func(path string) (Page[T], error)) ([]T, error) {
	var items []T
	path := start
	for range maxPages {
		p, err := read(path)
		if err != nil {
			return nil, err
		}
		items = append(items, p.Items...)
		if path = p.Next; path == "" || len(items) >= limit {
			return items[:min(len(items), limit)], nil
		}
	}
	return nil, &Error{op: "GET " + start, message: fmt.Sprintf("more than %d pages", maxPages)}
}
