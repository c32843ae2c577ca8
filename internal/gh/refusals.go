package gh

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-github/v60/github"
)

var statusErrors = map[int]error{
	http.StatusMovedPermanently:    ErrMoved,
	http.StatusFound:               ErrMoved,
	http.StatusTemporaryRedirect:   ErrMoved,
	http.StatusPermanentRedirect:   ErrMoved,
	http.StatusUnauthorized:        ErrUnauthorized,
	http.StatusForbidden:           ErrForbidden,
	http.StatusNotFound:            ErrNotFound,
	http.StatusGone:                ErrGone,
	http.StatusUnprocessableEntity: ErrInvalid,
}

func (c *Client) failure(req request, response *github.Response, err error) error {
	if exchange, ok := errors.AsType[*ghinstallation.HTTPError](err); ok {
		return c.exchangeFailure(exchange)
	}
	if response == nil {
		return unanswered(req, err)
	}
	return c.refused(req, response.Response, err)
}

// exchangeFailure is a failure to get a token, so the request itself was never sent.
func (c *Client) exchangeFailure(exchange *ghinstallation.HTTPError) error {
	req := request{method: http.MethodPost, path: fmt.Sprintf("app/installations/%d/access_tokens", exchange.InstallationID)}
	if exchange.Response == nil {
		return unanswered(req, exchange.RootCause)
	}
	defer exchange.Response.Body.Close()
	e := c.refused(req, exchange.Response, github.CheckResponse(exchange.Response))
	switch {
	case errors.Is(e, ErrNotFound):
		e.cause = ErrUninstalled
	case errors.Is(e, ErrForbidden):
		// The token was refused, not the request: callers must not see ErrForbidden.
		e.cause, e.failure.Retry = ErrUnauthorized, true
	}
	return e
}

func unanswered(req request, cause error) *Error {
	network, ok := errors.AsType[*net.OpError](cause)
	neverSent := ok && network.Op == "dial"
	return &Error{op: req.String(), cause: cause, failure: Failure{Retry: true, Unclear: req.writes && !neverSent}}
}

func (c *Client) refused(req request, response *http.Response, err error) *Error {
	status, message := response.StatusCode, messageOf(err)
	e := &Error{status: status, op: req.String(), message: fmt.Sprintf("%d %s", status, http.StatusText(status))}
	if message != "" {
		e.message = fmt.Sprintf("%d %.200q", status, message)
	}
	switch {
	case isRateLimit(response, message), isTooQuick(err), isCutOff(response, err):
		e.failure = Failure{Retry: true, RateLimited: true, After: c.limits.hit(response.Header)}
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		e.failure = Failure{Retry: true, Unclear: req.writes}
	case !isFromAPI(response, err):
		e.message += ", not from GitHub's API: check TFTRIAGE_GITHUB_API_URL and any proxy"
		e.cause, e.failure.Retry = ErrNotAPI, c.ofApp
	case status == http.StatusForbidden && suspension.MatchString(message):
		e.cause = ErrUninstalled
	default:
		e.cause = statusErrors[status]
		// Keep the job while the operator corrects a wrong key, clock or IP allow list,
		// and while a new token has yet to reach all of GitHub's servers.
		e.failure.Retry = c.ofApp && (status == http.StatusUnauthorized || strings.Contains(message, "IP allow list")) ||
			c.tokens != nil && c.tokens.isNew() && strings.Contains(message, "not accessible by integration")
	}
	return e
}

// suspension matches GitHub's two messages: on asking for a token, and on using one.
var suspension = regexp.MustCompile(`installation .*suspended|suspended .*installation`)

// isFromAPI tells GitHub's own refusals and redirects from a proxy's, by the body's
// documentation_url or the media type header. One is enough: a proxy may drop the header.
func isFromAPI(response *http.Response, err error) bool {
	refusal, ok := errors.AsType[*github.ErrorResponse](err)
	return ok && refusal.DocumentationURL != "" || response.Header.Get("X-GitHub-Media-Type") != ""
}

func messageOf(err error) string {
	if e, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return e.Message
	}
	if e, ok := errors.AsType[*github.RateLimitError](err); ok {
		return e.Message
	}
	if e, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		return e.Message
	}
	return ""
}
