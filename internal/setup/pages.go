package setup

import (
	"bytes"
	_ "embed" // for go:embed
	"html/template"
	"net/http"
	"strconv"

	"github.com/tftriage/tftriage/internal/operator"
)

//go:embed pages.html
var pagesSource string

var pages = template.Must(template.New("").Parse(pagesSource))

// The routes of the pages.
const (
	formRoute   = "/setup/{token}"
	reviewRoute = formRoute + "/review"
	returnRoute = "/setup/created"
)

// view is what a page shows. Each page uses some of it.
type view struct {
	GitHub, Problem string
	Answers         answers
	Review          review
	// ManifestJSON and State go to GitHub, and Token leads back to the form.
	ManifestJSON, State, Token string

	InstallURL, SettingsURL, CredentialsPath string
}

// render sends a whole page at once, so that the server can close right after it.
func render(w http.ResponseWriter, status int, page string, v view) {
	var body bytes.Buffer
	if err := pages.ExecuteTemplate(&body, page, v); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(body.Len()))
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	// The address holds the token, so it stays out of caches and Referer headers.
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "strict-origin")
	w.WriteHeader(status)
	// These fail only if the browser has gone.
	_, _ = body.WriteTo(w)
	_ = http.NewResponseController(w).Flush()
}

func showFinished(w http.ResponseWriter, server operator.Settings, p progress) {
	render(w, http.StatusOK, "finished", view{InstallURL: p.InstallURL, CredentialsPath: credentialsPath(server)})
}

// Finished is what the running App serves under /setup/. Whoever reloads a page of
// the finished set-up gets its last page again, and everyone else a 404.
func Finished(server operator.Settings) http.Handler {
	mux := http.NewServeMux()
	p, ok := loadProgress(server)
	if !ok || p.InstallURL == "" {
		return mux
	}
	for _, route := range []string{formRoute, reviewRoute, returnRoute} {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			if !p.admits(r) {
				http.NotFound(w, r)
				return
			}
			showFinished(w, server, p)
		})
	}
	return mux
}
