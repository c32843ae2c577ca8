package ghtest

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
)

// maxPage is the last page that a list gives by number. GitHub refuses later
// ones, and for some repositories as early as this.
const maxPage = 10

func (c *call) query(name string) string { return c.URL.Query().Get(name) }

func (c *call) pageSize() int {
	if size, _ := strconv.Atoi(c.query("per_page")); size > 0 {
		return min(size, 100)
	}
	return 30
}

func (c *call) pageNumber() int {
	page, _ := strconv.Atoi(c.query("page"))
	return max(page, 1)
}

// linkNext points to the same list with one parameter changed.
func (c *call) linkNext(name, value string) {
	c.recorder.Header().Set("Link", fmt.Sprintf(`<%s?%s>; rel="next"`, c.canonicalURL(), withParameter(c.URL.RawQuery, name, value)))
}

func withParameter(rawQuery, name, value string) string {
	query, _ := url.ParseQuery(rawQuery)
	query.Set(name, value)
	return query.Encode()
}

// numberedPage returns the part of a list that the request's page number asks for.
func numberedPage[T any](c *call, items []T) []T {
	page := c.pageNumber()
	end := page * c.pageSize()
	if end < len(items) {
		c.linkNext("page", strconv.Itoa(page+1))
	}
	return items[min(end-c.pageSize(), len(items)):min(end, len(items))]
}

// shallow refuses a page number that is too high for a repository-wide list.
func (c *call) shallow() bool {
	return c.pageNumber() <= maxPage ||
		c.fail(http.StatusUnprocessableEntity, "Pagination with the page parameter is not supported for large datasets")
}

func replyPage[T any](c *call, items []T, render func(T) object) {
	c.reply(http.StatusOK, objects(numberedPage(c, items), render))
}

func objects[T any](items []T, render func(T) object) []object {
	result := make([]object, len(items))
	for i, item := range items {
		result[i] = render(item)
	}
	return result
}
