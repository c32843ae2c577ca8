package setup

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/ghtest"
)

// rehost moves an address to another server, as each start here takes a new port.
func rehost(address, link string) string {
	base, _, _ := strings.Cut(link, "/setup/")
	_, rest, _ := strings.Cut(address, "/setup/")
	return base + "/setup/" + rest
}

func TestARestartWhileOnGitHubLosesNothing(t *testing.T) {
	github := ghtest.Start(t)
	server := serverFor(t, github.URL)
	ctx, stop := context.WithCancel(t.Context())
	first, result := startUntil(ctx, t, server)
	back := createOnGitHub(t, first, github)
	stop()
	if _, err := result(); err == nil {
		t.Fatal("a set-up that was stopped succeeded")
	}

	second, wait := start(t, server)
	visit(t, rehost(first, second)+"/review", nil, http.StatusSeeOther)
	visit(t, rehost(back, second), nil, http.StatusOK)
	if wait().PrivateKey != string(github.PrivateKey) {
		t.Error("the key was lost")
	}
}

func TestAStopDuringTheConversionSavesTheKey(t *testing.T) {
	github := ghtest.Start(t)
	ctx, stop := context.WithCancel(t.Context())
	target, _ := url.Parse(github.URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		stop()
		proxy.ServeHTTP(w, r)
	}))
	defer api.Close()
	server := serverFor(t, api.URL, "TFTRIAGE_GITHUB_WEB_URL="+github.URL)
	link, result := startUntil(ctx, t, server)

	page := visit(t, createOnGitHub(t, link, github), nil, http.StatusOK)
	if _, err := result(); err != nil || !strings.Contains(page, "Set-up is finished") {
		t.Errorf("set-up ended with %v, and the page\n%s", err, page)
	}
	if next, err := WithCredentials(server); err != nil || next.PrivateKey != string(github.PrivateKey) {
		t.Errorf("the key was lost: %v", err)
	}
}

func TestAnAppWithNoWebhookSecretKeepsItsKey(t *testing.T) {
	github := ghtest.Start(t)
	github.WebhookSecret = ""
	server := serverFor(t, github.URL)
	link, result := startUntil(t.Context(), t, server)

	page := visit(t, createOnGitHub(t, link, github), nil, http.StatusOK)
	_, err := result()
	_, nextErr := WithCredentials(server)
	if err == nil || nextErr == nil {
		t.Fatalf("with no secret: %v, then %v", err, nextErr)
	}
	for _, said := range []string{page, err.Error(), nextErr.Error()} {
		if !strings.Contains(said, "TFTRIAGE_WEBHOOK_SECRET") || strings.Contains(said, "damaged") {
			t.Errorf("set-up said: %s", said)
		}
	}
	server.WebhookSecret = "chosen"
	if next, err := WithCredentials(server); err != nil || next.PrivateKey != string(github.PrivateKey) {
		t.Errorf("with a secret set: %v", err)
	}
}

func TestTheLastPageOutlivesSetUp(t *testing.T) {
	github := ghtest.Start(t)
	server := serverFor(t, github.URL)
	link, wait := start(t, server)
	back := createOnGitHub(t, link, github)
	last := visit(t, back, nil, http.StatusOK)
	app := httptest.NewServer(Finished(wait()))
	defer app.Close()

	for _, address := range []string{back, link, link + "/review"} {
		if page := visit(t, rehost(address, app.URL), nil, http.StatusOK); page != last {
			t.Errorf("%s shows\n%s", address, page)
		}
	}
	visit(t, app.URL+"/setup/guess", nil, http.StatusNotFound)
	visit(t, app.URL+returnRoute, nil, http.StatusNotFound)

	shown := regexp.MustCompile(`(?s)<pre id="settings">(.*)</pre>`).FindStringSubmatch(last)[1]
	if settings, err := config.ParseSettings([]byte(shown)); err != nil || settings.Mode != config.Shadow || !settings.Digest.Enabled {
		t.Errorf("the settings on the page give %+v, %v", settings, err)
	}

	if err := os.Remove(credentialsPath(server)); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	again, result := startUntil(ctx, t, server)
	visit(t, rehost(link, again), nil, http.StatusNotFound) // A new App gets a new link.
	stop()
	if _, err := result(); err == nil {
		t.Error("a set-up that was stopped succeeded")
	}
}
