package setup

import (
	"errors"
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

// review is what will be sent to GitHub.
type review struct {
	Manifest manifest
	// Organization will own the App. It is empty for a personal account.
	Organization string
	// Action is the page on GitHub that takes the manifest.
	Action string
}

// complete checks the answers, and fills in the manifest with them.
func (a answers) complete(m manifest, githubURL string) (review, error) {
	hook, err := webhookURL(a.Webhook, githubURL)
	if err != nil {
		return review{}, err
	}
	m.Hook.URL, m.URL = hook.String(), hook.Scheme+"://"+hook.Host

	organization := strings.Trim(strings.TrimPrefix(strings.TrimSpace(a.Organization), githubURL), "@/")
	if organization == "" {
		return review{Manifest: m, Action: githubURL + "/settings/apps/new"}, nil
	}
	if !organizationName.MatchString(organization) {
		return review{}, errors.New("give the organisation's login, as it stands in its address on GitHub")
	}
	// An App's name must be unique on all of GitHub.
	m.Name += "-" + organization
	m.Name = m.Name[:min(len(m.Name), maxAppName)]
	return review{Manifest: m, Organization: organization, Action: githubURL + "/organizations/" + organization + "/settings/apps/new"}, nil
}
