package gh_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestInstallations(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	for i := range 110 {
		f.github.AddRepo(fmt.Sprint("acme/module-", i))
	}
	other := f.github.AddRepo("globex/other").InstallationID()
	f.github.Suspend(other, true)

	if got := must(f.app.Installations(ctx))(t); len(got) != 2 || got[0].Account.Login != "acme" || !got[0].SuspendedAt.IsZero() {
		t.Errorf("got %+v", got)
	}
	if got := must(f.app.Installations(ctx))(t)[1]; got.SuspendedAt.IsZero() {
		t.Errorf("got %+v", got)
	}
	if got := must(f.client.Repositories(ctx))(t); len(got) != 111 || got[0].Repo() != f.repo {
		t.Errorf("%d repositories, the first %+v", len(got), got[0])
	}
	if token := must(f.app.GitToken(ctx, f.remote.InstallationID(), f.repo.ID))(t); !f.remote.Admits(token) {
		t.Error("git's token is refused")
	}
}

func TestInstallationOfATransferredRepository(t *testing.T) {
	f := newFixture(t)
	f.remote.Rename("globex/moved")
	if got := must(f.app.InstallationOf(t.Context(), f.repo))(t); got.ID != f.remote.InstallationID() || got.Account.Login != "globex" {
		t.Errorf("got %+v", got)
	}
	f.remote.SetInstalled(false)
	if _, err := f.app.InstallationOf(t.Context(), f.repo); !errors.Is(err, gh.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestMissedDeliveryIsRedelivered(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	missed := f.remote.IssueWebhook("opened", 1, "")
	f.github.Deliver(missed)
	for range 100 {
		f.github.LogDelivery(f.remote.IssueWebhook("edited", 1, ""), http.StatusAccepted, time.Now())
	}
	received := make(chan string, 1)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if _, err := github.ValidatePayload(r, []byte(f.github.WebhookSecret)); err != nil {
			t.Error(err)
		}
		received <- github.DeliveryID(r)
	}))
	defer receiver.Close()
	f.github.SetWebhookURL(receiver.URL)
	if got := must(f.app.HookConfig(ctx))(t); got != (gh.HookConfig{URL: receiver.URL, HasSecret: true}) {
		t.Errorf("got %+v", got)
	}

	newest := must(f.app.Deliveries(ctx, ""))(t)
	oldest := must(f.app.Deliveries(ctx, newest.Next))(t).Items
	if len(oldest) != 1 || oldest[0].GUID != missed.GUID || oldest[0].StatusCode != 0 {
		t.Fatalf("got %+v", oldest)
	}
	// go-github reports this call's success as an error.
	check(t, f.app.Redeliver(ctx, oldest[0].ID))
	if got := <-received; got != missed.GUID {
		t.Errorf("received %s", got)
	}
}

func TestManifestCodeWorksOnce(t *testing.T) {
	f := newFixture(t)
	browser := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	submit := func(path string, form url.Values) string {
		response, err := browser.PostForm(f.github.URL+path, form)
		check(t, err)
		defer response.Body.Close()
		return response.Header.Get("Location")
	}
	submit("/organizations/acme/settings/apps/new?state=s", url.Values{
		"manifest": {`{"url": "u", "redirect_url": "` + f.github.URL + `/done", "default_permissions": {"issues": "write"}}`},
	})
	code := must(url.Parse(submit("/settings/apps/create", nil)))(t).Query().Get("code")

	anonymous := must(gh.NewClient(f.github.URL, ""))(t)
	created := must(anonymous.ConvertManifest(t.Context(), code))(t)
	if created.ID != ghtest.AppID || created.PrivateKey != string(f.github.PrivateKey) || created.WebhookSecret != f.github.WebhookSecret {
		t.Errorf("got App %d with other credentials", created.ID)
	}
	if _, err := anonymous.ConvertManifest(t.Context(), code); !errors.Is(err, gh.ErrNotFound) || strings.Contains(err.Error(), code) {
		t.Errorf("got %v", err)
	}
}
