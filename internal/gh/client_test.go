package gh_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestAPIURLIsUsedAsGiven(t *testing.T) {
	for _, suffix := range []string{"", "/", "/api/v3", "/api/v3/"} {
		f := newFixture(t, func(c *gh.AppConfig) { c.APIURL += suffix })
		must(f.client.Issue(t.Context(), f.repo, 1))(t)
		for _, r := range f.github.Requests() {
			if want := strings.TrimSuffix(suffix, "/") + r.Path; r.URI != want {
				t.Errorf("asked for %s, want %s", r.URI, want)
			}
		}
	}
	for _, bad := range []string{"", "api.example.test", "ftp://example.test"} {
		if _, err := gh.NewClient(bad, ""); err == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func TestRenameIsFollowedAndTransferIsNot(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.remote.Rename("acme/renamed")
	must(f.client.CreateComment(ctx, f.repo, 1, "text"))(t)
	if issue := must(f.client.Issue(ctx, f.repo, 1))(t); issue.Comments != 1 {
		t.Errorf("got %+v", issue)
	}
	// The issue keeps its number, so only the repository's id tells.
	f.remote.TransferIssue(1, f.github.AddRepo("acme/other"))
	if _, err := f.client.Issue(ctx, f.repo, 1); !errors.Is(err, gh.ErrMoved) {
		t.Errorf("got %v", err)
	}
	if issue := must(f.client.Issue(ctx, gh.Repo{FullName: "acme/renamed"}, 1))(t); issue.Title != "First" {
		t.Errorf("without an id, got %+v", issue)
	}
}

// scripted is a client of a server that gives out tokens and leaves all else to a handler.
func scripted(t *testing.T, handler http.HandlerFunc, adjust ...func(*gh.AppConfig)) *fixture {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/access_tokens") {
			fmt.Fprint(w, `{"token": "t", "expires_at": "2999-01-01T00:00:00Z"}`)
			return
		}
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return newFixture(t, append(adjust, func(c *gh.AppConfig) { c.APIURL = server.URL })...)
}

// redirect answers as GitHub's API would.
func redirect(w http.ResponseWriter, r *http.Request, location string) {
	w.Header().Set("X-GitHub-Media-Type", "github.v3")
	http.Redirect(w, r, location, http.StatusMovedPermanently)
}

func TestWriteDoesNotVanishInARedirect(t *testing.T) {
	var f *fixture
	f = scripted(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			fmt.Fprint(w, `{"id": 7}`)
			return
		}
		redirect(w, r, fmt.Sprintf("/repositories/%d/issues/comments/7", f.repo.ID))
	})
	if _, err := f.client.EditComment(t.Context(), f.repo, 7, "text"); !errors.Is(err, gh.ErrMoved) {
		t.Errorf("got %v", err)
	}
}

func TestTokenStaysOnItsHost(t *testing.T) {
	other := ghtest.Start(t)
	f := scripted(t, func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/comments") {
			redirect(w, r, other.URL+r.URL.Path)
			return
		}
		w.Header().Set("Link", "<"+other.URL+`/more>; rel="next"`)
		fmt.Fprint(w, "[]")
	})
	if _, err := f.client.Comments(t.Context(), f.repo, 1); !errors.Is(err, gh.ErrOtherHost) {
		t.Errorf("link: %v", err)
	}
	if _, err := f.client.Issue(t.Context(), gh.Repo{FullName: "acme/any"}, 1); !errors.Is(err, gh.ErrMoved) {
		t.Errorf("redirect: %v", err)
	}
	if got := other.Requests(); len(got) > 0 {
		t.Errorf("the other host got %+v", got)
	}
}

func TestARetiredAPIVersionDeletesNoIssue(t *testing.T) {
	f := scripted(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-GitHub-Api-Version") != "" {
			w.WriteHeader(http.StatusGone)
		}
		fmt.Fprint(w, `{"number": 1}`)
	})
	must(f.client.Issue(t.Context(), f.repo, 1))(t)
}

func TestEmptyAnswerIsNoIssue(t *testing.T) {
	f := scripted(t, func(http.ResponseWriter, *http.Request) {})
	if _, err := f.client.Issue(t.Context(), f.repo, 1); !gh.Classify(err).Retry {
		t.Errorf("got %v", err)
	}
}

func TestTokenIsKeptUntilRefused(t *testing.T) {
	f := newFixture(t)
	other := f.github.AddRepo("globex/other")
	var wg sync.WaitGroup
	for range 4 {
		for _, id := range []int64{f.remote.InstallationID(), other.InstallationID()} {
			wg.Go(func() {
				if _, err := f.app.Installation(id).Issue(t.Context(), f.repo, 1); err != nil {
					t.Error(err)
				}
			})
		}
	}
	wg.Wait()
	if got := len(f.github.Requests()); got != 10 {
		t.Errorf("%d requests, want 8 reads and 2 tokens", got)
	}
	f.github.RevokeTokens()
	must(f.client.CreateComment(t.Context(), f.repo, 1, "text"))(t)
}

func TestGateStopsWrites(t *testing.T) {
	closed := errors.New("closed")
	var seen gh.Write
	f := newFixture(t, func(c *gh.AppConfig) {
		c.BeforeWrite = func(_ context.Context, w gh.Write) error { seen = w; return closed }
	})
	if _, err := f.client.CreateComment(t.Context(), f.repo, 1, "text"); !errors.Is(err, closed) || gh.Classify(err).Unclear {
		t.Errorf("got %v", err)
	}
	if want := (gh.Write{Installation: f.remote.InstallationID(), Repo: f.repo}); seen != want {
		t.Errorf("the gate saw %+v", seen)
	}
	reader := must(gh.NewClient(f.github.URL, f.github.Token))(t)
	if err := reader.DeleteComment(t.Context(), f.repo, 1); !errors.Is(err, gh.ErrReadOnly) {
		t.Errorf("with a token: %v", err)
	}
	if got := f.github.Requests(); len(got) > 0 {
		t.Errorf("sent %+v", got)
	}
}

func TestBackgroundWorkLeavesAQuarterOfTheQuota(t *testing.T) {
	var heard gh.Quota
	f := newFixture(t, func(c *gh.AppConfig) { c.OnQuota = func(_ int64, q gh.Quota) { heard = q } })
	f.github.SetQuota(20, time.Hour)
	for f.client.BackgroundWait() == 0 {
		must(f.client.Issue(t.Context(), f.repo, 1))(t)
	}
	if wait := f.client.BackgroundWait(); heard.Limit != 20 || heard.Remaining != 4 || wait < 50*time.Minute {
		t.Errorf("a wait of %v after %+v", wait, heard)
	}
}

func TestPrivateRepositoryNeedsAToken(t *testing.T) {
	f := newFixture(t)
	f.remote.SetPrivate(true)
	for token, want := range map[string]error{"": gh.ErrNotFound, "wrong": gh.ErrUnauthorized, f.github.Token: nil} {
		if _, err := must(gh.NewClient(f.github.URL, token))(t).Issue(t.Context(), f.repo, 1); !errors.Is(err, want) || gh.Classify(err).Retry {
			t.Errorf("token %q: got %v, want %v", token, err, want)
		}
	}
}

func TestAReusedNameDoesNotMisleadACall(t *testing.T) {
	f := newFixture(t)
	f.remote.Rename("acme/legacy")
	successor := f.github.AddRepo(f.repo.FullName)
	successor.AddIssue(ghtest.Issue{Title: "Another"})
	must(f.client.CreateComment(t.Context(), f.repo, 1, "text"))(t)
	if issue := must(f.client.Issue(t.Context(), f.repo, 1))(t); issue.Title != "First" || len(successor.Comments(1)) > 0 {
		t.Errorf("reached the other repository: %+v", issue)
	}
}
