package setup

import (
	"errors"
	"net"
	"net/url"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tftriage/tftriage"
)

// manifest is app.yml, with the addresses that only set-up knows.
type manifest struct {
	Name        string            `json:"name" yaml:"name"`
	Description string            `json:"description" yaml:"description"`
	Public      bool              `json:"public" yaml:"public"`
	Permissions map[string]string `json:"default_permissions" yaml:"default_permissions"`
	Events      []string          `json:"default_events" yaml:"default_events"`

	URL         string `json:"url"`
	RedirectURL string `json:"redirect_url"`
	Hook        struct {
		URL string `json:"url"`
	} `json:"hook_attributes"`
}

func loadManifest() (manifest, error) {
	var m manifest
	err := yaml.Unmarshal([]byte(tftriage.Manifest), &m)
	return m, err
}

// maxAppName is GitHub's limit.
const maxAppName = 34

// answers are what the form asks for.
type answers struct {
	Webhook, Organization string
}

var organizationName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,38}$`)

// complete returns the manifest for these answers, and the page on GitHub that takes it.
func (a answers) complete(m manifest, githubURL string) (manifest, string, error) {
	hook, err := webhookURL(a.Webhook, githubURL)
	if err != nil {
		return m, "", err
	}
	m.Hook.URL, m.URL = hook.String(), hook.Scheme+"://"+hook.Host

	organization := strings.Trim(strings.TrimPrefix(strings.TrimSpace(a.Organization), githubURL), "@/")
	if organization == "" {
		return m, githubURL + "/settings/apps/new", nil
	}
	if !organizationName.MatchString(organization) {
		return m, "", errors.New("give the organisation's login, as it stands in its address on GitHub")
	}
	// An App's name must be unique on all of GitHub.
	m.Name += "-" + organization
	m.Name = m.Name[:min(len(m.Name), maxAppName)]
	return m, githubURL + "/organizations/" + organization + "/settings/apps/new", nil
}

// webhookURL adds what people leave out. A path is kept as given, for relays and proxies.
func webhookURL(typed, githubURL string) (*url.URL, error) {
	if typed = strings.TrimSpace(typed); !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	hook, err := url.Parse(typed)
	if err != nil || hook.Hostname() == "" || hook.Scheme != "https" && hook.Scheme != "http" {
		return nil, errors.New("give a webhook URL such as https://triage.example.com/webhook")
	}
	if isLoopback(typed) && !isLoopback(githubURL) {
		return nil, errors.New("give a public address or a tunnel's, since GitHub cannot reach localhost")
	}
	if hook.Path = strings.TrimRight(hook.Path, "/"); hook.Path == "" {
		hook.Path = "/webhook"
	}
	return hook, nil
}

func isLoopback(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (strings.EqualFold(u.Hostname(), "localhost") || net.ParseIP(u.Hostname()).IsLoopback())
}
