package e2e

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tftriage/tftriage/internal/ghtest"
)

func (w *world) requests(matches func(ghtest.Request) bool) []ghtest.Request {
	return slices.DeleteFunc(w.github.Requests(), func(r ghtest.Request) bool { return !matches(r) })
}

// workSince returns the requests after the first so many, without the App's periodic
// questions about itself.
func (w *world) workSince(before int) []ghtest.Request {
	return slices.DeleteFunc(w.github.Requests()[before:], func(r ghtest.Request) bool {
		return r.Method == http.MethodGet && strings.HasPrefix(r.Path+"/", "/app/")
	})
}

func isNewComment(r ghtest.Request) bool {
	return r.Method == http.MethodPost && strings.HasSuffix(r.Path, "/comments")
}

// posts returns the requests that tried to create a comment.
func (w *world) posts() []ghtest.Request { return w.requests(isNewComment) }

func onNewComment(kind ghtest.FailureKind) ghtest.Failure {
	return ghtest.Failure{Kind: kind, Method: http.MethodPost, PathSuffix: "/comments"}
}

// hold keeps back the answer to the first request that matches, after it took
// effect. It returns a wait for that moment, and the function that lets it go.
func (w *world) hold(matches func(ghtest.Request) bool) (await, release func()) {
	reached, released := make(chan struct{}, 1), make(chan struct{})
	first := make(chan struct{}, 1)
	first <- struct{}{}
	w.github.Observe(func(r ghtest.Request) {
		if !matches(r) {
			return
		}
		select {
		case <-first:
			reached <- struct{}{}
			<-released
		default:
		}
	})
	release = sync.OnceFunc(func() { close(released) })
	w.t.Cleanup(release)
	return func() { eventually(w.t, "the request is made", func() bool { return len(reached) > 0 }) }, release
}

// stall has GitHub answer nothing until release is called.
func (w *world) stall() (release func()) {
	released := make(chan struct{})
	w.github.Observe(func(ghtest.Request) { <-released })
	release = sync.OnceFunc(func() { close(released) })
	w.t.Cleanup(release)
	return release
}
