package gh

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-github/v60/github"
)

// What a call's error may be, by errors.Is.
var (
	// ErrNotFound also stands for what we may not see.
	ErrNotFound = errors.New("not found")
	// ErrGone is a deleted issue, or a repository with issues switched off.
	ErrGone = errors.New("gone")
	// ErrMoved is an issue that was transferred to another repository.
	ErrMoved = errors.New("moved")
	// ErrForbidden is a missing permission, a locked issue or an archived repository.
	ErrForbidden    = errors.New("forbidden")
	ErrUnauthorized = errors.New("bad credentials")
	ErrInvalid      = errors.New("invalid request")
	// ErrUninstalled is an installation that was removed or suspended.
	ErrUninstalled = errors.New("the App is uninstalled or suspended")
	ErrOtherHost   = errors.New("refusing a link to another host")
	ErrReadOnly    = errors.New("this client does not write")
)

// Failure says what to do about an error.
type Failure struct {
	// Retry is false when trying again cannot help.
	Retry bool
	// After is the least wait that GitHub asks for. Zero leaves it to the caller.
	After       time.Duration
	RateLimited bool
	// Unclear marks a write that may have taken effect: look before repeating it.
	Unclear bool
}

// Classify tells what to do about an error. One that is not GitHub's, such as the
// write gate's or a database's, is worth a retry.
func Classify(err error) Failure {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.failure
	}
	return Failure{Retry: err != nil && !errors.Is(err, ErrReadOnly)}
}

// Error is a failed call.
type Error struct {
	// Status is the HTTP status, or 0 when there was no answer.
	Status int

	op, message string
	cause       error
	failure     Failure
}

func (e *Error) Error() string {
	if e.message == "" {
		return fmt.Sprintf("GitHub: %s: %v", e.op, e.cause)
	}
	return fmt.Sprintf("GitHub: %s: %s", e.op, e.message)
}

func (e *Error) Unwrap() error { return e.cause }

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
	if errors.Is(e, ErrNotFound) || errors.Is(e, ErrForbidden) {
		e.cause = ErrUninstalled
	}
	return e
}

func unanswered(req request, cause error) *Error {
	network, ok := errors.AsType[*net.OpError](cause)
	neverSent := ok && network.Op == "dial"
	return &Error{op: req.String(), cause: cause, failure: Failure{Retry: true, Unclear: req.action != "" && !neverSent}}
}

func (c *Client) refused(req request, response *http.Response, err error) *Error {
	status, message := response.StatusCode, messageOf(err)
	e := &Error{Status: status, op: req.String(), message: fmt.Sprintf("%d %s", status, http.StatusText(status))}
	if message != "" {
		e.message = fmt.Sprintf("%d %.200q", status, message)
	}
	switch {
	case isRateLimit(response, message), isTooQuick(err):
		e.failure = Failure{Retry: true, RateLimited: true, After: c.limits.hit(response.Header)}
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		e.failure = Failure{Retry: true, Unclear: req.action != ""}
	default:
		e.cause = statusErrors[status]
		// A new token can take a moment to work, and a wrong key or clock is the
		// operator's to mend. Work should outlast both.
		e.failure.Retry = c.ofApp && status == http.StatusUnauthorized
	}
	return e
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

// absent forgives the removal of what is not there.
func absent(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
