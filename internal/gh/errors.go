package gh

import (
	"errors"
	"fmt"
	"time"
)

// The errors of a call. Test for them with errors.Is.
var (
	// ErrNotFound is also GitHub's answer for what the token may not see.
	ErrNotFound = errors.New("not found")
	// ErrGone is a deleted issue, or a repository with issues switched off.
	ErrGone = errors.New("gone")
	// ErrMoved is an issue that was transferred to another repository.
	ErrMoved = errors.New("moved")
	// ErrForbidden is a missing permission, a locked issue or an archived repository.
	ErrForbidden = errors.New("forbidden")
	// ErrUnauthorized is also an App that GitHub does not know.
	ErrUnauthorized = errors.New("bad credentials")
	// ErrNotAPI is an answer from something else than GitHub's API: a
	// proxy, or whatever a wrong API URL leads to. It says nothing of what was asked for.
	ErrNotAPI  = errors.New("not an answer of GitHub's API")
	ErrInvalid = errors.New("invalid request")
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
	// status is 0 when there was no answer.
	status      int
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

// IsGone reports that something was deleted or transferred, or never existed.
func IsGone(err error) bool {
	return errors.Is(err, ErrGone) || errors.Is(err, ErrMoved) || errors.Is(err, ErrNotFound)
}

// absent is for calls, such as a deletion, where a missing object counts as success.
func absent(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
