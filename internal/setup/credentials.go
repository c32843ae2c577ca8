package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tftriage/tftriage/internal/operator"
)

// credentials is the stored form of what the manifest flow returns.
type credentials struct {
	APIURL        string `json:"api_url"`
	AppID         int64  `json:"app_id"`
	PrivateKey    string `json:"private_key"`
	WebhookSecret string `json:"webhook_secret"`
}

func credentialsPath(server operator.Settings) string {
	return filepath.Join(server.DataDir, "github-app.json")
}

// WithCredentials returns settings with either all of the App's credentials, from the
// environment or an earlier set-up, or none. With none, call Run.
func WithCredentials(server operator.Settings) (operator.Settings, error) {
	server, err := withStoredCredentials(server)
	if err != nil || !server.HasCredentials() {
		return server, err
	}
	return server, server.CheckCredentials()
}

// withStoredCredentials fills in what an earlier set-up stored, if anything. The
// environment outranks the file, so that one credential can be replaced alone.
func withStoredCredentials(server operator.Settings) (operator.Settings, error) {
	if server.CheckCredentials() == nil {
		return server, nil
	}
	path := credentialsPath(server)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return server, nil
	}
	if err != nil {
		return server, fmt.Errorf("read the App's credentials: %w", err)
	}
	var stored credentials
	if json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &stored) != nil || stored.AppID == 0 || stored.PrivateKey == "" {
		return server, fmt.Errorf("%s is damaged: restore it, or move it away to set up a new App", path)
	}
	if server.AppID != 0 && server.AppID != stored.AppID {
		return server, nil // The file is another App's.
	}
	if strings.TrimRight(stored.APIURL, "/") != strings.TrimRight(server.GitHubAPIURL, "/") {
		return server, fmt.Errorf("the App in %s is on another GitHub: set TFTRIAGE_GITHUB_API_URL=%s", path, stored.APIURL)
	}
	server.AppID = stored.AppID
	server.PrivateKey = cmp.Or(server.PrivateKey, stored.PrivateKey)
	server.WebhookSecret = cmp.Or(server.WebhookSecret, stored.WebhookSecret)
	if server.WebhookSecret == "" {
		return server, fmt.Errorf("%s has the App's key, but no webhook secret. Keep the file: choose a secret, "+
			"enter it in the App's settings on GitHub, and set TFTRIAGE_WEBHOOK_SECRET to the same", path)
	}
	return server, nil
}

// save never replaces a file: its key may be the only copy.
func (c credentials) save(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(c), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
