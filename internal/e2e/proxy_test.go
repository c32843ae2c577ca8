package e2e

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// proxy keeps the webhook's address while processes come and go, as a load balancer does.
type proxy struct {
	// starting has a request wait for a process, which may ask for a delivery before
	// we have read its address.
	starting atomic.Bool

	mu        sync.Mutex
	processes []*process
}

func (p *proxy) add(serving *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.processes = append(p.processes, serving)
}

// pick returns any process that lives, or nil.
func (p *proxy) pick() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.processes = slices.DeleteFunc(p.processes, (*process).hasExited); len(p.processes) == 0 {
		return nil
	}
	return p.processes[rand.IntN(len(p.processes))]
}

func (p *proxy) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	fail := func(out http.ResponseWriter, _ *http.Request, _ error) { out.WriteHeader(http.StatusBadGateway) }
	for p.starting.Load() && p.pick() == nil {
		time.Sleep(5 * time.Millisecond)
	}
	serving := p.pick()
	if serving == nil {
		fail(out, r, nil)
		return
	}
	target, _ := url.Parse(serving.url) // It was put together from an address.
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorHandler = fail
	forward.ServeHTTP(out, r)
}

// startBehindProxy is start, behind the world's proxy.
func (w *world) startBehindProxy(environ ...string) *world {
	w.t.Helper()
	if w.proxy == nil {
		w.proxy = &proxy{}
		server := httptest.NewServer(w.proxy)
		w.t.Cleanup(server.Close)
		w.github.SetWebhookURL(server.URL + "/webhook")
	}
	w.proxy.starting.Store(true)
	defer w.proxy.starting.Store(false)
	w.app = launch(w.t, w.environ(environ...)).awaitServing()
	w.proxy.add(w.app)
	return w
}
