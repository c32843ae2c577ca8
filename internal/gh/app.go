package gh

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
)

// AppConfig is what an App needs.
type AppConfig struct {
	APIURL string
	AppID  int64
	// PrivateKey is in PEM form.
	PrivateKey []byte
	// Timeout bounds each request, not counting BeforeWrite. Zero means 30 seconds.
	Timeout time.Duration
	// NewTokenDelay is how long a new token may take to reach all of GitHub's servers.
	// Until then, a refusal for lack of access is worth a retry.
	NewTokenDelay time.Duration
	// BeforeWrite runs before every write, and may wait. If it fails, nothing is
	// sent and the caller gets its error. Without it the App only reads.
	BeforeWrite func(context.Context, Write) error
	// OnQuota, if set, is called with the quota that each answer to an installation reports.
	OnQuota func(installation int64, quota Quota)
}

// App asks GitHub as the App itself, and gives out its installations' clients.
type App struct {
	client *Client
	// signer is copied for each installation, because getting a token writes to
	// the AppsTransport without a lock.
	signer        ghinstallation.AppsTransport
	newTokenDelay time.Duration
	onQuota       func(int64, Quota)

	identity      atomic.Pointer[Identity]
	mu            sync.Mutex
	installations map[int64]*Client
}

// NewApp checks the URL and the key. It makes no request.
func NewApp(config AppConfig) (*App, error) {
	base, err := parseAPIURL(config.APIURL)
	if err != nil {
		return nil, err
	}
	signer, err := ghinstallation.NewAppsTransport(newTransport(), config.AppID, config.PrivateKey)
	if err != nil {
		return nil, fmt.Errorf("the App's private key must be the .pem file from GitHub: %w", err)
	}
	signer.BaseURL = base.String()
	return &App{
		client:        &Client{base: base, transport: signer, timeout: cmp.Or(config.Timeout, defaultTimeout), gate: config.BeforeWrite, ofApp: true},
		signer:        *signer,
		newTokenDelay: config.NewTokenDelay,
		onQuota:       config.OnQuota,
		installations: map[int64]*Client{},
	}, nil
}

// Installation returns an installation's one client, which keeps its token and its limits.
func (a *App) Installation(id int64) *Client {
	a.mu.Lock()
	defer a.mu.Unlock()
	if client, ok := a.installations[id]; ok {
		return client
	}
	tokens := &installationTokens{signer: a.signer, id: id, delay: a.newTokenDelay}
	tokens.renew()
	client := &Client{
		base: a.client.base, timeout: a.client.timeout, gate: a.client.gate,
		installation: id, transport: tokens, tokens: tokens, confirmApp: a.confirmApp, ofApp: true,
	}
	if a.onQuota != nil {
		client.limits.report = func(quota Quota) { a.onQuota(id, quota) }
	}
	a.installations[id] = client
	return client
}
