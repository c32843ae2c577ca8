package setup

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"sync"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/operator"
)

// flow is the manifest flow: our form, a review, GitHub's page, and the way back.
type flow struct {
	server   operator.Settings
	manifest manifest
	github   *gh.Client
	// done is closed once the credentials are stored.
	done chan struct{}

	// mu lets one request in at a time, and guards what follows.
	mu       sync.Mutex
	progress progress
	stopped  bool
	// answers are the last that were accepted, so that going back keeps them.
	answers answers
	review  review
	// created is the new App. It is kept for a retry, since GitHub's code works only once and
	// saving can fail.
	created *gh.CreatedApp
}

func newFlow(server operator.Settings) (*flow, error) {
	m, err := loadManifest()
	if err != nil {
		return nil, err
	}
	github, err := gh.NewClient(server.GitHubAPIURL, "")
	if err != nil {
		return nil, err
	}
	p, err := resumeProgress(server)
	return &flow{server: server, manifest: m, github: github, progress: p, done: make(chan struct{})}, err
}

func (f *flow) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+formRoute, f.authorized(f.showForm))
	mux.HandleFunc("POST "+formRoute, f.authorized(f.takeAnswers))
	mux.HandleFunc("GET "+reviewRoute, f.authorized(f.showReview))
	mux.HandleFunc("GET "+returnRoute, f.authorized(f.finish))
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "tftriage is not set up yet. The link is in its output.", http.StatusServiceUnavailable)
	})
	return http.MaxBytesHandler(mux, 16<<10)
}

// authorized admits requests that carry the token or the state.
func (f *flow) authorized(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		switch {
		case !f.progress.admits(r):
			http.Error(w, "This link is not valid. The right one is in the output of tftriage.", http.StatusNotFound)
		case f.progress.InstallURL != "":
			showFinished(w, f.server, f.progress)
		case f.stopped:
			http.Error(w, "tftriage is stopping. Start it again, then reload this page.", http.StatusServiceUnavailable)
		default:
			next(w, r)
		}
	}
}

// stop waits for the request under way, which may be fetching the only copy of the
// key, and lets no other start. It reports whether the credentials were stored.
func (f *flow) stop() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stopped = true
	return f.progress.InstallURL != ""
}

func (f *flow) formPath() string { return "/setup/" + f.progress.Token }

func (f *flow) showForm(w http.ResponseWriter, r *http.Request) {
	shown := f.answers
	if address := "https://" + r.Host + "/webhook"; shown.Webhook == "" && !isPrivate(address) {
		shown.Webhook = address
	}
	render(w, http.StatusOK, "form", view{GitHub: f.server.GitHubWebURL, Answers: shown})
}

// takeAnswers redirects to the review, so that the browser's Back needs no new POST.
func (f *flow) takeAnswers(w http.ResponseWriter, r *http.Request) {
	given := answers{Webhook: r.PostFormValue("webhook"), Organization: r.PostFormValue("organization")}
	checked, err := given.complete(f.manifest, f.server.GitHubWebURL)
	if err != nil {
		render(w, http.StatusUnprocessableEntity, "form", view{GitHub: f.server.GitHubWebURL, Answers: given, Problem: err.Error()})
		return
	}
	checked.Manifest.RedirectURL = origin(r) + returnRoute
	f.answers, f.review = given, checked
	http.Redirect(w, r, f.formPath()+"/review", http.StatusSeeOther)
}

func (f *flow) showReview(w http.ResponseWriter, r *http.Request) {
	if f.review.Action == "" { // A restart forgot the answers.
		http.Redirect(w, r, f.formPath(), http.StatusSeeOther)
		return
	}
	encoded, _ := json.Marshal(f.review.Manifest) // It holds only strings.
	render(w, http.StatusOK, "review", view{
		GitHub: f.server.GitHubWebURL, Review: f.review, ManifestJSON: string(encoded), State: f.progress.State, Token: f.progress.Token,
	})
}

// origin is this server as the browser sees it, even through a proxy that ends TLS.
func origin(r *http.Request) string {
	if u, err := url.Parse(r.Header.Get("Origin")); err == nil && u.Host != "" {
		return u.String()
	}
	return "http://" + r.Host
}

func (f *flow) finish(w http.ResponseWriter, r *http.Request) {
	if f.created == nil {
		// Ignore cancellation: GitHub's code is spent even if the browser leaves, and the
		// answer holds the only copy of the key.
		created, err := f.github.ConvertManifest(context.WithoutCancel(r.Context()), r.URL.Query().Get("code"))
		if err != nil {
			render(w, http.StatusBadGateway, "unclaimed", view{Problem: err.Error()})
			return
		}
		f.created = &created
	}
	path := credentialsPath(f.server)
	if err := (credentials{f.server.GitHubAPIURL, f.created.ID, f.created.PrivateKey, f.created.WebhookSecret}).save(path); err != nil {
		render(w, http.StatusInternalServerError, "unsaved", view{Problem: err.Error()})
		return
	}
	f.progress.InstallURL = installURL(f.created.Identity)
	_ = f.progress.save(f.server) // Without it, only a reload of the last page fails.
	if f.created.WebhookSecret == "" {
		render(w, http.StatusOK, "no-secret", view{
			InstallURL: f.progress.InstallURL, SettingsURL: settingsURL(f.server, f.created.Identity), CredentialsPath: path,
		})
	} else {
		showFinished(w, f.server, f.progress)
	}
	close(f.done)
}

func installURL(app gh.Identity) string {
	return app.HTMLURL + "/installations/new"
}

// settingsURL is the page on GitHub where the App's owner changes it.
func settingsURL(server operator.Settings, app gh.Identity) string {
	owner := ""
	if app.Owner.Type == "Organization" {
		owner = "/organizations/" + app.Owner.Login
	}
	return server.GitHubWebURL + owner + "/settings/apps/" + app.Slug
}
