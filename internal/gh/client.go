// Package gh is all that tftriage asks of GitHub, one file per topic.
//
// Every call goes through Client.do, which adds what go-github leaves to its
// caller: credentials go to the configured host only, a write passes the App's
// gate first and never follows a redirect that would drop it or send it to
// another repository, and no request is sent while a rate limit lasts.
//
// Nothing here sleeps, or repeats a request unchanged. Classify tells the caller
// whether and when to try again, and whether a failed write may have taken effect.
package gh

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/go-github/v60/github"
)

const (
	defaultTimeout = 30 * time.Second
	// maxResponse leaves room for a hundred issues of the greatest size.
	maxResponse = 64 << 20
)

// Client asks GitHub as one installation, with one token, or anonymously. It is
// safe for concurrent use.
type Client struct {
	base         *url.URL
	transport    http.RoundTripper
	timeout      time.Duration
	installation int64
	gate         func(context.Context, Write) error
	limits       limits
	// unsupportedQueries holds the GraphQL queries that the server's schema cannot answer.
	unsupportedQueries sync.Map
	// ofApp is true if the client authenticates as the App or one of its installations.
	ofApp bool
	// tokens is nil unless the client is an installation's.
	tokens *installationTokens
	// addressing is what is known of the server's repositories/{id} routes.
	addressing atomic.Int32
	// confirmApp is App.confirmApp, for an installation's client.
	confirmApp func(context.Context, error) error
}

// NewClient returns a client that only reads. An empty token means anonymous.
func NewClient(apiURL, token string) (*Client, error) {
	base, err := parseAPIURL(apiURL)
	if err != nil {
		return nil, err
	}
	transport := newTransport()
	if token != "" {
		transport = bearer{token: token, next: transport}
	}
	return &Client{base: base, transport: transport, timeout: defaultTimeout}, nil
}

// parseAPIURL takes the URL as given, where go-github would add /api/v3 to some.
func parseAPIURL(apiURL string) (*url.URL, error) {
	base, err := url.Parse(strings.TrimRight(apiURL, "/") + "/")
	if err != nil || base.Host == "" || base.User != nil || (base.Scheme != "https" && base.Scheme != "http") {
		return nil, errors.New("the GitHub API URL must look like https://api.github.com or https://HOST/api/v3")
	}
	return base, nil
}

// Write describes a request that changes something on GitHub.
type Write struct {
	// Installation and Repo are zero for a write of the App itself.
	Installation int64
	Repo         Repo
}

// request is one call. Its path is relative to the API URL, or a link that GitHub gave.
type request struct {
	method, path string
	repo         Repo
	body         any
	// writes is set by Client.write.
	writes bool
}

func (c *Client) get(ctx context.Context, repo Repo, path string, result any) error {
	_, err := c.do(ctx, request{method: http.MethodGet, path: path, repo: repo}, result)
	return err
}

// write is the only way to change anything.
func (c *Client) write(ctx context.Context, req request, result any) error {
	if c.gate == nil {
		return ErrReadOnly
	}
	if err := c.limits.check(req); err != nil {
		return err
	}
	if err := c.gate(ctx, Write{Installation: c.installation, Repo: req.repo}); err != nil {
		return err
	}
	req.writes = true
	_, err := c.do(ctx, req, result)
	return err
}

// call sends a request as it is addressed, with a new token if the old one is refused.
func (c *Client) call(ctx context.Context, req request, result any) (http.Header, error) {
	if err := c.limits.check(req); err != nil {
		return nil, err
	}
	header, err := c.send(ctx, req, result)
	if errors.Is(err, ErrUnauthorized) && c.tokens != nil {
		// ghinstallation renews a token by its age alone, never on a 401.
		c.tokens.renew()
		header, err = c.send(ctx, req, result)
	}
	if errors.Is(err, ErrUninstalled) && c.confirmApp != nil {
		err = c.confirmApp(ctx, err)
	}
	return header, err
}

func (c *Client) send(ctx context.Context, req request, result any) (http.Header, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()

	// A go-github client remembers some limits wrongly and others not at all,
	// so each request gets a new one, and c.limits keeps the state.
	api := github.NewClient(&http.Client{Transport: c.transport, CheckRedirect: c.redirectPolicy(req.repo)})
	api.BaseURL, api.UserAgent = c.base, "tftriage"
	httpRequest, err := api.NewRequest(req.method, req.path, req.body)
	if err != nil {
		return nil, &Error{op: req.String(), cause: err}
	}
	// GitHub answers 410 to a retired API version, which would look like a deleted
	// issue. Without the header it uses the oldest version that it still supports.
	httpRequest.Header.Del("X-GitHub-Api-Version")
	if !c.sameHost(httpRequest.URL) {
		return nil, &Error{op: req.String(), cause: ErrOtherHost}
	}

	response, err := api.BareDo(ctx, httpRequest)
	if response != nil {
		c.limits.observe(response.Response)
	}
	if _, accepted := errors.AsType[*github.AcceptedError](err); accepted {
		return response.Header, nil
	}
	if err != nil {
		return nil, c.failure(req, response, err)
	}
	defer response.Body.Close()
	if result != nil {
		if err := json.NewDecoder(io.LimitReader(response.Body, maxResponse)).Decode(result); err != nil {
			if !strings.Contains(response.Header.Get("Content-Type"), "json") { // For example, a proxy sent a login page.
				err = fmt.Errorf("%w: check TFTRIAGE_GITHUB_API_URL and any proxy", ErrNotAPI)
			}
			return nil, unanswered(req, fmt.Errorf("unreadable answer: %w", err))
		}
	}
	return response.Header, nil
}

func (r request) String() string {
	path, _, _ := strings.Cut(r.path, "?")
	return r.method + " " + path
}
