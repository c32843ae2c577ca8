package ghtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// place is an item's position in a list that is sorted by time.
type place struct{ second, id int64 }

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(p.second, other.second), cmp.Compare(p.id, other.id))
}

// order is the request's way of sorting: a place's parts are negative in a descending list.
func (c *call) order(defaultDirection string) func(created, updated time.Time, id int64) place {
	sign, byUpdate := int64(1), c.query("sort") == "updated"
	if cmp.Or(c.query("direction"), defaultDirection) == "desc" {
		sign = -1
	}
	return func(at, updated time.Time, id int64) place {
		if byUpdate {
			at = updated
		}
		return place{sign * at.Unix(), sign * id}
	}
}

func (c *call) since() time.Time {
	since, _ := time.Parse(time.RFC3339, c.query("since"))
	return since
}

// listIssues pages by cursor only, as GitHub does for large repositories.
func listIssues(c *call) {
	if c.query("after") == "" && !c.shallow() {
		return
	}
	order, since, state, creator := c.order("desc"), c.since(), cmp.Or(c.query("state"), "open"), c.query("creator")
	placeOf := func(i *issue) place { return order(i.CreatedAt, i.UpdatedAt, i.ID) }
	var after place
	_, err := fmt.Sscanf(c.query("after"), "%d_%d", &after.second, &after.id)
	var issues []*issue
	for _, i := range c.repo.issues {
		if i.present() && !i.UpdatedAt.Before(since) && (state == "all" || state == i.state()) &&
			(creator == "" || creator == i.Author) && (err != nil || placeOf(i).compare(after) > 0) {
			issues = append(issues, i)
		}
	}
	slices.SortFunc(issues, func(a, b *issue) int { return placeOf(a).compare(placeOf(b)) })
	if size := c.pageSize(); len(issues) > size {
		issues = issues[:size]
		last := placeOf(issues[size-1])
		// GitHub counts the pages beside the cursor, and then ignores the count.
		c.URL.RawQuery = withParameter(c.URL.RawQuery, "page", strconv.Itoa(c.pageNumber()+1))
		c.linkNext("after", fmt.Sprintf("%d_%d", last.second, last.id))
	}
	c.reply(http.StatusOK, objects(issues, (*issue).object))
}

func listRepoComments(c *call) {
	if !c.shallow() {
		return
	}
	order, since := c.order("asc"), c.since()
	var comments []*comment
	for _, i := range c.repo.issues {
		for _, each := range i.comments {
			if i.present() && !each.UpdatedAt.Before(since) {
				comments = append(comments, each)
			}
		}
	}
	slices.SortFunc(comments, func(a, b *comment) int {
		return order(a.CreatedAt, a.UpdatedAt, a.ID).compare(order(b.CreatedAt, b.UpdatedAt, b.ID))
	})
	replyPage(c, comments, (*comment).object)
}
