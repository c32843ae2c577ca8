package gh

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/google/go-github/v60/github"
)

// Without a header that says how long, GitHub asks for a minute, growing exponentially.
const (
	firstBackoff = time.Minute
	maxBackoff   = time.Hour
)

// Quota is the state of the primary rate limit. A zero Limit means that none is
// known: GitHub Enterprise Server has none by default.
type Quota struct {
	Limit, Remaining int
	Reset            time.Time
}

// BackgroundWait says how long work that can wait should, so that a quarter of the
// quota stays for triage. It is zero while there is more.
func (c *Client) BackgroundWait() time.Duration {
	c.limits.mu.Lock()
	defer c.limits.mu.Unlock()
	if quota := c.limits.quota; quota.Remaining < quota.Limit/4 {
		return max(time.Until(quota.Reset), 0)
	}
	return 0
}

// limits remembers one client's rate limits, since GitHub may ban an App that
// keeps asking while it is limited.
type limits struct {
	report func(Quota)

	mu      sync.Mutex
	quota   Quota
	until   time.Time
	backoff time.Duration
}

func (l *limits) check(req request) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	wait := time.Until(l.until)
	if wait <= 0 {
		return nil
	}
	return &Error{
		op:      req.String(),
		message: "rate limited until " + l.until.UTC().Format(time.RFC3339),
		failure: Failure{Retry: true, RateLimited: true, After: wait},
	}
}

func (l *limits) observe(response *http.Response) {
	quota, known := quotaOf(response.Header)
	known = known && response.Header.Get("X-RateLimit-Resource") != "graphql" // GraphQL has a quota of its own.
	l.mu.Lock()
	if known {
		l.quota = quota
	}
	if response.StatusCode < http.StatusBadRequest && time.Now().After(l.until) {
		l.backoff = 0
	}
	l.mu.Unlock()
	if known && l.report != nil {
		l.report(quota)
	}
}

// hit records a refusal and returns how long to wait.
func (l *limits) hit(header http.Header) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	var wait time.Duration
	quota, known := quotaOf(header)
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if known && quota.Remaining == 0 {
		wait = time.Until(quota.Reset)
	} else if wait = time.Until(l.until); wait <= 0 { // Requests refused together count once.
		l.backoff = min(max(2*l.backoff, firstBackoff), maxBackoff)
		wait = l.backoff
	}
	wait = min(max(wait, time.Second), maxBackoff)
	if until := time.Now().Add(wait); until.After(l.until) {
		l.until = until
	}
	return wait
}

func quotaOf(header http.Header) (Quota, bool) {
	limit, limitErr := strconv.Atoi(header.Get("X-RateLimit-Limit"))
	remaining, remainingErr := strconv.Atoi(header.Get("X-RateLimit-Remaining"))
	reset, resetErr := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	return Quota{Limit: limit, Remaining: remaining, Reset: time.Unix(reset, 0)},
		limitErr == nil && remainingErr == nil && resetErr == nil
}

// isRateLimit tells a limit from a refusal: both can be a 403.
func isRateLimit(response *http.Response, message string) bool {
	if response.StatusCode != http.StatusForbidden {
		return response.StatusCode == http.StatusTooManyRequests
	}
	return response.Header.Get("Retry-After") != "" ||
		response.Header.Get("X-RateLimit-Remaining") == "0" ||
		strings.Contains(strings.ToLower(message), "rate limit")
}

// isCutOff finds a 403 or 422 of GitHub's whose body did not arrive. Only the body
// tells a secondary rate limit from a final refusal, so the caller must assume a limit.
func isCutOff(response *http.Response, err error) bool {
	ambiguous := response.StatusCode == http.StatusForbidden || response.StatusCode == http.StatusUnprocessableEntity
	return ambiguous && messageOf(err) == "" && isFromAPI(response, err)
}

// isTooQuick finds the limit on creating content, which comes as a failed validation.
func isTooQuick(err error) bool {
	refusal, ok := errors.AsType[*github.ErrorResponse](err)
	return ok && slices.ContainsFunc(refusal.Errors, func(e github.Error) bool {
		return strings.Contains(e.Message, "was submitted too quickly")
	})
}
