package ghtest

import (
	"net/http"
	"strconv"
	"time"
)

const defaultQuota = 5000

// quota is the primary rate limit. Until SetQuota, it never runs low.
type quota struct {
	limit   int
	window  time.Duration
	callers map[string]allowance
}

type allowance struct {
	remaining int
	reset     time.Time
}

// SetQuota allows each installation or token so many requests in each window.
func (s *Server) SetQuota(limit int, window time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.quota = quota{limit: limit, window: window, callers: map[string]allowance{}}
}

func (q *quota) spend(c *call, caller string) bool {
	if q.limit == 0 {
		c.reportQuota(defaultQuota, defaultQuota-1, time.Now().Add(time.Hour))
		return true
	}
	left := q.callers[caller]
	if !time.Now().Before(left.reset) {
		left = allowance{remaining: q.limit, reset: time.Now().Add(q.window)}
	}
	allowed := left.remaining > 0
	left.remaining = max(left.remaining-1, 0)
	q.callers[caller] = left
	c.reportQuota(q.limit, left.remaining, left.reset)
	return allowed || c.fail(http.StatusForbidden, "API rate limit exceeded")
}

func (c *call) reportQuota(limit, remaining int, reset time.Time) {
	header := c.recorder.Header()
	header.Set("X-RateLimit-Limit", strconv.Itoa(limit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(remaining))
	header.Set("X-RateLimit-Reset", strconv.FormatInt(reset.Unix()+1, 10))
}
