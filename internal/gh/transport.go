package gh

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

const maxRedirects = 5

func newTransport() http.RoundTripper {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 32
	return transport
}

// bearer adds a fixed token to each request.
type bearer struct {
	token string
	next  http.RoundTripper
}

func (b bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+b.token)
	return b.next.RoundTrip(req)
}

// sameHost guards every request, since our transports add the token whatever the host.
func (c *Client) sameHost(u *url.URL) bool {
	return u.Scheme == c.base.Scheme && strings.EqualFold(u.Host, c.base.Host)
}

// redirectPolicy follows a redirect within the repository.
// It leaves any other redirect unfollowed, to be reported as ErrMoved; only a
// read of a repository whose id is unknown may lead anywhere on the host.
func (c *Client) redirectPolicy(repo Repo) func(*http.Request, []*http.Request) error {
	return func(next *http.Request, via []*http.Request) error {
		// On a 301, Go turns a write into a GET, which then looks like success.
		if len(via) > maxRedirects || !c.sameHost(next.URL) || next.Method != via[0].Method {
			return http.ErrUseLastResponse
		}
		sameRepo := strings.HasPrefix(next.URL.Path+"/", fmt.Sprintf("%srepositories/%d/", c.base.Path, repo.ID))
		if sameRepo || (repo.ID == 0 && next.Method == http.MethodGet) {
			return nil
		}
		return http.ErrUseLastResponse
	}
}
