package gh

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
)

// installationTokens is a ghinstallation transport whose token can be dropped, and
// which knows its token's age.
type installationTokens struct {
	signer ghinstallation.AppsTransport
	id     int64
	// delay is AppConfig.NewTokenDelay.
	delay   time.Duration
	current atomic.Pointer[ghinstallation.Transport]

	mu            sync.Mutex
	authorization string
	firstUsed     time.Time
}

// renew drops the token, so that the next request gets another.
func (t *installationTokens) renew() {
	signer := t.signer
	t.current.Store(ghinstallation.NewFromAppsTransport(&signer, t.id))
}

func (t *installationTokens) RoundTrip(req *http.Request) (*http.Response, error) {
	response, err := t.current.Load().RoundTrip(req)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if sent := response.Request.Header.Get("Authorization"); sent != t.authorization {
		t.authorization, t.firstUsed = sent, time.Now()
	}
	return response, nil
}

// isNew reports whether some of GitHub's servers may not know the token yet.
func (t *installationTokens) isNew() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return time.Since(t.firstUsed) < t.delay
}
