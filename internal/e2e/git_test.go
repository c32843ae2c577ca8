package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
)

// gitHost serves a repository's git data, as GitHub would.
type gitHost struct {
	*gittest.Repo
	// behaviour, if set, answers in git's place when it returns true.
	behaviour atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
	// tokens holds every password that git sent.
	tokens   sync.Map
	requests atomic.Int32
}

func (w *world) serveGit(repo *ghtest.Repo, data *gittest.Repo, public bool) *gitHost {
	host, backend := &gitHost{Repo: data}, data.Handler()
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		host.requests.Add(1)
		_, token, sent := r.BasicAuth()
		if sent {
			host.tokens.Store(token, true)
		}
		if behaviour := host.behaviour.Load(); behaviour != nil && (*behaviour)(out, r) {
			return
		}
		if !public && !repo.Admits(token) {
			http.NotFound(out, r)
			return
		}
		backend.ServeHTTP(out, r)
	}))
	w.t.Cleanup(server.Close)
	repo.SetCloneURL(server.URL + "/repo.git")
	return host
}

func (h *gitHost) behave(behaviour func(http.ResponseWriter, *http.Request) bool) {
	h.behaviour.Store(&behaviour)
}

func (h *gitHost) recover() { h.behaviour.Store(nil) }

func unavailable(out http.ResponseWriter, r *http.Request) bool {
	_, token, _ := r.BasicAuth()
	http.Error(out, "no service for "+token, http.StatusServiceUnavailable)
	return true
}

// fromTheClone is what the standard report's comment says once the provider can be read.
const fromTheClone = "has no diff suppression"

// providerAt240 has the release that the standard report is about.
func providerAt240(t testing.TB) *gittest.Repo {
	data := gittest.NewProvider(t)
	data.Tag("v2.4.0")
	return data
}

func mergeFix(data *gittest.Repo) {
	data.Commit("Ignore letter case (#812)", gittest.Files{
		gittest.RecordFile: gittest.Record("ForceNew: true,", "ForceNew: true,\n\t\t\t\tDiffSuppressFunc: sameFold,"),
	})
}

func (w *world) hasClone(repo *ghtest.Repo) bool {
	_, err := os.Stat(filepath.Join(w.database.DataDir, "clones", fmt.Sprint(repo.ID)))
	return err == nil
}
