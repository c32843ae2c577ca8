package git_test

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/gittest"
)

var token = "ghs" + "_" + strings.Repeat("t0k", 12)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/repo.git"
}

func TestFetchKeepsUpAndStoresNoToken(t *testing.T) {
	origin := gittest.NewProvider(t)
	backend := origin.Handler()
	remote := git.Remote{Branch: "main", Token: token, URL: serve(t, func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != token {
			http.NotFound(w, r)
			return
		}
		backend.ServeHTTP(w, r)
	})}
	dir := filepath.Join(t.TempDir(), "clone.git")
	if err := git.Fetch(t.Context(), dir, remote); err != nil {
		t.Fatal(err)
	}
	origin.Switch("trunk")
	want := origin.Commit("More", gittest.Files{"a.go": "package a\n"})
	origin.Tag("v2.0.0")
	origin.Git("", "tag", "--delete", "v1.0.0")
	remote.Branch = "trunk"
	// A crash can leave a lock, and a ref with nothing in it.
	for _, name := range []string{"default.lock", "default"} {
		if err := os.WriteFile(filepath.Join(dir, "refs", "heads", name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := git.Fetch(t.Context(), dir, remote); err != nil {
		t.Fatal(err)
	}

	clone, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	head, _ := clone.Head(t.Context())
	if tags, err := clone.Tags(t.Context()); err != nil || head != want || len(tags) != 1 || tags[0].Commit != want {
		t.Errorf("head %s, tags %v, error %v", head, tags, err)
	}
	err = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(token)) || bytes.Contains(content, []byte("Authorization")) {
			t.Errorf("%s holds the token", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheTokenIsNeitherRepeatedNorRedirected(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("followed a redirect") })
	for name, handler := range map[string]http.HandlerFunc{
		"echo": func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, strings.Repeat("x", 250)+token+" "+r.Header.Get("Authorization"), http.StatusForbidden)
		},
		"redirect": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, elsewhere+"/info/refs?service=git-upload-pack", http.StatusFound)
		},
	} {
		err := git.Fetch(t.Context(), t.TempDir(), git.Remote{URL: serve(t, handler), Branch: "main", Token: token})
		if err == nil || strings.Contains(err.Error(), "t0k") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFetchRefusesOddRemotes(t *testing.T) {
	origin := gittest.NewProvider(t)
	address := serve(t, origin.Handler().ServeHTTP)
	for _, remote := range []git.Remote{
		{URL: origin.Dir, Branch: "main"},
		{URL: "file://" + origin.Dir, Branch: "main"},
		{URL: strings.Replace(address, "//", "//user@", 1), Branch: "main"},
		{URL: address, Branch: "*"},
		{URL: address, Branch: "main:refs/heads/other"},
	} {
		if git.Fetch(t.Context(), t.TempDir(), remote) == nil {
			t.Errorf("fetched %+v", remote)
		}
	}
}
