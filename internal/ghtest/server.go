// Package ghtest is a stateful fake GitHub, for tests and load harnesses.
//
// It answers the REST calls that package gh makes, checks the App's JWT and the
// installation tokens, paginates as large repositories do, and injects failures.
// A test acts as GitHub's users through a Repo's methods. Those change state and send
// nothing: the test builds the webhook that it wants and delivers it when it
// likes, so late, repeated and missing deliveries need no further machinery.
//
// Methods are safe for concurrent use, and panic when asked for an issue or a
// comment that never existed.
package ghtest

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"
)

// The App that every Server knows.
const (
	AppID    int64 = 4242
	Slug           = "tftriage"
	BotLogin       = Slug + "[bot]"
)

// firstID is past 32 bits, as GitHub's ids of comments and events are.
const firstID = 5_000_000_000

// enterprisePrefix is where GitHub Enterprise Server has its API.
const enterprisePrefix = "/api/v3"

// Server is a fake GitHub on the loopback interface.
type Server struct {
	// URL is the API's, which is also served under URL + "/api/v3".
	URL string
	// PrivateKey is the App's, in PEM form.
	PrivateKey    []byte
	WebhookSecret string
	// Token is a person's access token, which reads every repository.
	Token string

	http       *httptest.Server
	routes     *http.ServeMux
	closing    chan struct{}
	background sync.WaitGroup

	mu            sync.Mutex
	lastID        int64
	repos         map[int64]*Repo
	names         map[string]*Repo // by lower-case name, former names included
	installations []*installation
	tokens        map[string]*installation
	registration  registration
	requests      []Request
	observer      func(Request)
	failures      failures
	quota         quota
	hook          hook
	manifests     manifests
	noIDRoutes    bool
	removedFields []string // from the GraphQL schema
}

// Start starts a Server that ends with a test.
func Start(t interface{ Cleanup(func()) }) *Server {
	s := &Server{
		PrivateKey: encodeKey(appKey()), WebhookSecret: rand.Text(), Token: rand.Text(),
		routes: http.NewServeMux(), closing: make(chan struct{}), lastID: firstID,
		repos: map[int64]*Repo{}, names: map[string]*Repo{}, tokens: map[string]*installation{},
		registration: defaultRegistration(),
	}
	s.route()
	s.http = httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
	s.URL = "http://" + s.http.Listener.Addr().String()
	s.http.Start()
	t.Cleanup(s.Close)
	return s
}

// Close stops the Server, and releases the requests that hang.
func (s *Server) Close() {
	close(s.closing)
	s.http.Close()
	s.background.Wait()
}

// Request is one entry of the Server's log.
type Request struct {
	At     time.Time
	Method string
	// Path lacks the query, and any /api/v3. URI is all that was sent.
	Path, URI string
	Body      string
	// Status is the answer's, even if that was then lost. It is 0 for a Hang.
	Status int
	// Applied reports that the request was carried out, even if the client got an error.
	Applied bool
	// Response is the body of the answer, given to Observe only.
	Response []byte
}

// IsWrite reports whether the request asks to change a repository.
func (r Request) IsWrite() bool {
	return r.Method != http.MethodGet && strings.HasPrefix(r.Path, "/repos")
}

// Requests returns the log of all requests.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Writes returns the requests that asked for a change, with or without success.
func (s *Server) Writes() []Request {
	return slices.DeleteFunc(s.Requests(), func(r Request) bool { return !r.IsWrite() })
}

// Observe has f called after each request took effect and before it is answered:
// the moment to kill a process. It may use the Server.
func (s *Server) Observe(f func(Request)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.observer = f
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	base := s.URL
	if path, ok := strings.CutPrefix(r.URL.Path, enterprisePrefix); ok {
		base += enterprisePrefix
		r.URL.Path, r.URL.RawPath = path, strings.TrimPrefix(r.URL.RawPath, enterprisePrefix)
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	c := &call{Request: r, recorder: httptest.NewRecorder(), base: base, body: body}
	entry := Request{At: time.Now(), Method: r.Method, Path: r.URL.Path, URI: r.RequestURI, Body: string(body)}

	s.mu.Lock()
	failure := s.failures.next(entry)
	if failure.Kind.letsThrough() {
		s.dispatch(c)
		entry.Applied = c.recorder.Code < http.StatusMultipleChoices
	}
	failure.answer(c)
	if failure.Kind != Hang {
		entry.Status = c.recorder.Code
	}
	s.requests = append(s.requests, entry)
	observer := s.observer
	s.mu.Unlock()

	if c.result != nil {
		c.recorder.Header().Set("Content-Type", "application/json; charset=utf-8")
		_ = json.NewEncoder(c.recorder.Body).Encode(c.result) // These types always encode.
	}
	if observer != nil {
		entry.Response = c.recorder.Body.Bytes()
		observer(entry)
	}
	s.respond(w, c, failure.Kind)
}

func (s *Server) respond(w http.ResponseWriter, c *call, failure FailureKind) {
	if failure == Hang {
		select {
		case <-c.Context().Done():
		case <-s.closing:
		}
	}
	if failure == Hang || failure == LostResponse {
		panic(http.ErrAbortHandler)
	}
	for name, values := range c.recorder.Header() {
		w.Header()[name] = values
	}
	w.WriteHeader(c.recorder.Code)
	_, _ = w.Write(c.recorder.Body.Bytes()) // The client may be gone.
}

func (s *Server) nextID() int64 {
	s.lastID++
	return s.lastID
}

// now returns the time in whole seconds, as GitHub does.
func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
