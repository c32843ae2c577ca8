package setup

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/tftriage/tftriage/internal/operator"
)

// progress is what set-up keeps on disk to survive a restart. GitHub may redirect the browser
// back after one, with the single-use code for the App's key.
type progress struct {
	// Token is in the link. State goes to GitHub and back, and only the link reveals it.
	Token string `json:"token"`
	State string `json:"state"`
	// InstallURL is set once set-up is finished.
	InstallURL string `json:"install_url,omitempty"`
}

func progressPath(server operator.Settings) string {
	return filepath.Join(server.DataDir, "setup.json")
}

// loadProgress reports false if there is no usable file. A new link replaces a lost one.
func loadProgress(server operator.Settings) (progress, bool) {
	var p progress
	data, err := os.ReadFile(progressPath(server))
	return p, err == nil && json.Unmarshal(data, &p) == nil && p.Token != "" && p.State != ""
}

// resumeProgress continues an unfinished set-up, or starts a new one. It always writes
// the file, which proves that the data directory can take the credentials too.
func resumeProgress(server operator.Settings) (progress, error) {
	p, ok := loadProgress(server)
	if !ok || p.InstallURL != "" {
		p = progress{Token: rand.Text(), State: rand.Text()}
	}
	if err := p.save(server); err != nil {
		return p, fmt.Errorf("TFTRIAGE_DATA_DIR: %w", err)
	}
	return p, nil
}

func (p progress) save(server operator.Settings) error {
	if err := os.MkdirAll(server.DataDir, 0o700); err != nil {
		return err
	}
	data, _ := json.Marshal(p) // It holds only strings.
	return os.WriteFile(progressPath(server), data, 0o600)
}

// admits reports whether a request carries the token in its path, or else the state.
func (p progress) admits(r *http.Request) bool {
	given, secret := r.PathValue("token"), p.Token
	if given == "" {
		given, secret = r.URL.Query().Get("state"), p.State
	}
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}
