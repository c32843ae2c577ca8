package setup

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	_ "embed" // for go:embed
	"encoding/json"
	"html/template"
	"net/http"
	"net/url"
	"sync"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/operator"
)

//go:embed pages.html
var pagesSource string

var pages = template.Must(template.New("").Parse(pagesSource))

// view is what a page shows. Each page uses some of it.
type view struct {
	GitHub, Problem string
	Answers         answers
	Manifest        manifest
	// Action and ManifestJSON are the form that goes to GitHub.
	Action, ManifestJSON        string
	InstallURL, CredentialsPath string
}

// flow is the manifest flow: our form, a review, GitHub's page, and the way back.
type flow struct {
	server   operator.Settings
	manifest manifest
	github   *gh.Client
	// token is in the link. state goes to GitHub and back, and only the link reveals it.
	token, state string
	done         chan struct{}

	mu sync.Mutex
	// created is kept, since its code works once and saving it can fail.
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
	return &flow{server: server, manifest: m, github: github, token: rand.Text(), state: rand.Text(), done: make(chan struct{})}, nil
}

const returnPath = "/setup/created"

func (f *flow) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /setup/{token}", f.forHolder(f.showForm))
	mux.HandleFunc("POST /setup/{token}", f.forHolder(f.showReview))
	mux.HandleFunc("GET "+returnPath, f.forHolder(f.finish))
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "tftriage is not set up yet. The link is in its output.", http.StatusServiceUnavailable)
	})
	return http.MaxBytesHandler(mux, 16<<10)
}

// forHolder admits requests that carry the token or the state, one at a time,
// until the flow is done.
func (f *flow) forHolder(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		given, secret := r.PathValue("token"), f.token
		if given == "" {
			given, secret = r.URL.Query().Get("state"), f.state
		}
		if subtle.ConstantTimeCompare([]byte(given), []byte(secret)) != 1 {
			http.Error(w, "This link is not valid. Each start of tftriage prints a new one.", http.StatusNotFound)
			return
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		select {
		case <-f.done:
			http.NotFound(w, r)
		default:
			next(w, r)
		}
	}
}

func (f *flow) showForm(w http.ResponseWriter, r *http.Request) {
	var suggested answers
	if address := "https://" + r.Host + "/webhook"; !isLoopback(address) {
		suggested.Webhook = address
	}
	f.render(w, http.StatusOK, "form", view{Answers: suggested})
}

func (f *flow) showReview(w http.ResponseWriter, r *http.Request) {
	given := answers{Webhook: r.PostFormValue("webhook"), Organization: r.PostFormValue("organization")}
	m, action, err := given.complete(f.manifest, f.server.GitHubWebURL)
	if err != nil {
		f.render(w, http.StatusUnprocessableEntity, "form", view{Answers: given, Problem: err.Error()})
		return
	}
	m.RedirectURL = origin(r) + returnPath
	encoded, _ := json.Marshal(m) // It holds only strings.
	f.render(w, http.StatusOK, "review", view{Manifest: m, ManifestJSON: string(encoded), Action: action + "?state=" + f.state})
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
		// If the browser leaves now, the code is spent all the same.
		created, err := f.github.ConvertManifest(context.WithoutCancel(r.Context()), r.URL.Query().Get("code"))
		if err != nil {
			f.render(w, http.StatusBadGateway, "unclaimed", view{Problem: err.Error()})
			return
		}
		f.created = &created
	}
	path := credentialsPath(f.server)
	if err := (credentials{f.server.GitHubAPIURL, f.created.ID, f.created.PrivateKey, f.created.WebhookSecret}).save(path); err != nil {
		f.render(w, http.StatusInternalServerError, "unsaved", view{Problem: err.Error()})
		return
	}
	f.render(w, http.StatusOK, "done", view{InstallURL: installURL(f.created.Identity), CredentialsPath: path})
	close(f.done)
}

func (f *flow) render(w http.ResponseWriter, status int, page string, v view) {
	v.GitHub = f.server.GitHubWebURL
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	// The address holds the token, so it stays out of caches and Referer headers.
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "strict-origin")
	w.WriteHeader(status)
	_ = pages.ExecuteTemplate(w, page, v) // It fails only if the browser has gone.
}

func installURL(app gh.Identity) string {
	return app.HTMLURL + "/installations/new"
}
