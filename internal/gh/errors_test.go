package gh_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestRateLimits(t *testing.T) {
	for name, test := range map[string]struct {
		failure ghtest.Failure
		want    time.Duration
	}{
		"primary 403":             {ghtest.Failure{Kind: ghtest.PrimaryLimit, Wait: 20 * time.Minute}, 20 * time.Minute},
		"primary 429":             {ghtest.Failure{Kind: ghtest.PrimaryLimit, Wait: 20 * time.Minute, Status: 429}, 20 * time.Minute},
		"secondary 403":           {ghtest.Failure{Kind: ghtest.SecondaryLimit, Wait: 5 * time.Minute}, 5 * time.Minute},
		"secondary 429":           {ghtest.Failure{Kind: ghtest.SecondaryLimit, Wait: 5 * time.Minute, Status: 429}, 5 * time.Minute},
		"secondary with no wait":  {ghtest.Failure{Kind: ghtest.SecondaryLimit}, time.Minute},
		"submitted too quickly":   {ghtest.Failure{Kind: ghtest.TooQuick}, time.Minute},
		"while getting the token": {ghtest.Failure{Kind: ghtest.SecondaryLimit, PathSuffix: "/access_tokens"}, time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			other := f.github.AddRepo("globex/other")
			if test.failure.PathSuffix == "" {
				test.failure.PathSuffix = "/comments"
			}
			f.github.Inject(test.failure)

			_, err := f.client.CreateComment(t.Context(), f.repo, 1, "text")
			got := gh.Classify(err)
			if !got.Retry || !got.RateLimited || got.Unclear || (got.After-test.want).Abs() > 20*time.Second {
				t.Errorf("%v: %+v, want a wait of %v", err, got, test.want)
			}

			sent := len(f.github.Requests())
			_, err = f.app.Installation(f.remote.InstallationID()).Issue(t.Context(), f.repo, 1)
			if !gh.Classify(err).RateLimited || len(f.github.Requests()) != sent {
				t.Errorf("asked again while limited: %v", err)
			}
			other.AddIssue(ghtest.Issue{})
			must(f.app.Installation(other.InstallationID()).Issue(t.Context(), gh.Repo{FullName: other.FullName()}, 1))(t)
		})
	}
}

func TestFailedWrites(t *testing.T) {
	for name, test := range map[string]struct {
		failure  ghtest.Failure
		unclear  bool
		comments int
	}{
		"server error":      {ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/comments"}, true, 0},
		"error after write": {ghtest.Failure{Kind: ghtest.ErrorAfterWrite, PathSuffix: "/comments"}, true, 1},
		"lost response":     {ghtest.Failure{Kind: ghtest.LostResponse, PathSuffix: "/comments"}, true, 1},
		"401 twice":         {ghtest.Failure{Kind: ghtest.ServerError, Status: 401, Times: 2, PathSuffix: "/comments"}, false, 0},
		"no token":          {ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/access_tokens"}, false, 0},
		"lost token":        {ghtest.Failure{Kind: ghtest.LostResponse, PathSuffix: "/access_tokens"}, false, 0},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.github.Inject(test.failure)
			_, err := f.client.CreateComment(t.Context(), f.repo, 1, "text")
			if got := gh.Classify(err); got != (gh.Failure{Retry: true, Unclear: test.unclear}) {
				t.Errorf("%v: %+v", err, got)
			}
			if got := len(f.remote.BotComments(1)); got != test.comments {
				t.Errorf("%d comments, want %d", got, test.comments)
			}
		})
	}
}

func TestTimeout(t *testing.T) {
	f := newFixture(t, func(c *gh.AppConfig) { c.Timeout = 200 * time.Millisecond })
	f.github.Inject(ghtest.Failure{Kind: ghtest.Hang, PathSuffix: "/comments", Times: -1})
	if _, err := f.client.CreateComment(t.Context(), f.repo, 1, "text"); gh.Classify(err) != (gh.Failure{Retry: true, Unclear: true}) {
		t.Errorf("write: %v: %+v", err, gh.Classify(err))
	}
	if _, err := f.client.Comments(t.Context(), f.repo, 1); gh.Classify(err) != (gh.Failure{Retry: true}) {
		t.Errorf("read: %v: %+v", err, gh.Classify(err))
	}
}

func TestWrongCredentials(t *testing.T) {
	for name, change := range map[string]func(*gh.AppConfig){
		"key":    func(c *gh.AppConfig) { c.PrivateKey = ghtest.WrongKey() },
		"App id": func(c *gh.AppConfig) { c.AppID++ },
		"path":   func(c *gh.AppConfig) { c.APIURL += "/v3" },
	} {
		f := newFixture(t, change)
		f.github.Observe(nil) // A wrong path breaks the contract.
		if _, err := f.client.Issue(t.Context(), f.repo, 1); !errors.Is(err, gh.ErrUnauthorized) || !gh.Classify(err).Retry {
			t.Errorf("wrong %s: %v", name, err)
		}
		if _, err := f.app.InstallationOf(t.Context(), f.repo); !errors.Is(err, gh.ErrUnauthorized) || !gh.Classify(err).Retry {
			t.Errorf("wrong %s, as the App: %v", name, err)
		}
	}
}

func TestVerifyAsksAnew(t *testing.T) {
	f := newFixture(t)
	must(f.app.Identity(t.Context()))(t)
	f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: http.StatusUnauthorized, PathSuffix: "/app"})
	if err := f.app.Verify(t.Context()); !errors.Is(err, gh.ErrUnauthorized) {
		t.Errorf("got %v", err)
	}
	check(t, f.app.Verify(t.Context()))
}

func TestAStrangersRefusalSaysNothingOfAnIssue(t *testing.T) {
	for _, status := range []int{301, 302, 401, 403, 404, 410, 422} {
		for _, body := range []string{"<h1>Sign in</h1>", `{"message": "Not Found"}`} {
			stranger := func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Location", "/login")
				w.WriteHeader(status)
				fmt.Fprint(w, body)
			}
			server := httptest.NewServer(http.HandlerFunc(stranger))
			defer server.Close()
			for name, f := range map[string]*fixture{
				"from the start": newFixture(t, func(c *gh.AppConfig) { c.APIURL = server.URL }),
				"after a token":  scripted(t, stranger),
			} {
				err := f.client.DeleteComment(t.Context(), f.repo, 1)
				if !errors.Is(err, gh.ErrNotAPI) || gh.Classify(err) != (gh.Failure{Retry: true}) {
					t.Errorf("%d %s %s: %v", status, body, name, err)
				}
			}
		}
	}
}

func TestAStrangersPageVerifiesNothing(t *testing.T) {
	for _, body := range []string{"<h1>Sign in</h1>", `{"status": "ok"}`} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }))
		defer server.Close()
		f := newFixture(t, func(c *gh.AppConfig) { c.APIURL = server.URL })
		if err := f.app.Verify(t.Context()); !errors.Is(err, gh.ErrNotAPI) {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestWorkOutlastsAnIPAllowList(t *testing.T) {
	f := scripted(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprint(w, `{"message": "The acme organization has an IP allow list enabled.", "documentation_url": "https://example.test"}`)
	})
	if _, err := f.client.Issue(t.Context(), f.repo, 1); !errors.Is(err, gh.ErrForbidden) || !gh.Classify(err).Retry {
		t.Errorf("got %v", err)
	}
}

func TestARefusedTokenIsNoSuspension(t *testing.T) {
	f := newFixture(t)
	f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: http.StatusForbidden, PathSuffix: "/access_tokens", Times: -1})
	if _, err := f.client.Issue(t.Context(), f.repo, 1); !errors.Is(err, gh.ErrUnauthorized) || !gh.Classify(err).Retry {
		t.Errorf("got %v", err)
	}
}

func TestARefusalWithACutOffBodyMayBeARateLimit(t *testing.T) {
	for _, status := range []int{http.StatusForbidden, http.StatusUnprocessableEntity} {
		for _, body := range []string{"", `{"message": "You have exceeded a sec`} {
			f := scripted(t, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("X-GitHub-Media-Type", "github.v3")
				w.Header().Set("Content-Length", "200")
				w.WriteHeader(status)
				fmt.Fprint(w, body)
			})
			_, err := f.client.CreateComment(t.Context(), f.repo, 1, "text")
			if want := (gh.Failure{Retry: true, RateLimited: true, After: time.Minute}); gh.Classify(err) != want {
				t.Errorf("%d %q: %v: %+v", status, body, err, gh.Classify(err))
			}
		}
	}
}

func TestOnlyANewTokensLackOfAccessIsRetried(t *testing.T) {
	for name, test := range map[string]struct {
		delay   time.Duration
		message string
		retry   bool
	}{
		"new token":           {time.Hour, "Resource not accessible by integration", true},
		"old token":           {time.Nanosecond, "Resource not accessible by integration", false},
		"archived repository": {time.Hour, "Repository was archived so is read-only.", false},
	} {
		f := scripted(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprintf(w, `{"message": %q, "documentation_url": "https://example.test"}`, test.message)
		}, func(c *gh.AppConfig) { c.NewTokenDelay = test.delay })
		_, err := f.client.CreateComment(t.Context(), f.repo, 1, "text")
		if !errors.Is(err, gh.ErrForbidden) || gh.Classify(err) != (gh.Failure{Retry: test.retry}) {
			t.Errorf("%s: %v: %+v", name, err, gh.Classify(err))
		}
	}
}
