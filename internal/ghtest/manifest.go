package ghtest

import (
	"crypto/rand"
	"encoding/json"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"unicode/utf8"
)

// Manifest is what a browser sent to make an App.
type Manifest struct {
	// Organization is empty for a personal App.
	Organization string `json:"-"`
	// JSON is the manifest as it was sent.
	JSON string `json:"-"`

	Name, URL   string
	Public      bool
	RedirectURL string               `json:"redirect_url"`
	Hook        struct{ URL string } `json:"hook_attributes"`
	Events      []string             `json:"default_events"`
	Permissions map[string]string    `json:"default_permissions"`
}

// valid applies GitHub's rules. The installation events cannot be subscribed to.
func (m Manifest) valid() bool {
	return m.URL != "" && utf8.RuneCountInString(m.Name) <= 34 && (len(m.Events) == 0 || m.Hook.URL != "") &&
		!slices.Contains(m.Events, "installation") && !slices.Contains(m.Events, "installation_repositories")
}

// manifests is the state of the manifest flow, which always makes the one App.
type manifests struct {
	latest      Manifest
	state, code string
}

// Manifest returns the latest manifest that the web form got.
func (s *Server) Manifest() Manifest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.manifests.latest
}

var manifestPage = template.Must(template.New("").Parse(`<!doctype html><title>Create GitHub App</title>
<form method="post" action="/settings/apps/create"><button id="create" type="submit">Create GitHub App {{.Name}}</button></form>`))

func (s *Server) showManifest(c *call) {
	form, _ := url.ParseQuery(string(c.body))
	manifest := Manifest{Organization: c.PathValue("org"), JSON: form.Get("manifest")}
	if json.Unmarshal([]byte(manifest.JSON), &manifest) != nil || !manifest.valid() {
		c.invalid()
		return
	}
	s.manifests = manifests{latest: manifest, state: c.query("state")}
	c.recorder.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = manifestPage.Execute(c.recorder.Body, manifest) // Writing to a buffer cannot fail.
}

func (s *Server) acceptManifest(c *call) {
	target, err := url.Parse(s.manifests.latest.RedirectURL)
	if err != nil || target.Host == "" {
		c.invalid()
		return
	}
	s.manifests.code = rand.Text()
	query := target.Query()
	query.Set("code", s.manifests.code)
	query.Set("state", s.manifests.state)
	target.RawQuery = query.Encode()
	c.recorder.Header().Set("Location", target.String())
	c.reply(http.StatusFound, nil)
}

// convertManifest leaves the webhook URL to SetWebhookURL, so that the Server
// sends only where a test says.
func (s *Server) convertManifest(c *call) {
	if c.PathValue("code") != s.manifests.code {
		c.notFound()
		return
	}
	manifest := s.manifests.latest
	s.manifests.code = ""
	s.registration = registration{permissions: manifest.Permissions, events: append([]string{}, manifest.Events...)}
	app := s.appObject().with("unused", "client_id client_secret")
	app["pem"], app["webhook_secret"] = string(s.PrivateKey), s.WebhookSecret
	c.reply(http.StatusCreated, app)
}
