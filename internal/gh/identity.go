package gh

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
)

// Identity is the App's registration.
type Identity struct {
	ID      int64   `json:"id"`
	Slug    string  `json:"slug"`
	HTMLURL string  `json:"html_url"`
	Owner   Account `json:"owner"`
	// Permissions maps a name such as "issues" to "read" or "write".
	Permissions map[string]string `json:"permissions"`
	Events      []string          `json:"events"`
}

// Account is a user or an organisation.
type Account struct {
	Login string `json:"login"`
	// Type is "User" or "Organization".
	Type string `json:"type"`
}

// Login is the name under which the App writes.
func (i Identity) Login() string { return i.Slug + "[bot]" }

// Is reports whether a user is the App.
func (i Identity) Is(user User) bool { return user.Bot && strings.EqualFold(user.Login, i.Login()) }

// IsKnownAs reports whether a user is the App, without a request. It is false until
// Identity has had an answer.
func (a *App) IsKnownAs(user User) bool {
	known := a.identity.Load()
	return known != nil && known.Is(user)
}

// Identity asks GitHub once, and remembers the answer.
func (a *App) Identity(ctx context.Context) (Identity, error) {
	if a.identity.Load() == nil {
		if err := a.Verify(ctx); err != nil {
			return Identity{}, err
		}
	}
	return *a.identity.Load(), nil
}

// Verify asks GitHub for the App's Identity anew. It fails with ErrUnauthorized if
// GitHub refuses the key or knows no such App, and with ErrNotAPI if something else answers.
func (a *App) Verify(ctx context.Context) error {
	var identity Identity
	err := a.client.get(ctx, Repo{}, "app", &identity)
	if e, ok := errors.AsType[*Error](err); ok && errors.Is(e, ErrNotFound) {
		e.message += ": check TFTRIAGE_APP_ID and TFTRIAGE_GITHUB_API_URL"
		e.cause, e.failure.Retry = ErrUnauthorized, true
	}
	if err != nil {
		return err
	}
	if identity.Slug == "" {
		return unanswered(request{method: http.MethodGet, path: "app"}, ErrNotAPI)
	}
	a.identity.Store(&identity)
	return nil
}

// confirmApp returns notInstalled if GitHub knows the App, and otherwise the reason
// that it does not: a wrong App ID, or a wrong path in the API URL, gets a 404 too.
func (a *App) confirmApp(ctx context.Context, notInstalled error) error {
	_, err := a.Identity(ctx)
	return cmp.Or(err, notInstalled)
}
