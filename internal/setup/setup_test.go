package setup

import (
	"bytes"
	"context"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/browsertest"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/operator"
)

func serverFor(t *testing.T, apiURL string, environ ...string) operator.Settings {
	t.Helper()
	server, err := operator.Load(append([]string{
		"TFTRIAGE_GITHUB_API_URL=" + apiURL, "TFTRIAGE_DATA_DIR=" + t.TempDir(), "TFTRIAGE_LISTEN=127.0.0.1:0",
	}, environ...))
	if err != nil {
		t.Fatal(err)
	}
	return server
}

type messages chan string

func (m messages) Write(p []byte) (int, error) {
	m <- string(p)
	return len(p), nil
}

// start runs set-up, and returns its link and a way to wait for its result.
func start(t *testing.T, server operator.Settings) (string, func() operator.Settings) {
	t.Helper()
	link, result := startUntil(t.Context(), t, server)
	return link, func() operator.Settings {
		t.Helper()
		server, err := result()
		if err != nil {
			t.Fatal(err)
		}
		return server
	}
}

// startUntil is start for a set-up that may be stopped, or end in an error.
func startUntil(ctx context.Context, t *testing.T, server operator.Settings) (string, func() (operator.Settings, error)) {
	t.Helper()
	out, finished := make(messages, 10), make(chan error, 1)
	go func() {
		var err error
		server, err = Run(ctx, server, out)
		finished <- err
	}()
	select {
	case err := <-finished:
		t.Fatalf("no link was printed: %v", err)
		return "", nil
	case message := <-out:
		return regexp.MustCompile(`http://\S+`).FindString(message), func() (operator.Settings, error) {
			err := <-finished
			return server, err
		}
	}
}

var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// visit gets a page, or posts a form to it. For a redirect it returns the target.
func visit(t *testing.T, address string, form url.Values, wantStatus int) string {
	t.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, _ := http.NewRequest(method, address, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	if response.StatusCode != wantStatus {
		t.Fatalf("%s %s: %s, want %d\n%s", method, address, response.Status, wantStatus, body)
	}
	if location := response.Header.Get("Location"); location != "" {
		return location
	}
	return string(body)
}

// createOnGitHub does what a browser would, and returns the way back from GitHub.
func createOnGitHub(t *testing.T, link string, github *ghtest.Server) string {
	t.Helper()
	visit(t, link, url.Values{"webhook": {"triage.example.com"}}, http.StatusSeeOther)
	review := visit(t, link+"/review", nil, http.StatusOK)
	form := regexp.MustCompile(`(?s)action="(.*?)".*name="manifest" value="(.*?)"`).FindStringSubmatch(review)
	visit(t, html.UnescapeString(form[1]), url.Values{"manifest": {html.UnescapeString(form[2])}}, http.StatusOK)
	return visit(t, github.URL+"/settings/apps/create", url.Values{}, http.StatusFound)
}

func TestSetUpInABrowser(t *testing.T) {
	tab := browsertest.Open(t)
	github := ghtest.Start(t)
	link, wait := start(t, serverFor(t, github.URL+"/api/v3"))

	const markup = `"><b id="injected">acme`
	tab.Do(chromedp.Navigate(link))
	tab.Screenshot("setup-form")
	tab.Do(chromedp.SendKeys(chromedp.CSS("#webhook"), "triage.example.com"), chromedp.SendKeys(chromedp.CSS("#organization"), markup))
	tab.Follow("#review")
	if got := browsertest.Get(tab, chromedp.Text(chromedp.CSS("[role=alert]"))); !strings.Contains(got, "organisation's login") {
		t.Errorf("the form says %q", got)
	}
	if got := browsertest.Get(tab, chromedp.Value(chromedp.CSS("#organization"))); got != markup {
		t.Errorf("the form gave back %q", got)
	}
	tab.Do(chromedp.SetValue(chromedp.CSS("#organization"), "acme"))
	tab.Follow("#review")
	tab.Screenshot("setup-review")
	if got := browsertest.Get(tab, chromedp.Text(chromedp.CSS("#owner"))); !strings.Contains(got, "The organisation acme") {
		t.Errorf("the review names the owner as %q", got)
	}
	tab.Follow("#back")
	for field, want := range map[chromedp.CSS]string{"#webhook": "triage.example.com", "#organization": "acme"} {
		if got := browsertest.Get(tab, chromedp.Value(field)); got != want {
			t.Errorf("after going back, %s holds %q", field, got)
		}
	}
	tab.Follow("#review")
	tab.Follow("#continue")
	tab.Follow("#create")
	tab.Do(chromedp.WaitVisible(chromedp.CSS("a[href$='/apps/tftriage/installations/new']")))
	tab.Screenshot("setup-done")

	if server := wait(); server.AppID != ghtest.AppID || server.WebhookSecret != github.WebhookSecret {
		t.Errorf("set-up gave App %d", server.AppID)
	}
	sent := github.Manifest()
	if sent.Organization != "acme" || sent.Name != "tftriage-acme" || sent.Hook.URL != "https://triage.example.com/webhook" || sent.Public {
		t.Errorf("GitHub got %+v", sent)
	}
	want := map[string]string{"issues": "write", "contents": "read", "pull_requests": "read", "metadata": "read"}
	if diff := cmp.Diff(want, sent.Permissions); diff != "" {
		t.Errorf("permissions (-want +got):\n%s", diff)
	}
	if page := browsertest.Get(tab, chromedp.OuterHTML(chromedp.CSS("html"))); strings.Contains(page, github.WebhookSecret) || strings.Contains(page, "PRIVATE KEY") {
		t.Error("the last page shows a credential")
	}
}

func TestCredentialsAreStoredPrivatelyAndReadOnTheNextStart(t *testing.T) {
	github := ghtest.Start(t)
	empty := serverFor(t, github.URL)
	link, wait := start(t, empty)
	visit(t, createOnGitHub(t, link, github), nil, http.StatusOK)
	wait()
	if github.Manifest().Organization != "" {
		t.Errorf("a personal App went to %q", github.Manifest().Organization)
	}
	if info, err := os.Stat(credentialsPath(empty)); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("stored as %v, %v", info, err)
	}

	next, err := WithCredentials(empty)
	if err != nil || next.AppID != ghtest.AppID || next.PrivateKey != string(github.PrivateKey) {
		t.Errorf("the next start gave App %d, %v", next.AppID, err)
	}

	rotated := empty
	rotated.WebhookSecret = "new"
	if next, err := WithCredentials(rotated); err != nil || next.WebhookSecret != "new" || next.AppID != ghtest.AppID {
		t.Errorf("with a new secret: App %d, %v", next.AppID, err)
	}
	elsewhere := empty
	elsewhere.GitHubAPIURL = ghtest.Start(t).URL
	if _, err := WithCredentials(elsewhere); err == nil || !strings.Contains(err.Error(), "TFTRIAGE_GITHUB_API_URL="+github.URL) {
		t.Errorf("on another GitHub: %v", err)
	}
}

func TestOnlyTheHolderOfTheLinkCanFinish(t *testing.T) {
	github := ghtest.Start(t)
	link, wait := start(t, serverFor(t, github.URL))
	base, token, _ := strings.Cut(link, "/setup/")
	back := createOnGitHub(t, link, github)
	withoutState, _, _ := strings.Cut(back, "&state=")

	visit(t, base+"/setup/guess", nil, http.StatusNotFound)
	visit(t, base+"/setup/guess", url.Values{"webhook": {"other.example.com"}}, http.StatusNotFound)
	visit(t, withoutState, nil, http.StatusNotFound)
	visit(t, withoutState+"&state=guess", nil, http.StatusNotFound)
	visit(t, base+"/healthz", nil, http.StatusOK)
	for _, path := range []string{"/", "/setup/", "/readyz", "/webhook"} {
		if strings.Contains(visit(t, base+path, nil, http.StatusServiceUnavailable), token) {
			t.Errorf("%s reveals the link", path)
		}
	}
	if strings.Contains(github.Manifest().JSON+back, token) {
		t.Error("the link was sent to GitHub")
	}
	visit(t, back, nil, http.StatusOK)
	wait()
}

func TestAFaultOnTheWayBackLosesNothing(t *testing.T) {
	github := ghtest.Start(t)
	server := serverFor(t, github.URL)
	link, wait := start(t, server)
	back := createOnGitHub(t, link, github)

	visit(t, strings.Replace(back, "code=", "code=stale", 1), nil, http.StatusBadGateway)
	if err := os.Mkdir(credentialsPath(server), 0o700); err != nil {
		t.Fatal(err)
	}
	visit(t, back, nil, http.StatusInternalServerError)
	if err := os.Remove(credentialsPath(server)); err != nil {
		t.Fatal(err)
	}
	visit(t, back, nil, http.StatusOK)
	if wait().AppID != ghtest.AppID {
		t.Error("the App was lost")
	}
}

func TestNoLinkWhenSetUpCouldNotWorkOrIsNotMeant(t *testing.T) {
	github := ghtest.Start(t)
	damaged, partial, unwritable := serverFor(t, github.URL), serverFor(t, github.URL, "TFTRIAGE_APP_ID=7"), serverFor(t, github.URL)
	if err := os.WriteFile(credentialsPath(damaged), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	unwritable.DataDir = credentialsPath(damaged)
	for want, server := range map[string]operator.Settings{"damaged": damaged, "TFTRIAGE_WEBHOOK_SECRET": partial} {
		if _, err := WithCredentials(server); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	// Were a link printed, this would end the wait.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out bytes.Buffer
	if _, err := Run(ctx, unwritable, &out); err == nil || !strings.Contains(err.Error(), "not a directory") || out.Len() > 0 {
		t.Errorf("with no data directory: %v; printed %q", err, &out)
	}
}
