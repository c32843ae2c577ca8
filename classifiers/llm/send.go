package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sashabaranov/go-openai"
)

const (
	maxAttempts  = 3
	firstBackoff = 500 * time.Millisecond
	maxResponse  = 1 << 20

	// After failuresToPause questions in a row go unanswered, none is sent for
	// pauseTime, so that a dead endpoint does not slow every comment.
	failuresToPause = 3
	pauseTime       = time.Minute
	longestWait     = time.Hour
)

// send makes a request, with retries, within the timeout.
func (c *Client) send(ctx context.Context, request openai.ChatCompletionRequest) (response openai.ChatCompletionResponse, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	if err := c.pause.wait(ctx); err != nil {
		return response, err
	}
	defer func() { c.pause.record(err == nil) }()
	for attempt := 1; ; attempt++ {
		if response, err = c.api.CreateChatCompletion(ctx, request); err == nil {
			return response, nil
		}
		var retry bool
		if retry, err = c.classify(err); !retry {
			return response, err
		}
		c.pause.extend(retryAfter(response.Header(), firstBackoff<<(attempt-1)))
		if attempt == maxAttempts || c.pause.wait(ctx) != nil {
			return response, err
		}
	}
}

// classify says whether to try again, and rewords the error: an endpoint's own
// message can quote the API key or the prompt.
func (c *Client) classify(err error) (retry bool, safe error) {
	status, details := 0, ""
	if refusal, ok := errors.AsType[*openai.RequestError](err); ok {
		status = refusal.HTTPStatusCode
	} else if refusal, ok := errors.AsType[*openai.APIError](err); ok {
		if status = refusal.HTTPStatusCode; refusal.Code == "insufficient_quota" || refusal.Type == "insufficient_quota" {
			return false, errors.New("the account's quota is used up")
		}
		code, _ := refusal.Code.(string)
		details = c.detail("code", code)
		if refusal.Param != nil {
			details += c.detail("param", *refusal.Param)
		}
	}
	network, isNetwork := errors.AsType[*url.Error](err)
	switch {
	case status != 0:
		retry = status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
		return retry, fmt.Errorf("the endpoint answered %d %s%s", status, http.StatusText(status), details)
	case errors.Is(err, context.DeadlineExceeded):
		return false, fmt.Errorf("no answer in time: %w", context.DeadlineExceeded)
	case isNetwork:
		return true, fmt.Errorf("the endpoint cannot be reached: %w", network.Err)
	case errors.Is(err, openai.ErrChatCompletionInvalidModel):
		return false, err
	}
	return false, errors.New("the response is not a chat completion")
}

var identifier = regexp.MustCompile(`^[\w.\[\]-]{1,64}$`)

// detail shows a field of a refusal, if it is a plain identifier and not the API key.
func (c *Client) detail(field, value string) string {
	if !identifier.MatchString(value) || c.config.APIKey != "" && strings.Contains(value, c.config.APIKey) {
		return ""
	}
	return ", " + field + " " + value
}

// retryAfter reads the header, in seconds or as a date.
func retryAfter(header http.Header, otherwise time.Duration) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, longestWait)
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(time.Until(date), longestWait)
	}
	return otherwise
}

// pause holds back all of a Client's requests, since Retry-After speaks to them all.
type pause struct {
	mu       sync.Mutex
	until    time.Time
	failures int
}

func (p *pause) extend(wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(wait); until.After(p.until) {
		p.until = until
	}
}

func (p *pause) record(answered bool) {
	p.mu.Lock()
	if p.failures++; answered {
		p.failures = 0
	}
	failing := p.failures >= failuresToPause
	p.mu.Unlock()
	if failing {
		p.extend(pauseTime)
	}
}

// wait sits out the pause, or fails at once if that would outlast the deadline.
func (p *pause) wait(ctx context.Context) error {
	p.mu.Lock()
	until, failing := p.until, p.failures >= failuresToPause
	p.mu.Unlock()
	if deadline, _ := ctx.Deadline(); until.After(deadline) || failing && time.Now().Before(until) {
		return errors.New("not sent, since the endpoint is failing or asked for a pause")
	}
	select {
	case <-time.After(time.Until(until)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// boundedHTTP limits a response's size, which go-openai does not.
type boundedHTTP struct{ client *http.Client }

func (b boundedHTTP) Do(request *http.Request) (*http.Response, error) {
	response, err := b.client.Do(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxResponse)
	}
	return response, err
}
