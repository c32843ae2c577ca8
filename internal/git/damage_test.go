package git_test

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/gittest"
)

// cloned is a clone that has been fetched twice, so it has two packs.
type cloned struct {
	*testing.T
	origin *gittest.Repo
	remote git.Remote
	dir    string
}

func clone(t *testing.T) cloned {
	if testing.Short() {
		t.Skip("it runs git dozens of times")
	}
	t.Parallel()
	origin := gittest.NewProvider(t)
	c := cloned{t, origin, git.Remote{URL: serve(t, origin.Handler().ServeHTTP), Branch: "main"}, filepath.Join(t.TempDir(), "git")}
	c.must(git.Fetch(t.Context(), c.dir, c.remote))
	origin.Commit("More", gittest.Files{"a.go": "package a\n"})
	c.must(git.Fetch(t.Context(), c.dir, c.remote))
	// Only a new clone lacks this file.
	c.must(os.WriteFile(filepath.Join(c.dir, "original"), nil, 0o600))
	return c
}

// copyFor returns a copy to damage, which costs far less than cloning again.
func (c cloned) copyFor(t *testing.T) cloned {
	duplicate := cloned{t, c.origin, c.remote, filepath.Join(t.TempDir(), "git")}
	duplicate.must(os.CopyFS(duplicate.dir, os.DirFS(c.dir)))
	return duplicate
}

func (c cloned) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c cloned) wasReplaced() bool {
	_, err := os.Stat(filepath.Join(c.dir, "original"))
	return err != nil
}

// spoil rewrites the first file that matches a pattern, or deletes it for nil.
func (c cloned) spoil(pattern string, change func([]byte) []byte) {
	c.Helper()
	paths, _ := filepath.Glob(filepath.Join(c.dir, pattern))
	if len(paths) == 0 {
		c.Fatalf("the clone has no %s", pattern)
	}
	content, err := os.ReadFile(paths[0])
	c.must(err)
	c.must(os.Remove(paths[0]))
	if change != nil {
		c.must(os.WriteFile(paths[0], change(content), 0o600))
	}
}

func (c cloned) expectWhole() {
	c.Helper()
	if out, err := exec.Command("git", "--git-dir="+c.dir, "fsck", "--full").CombinedOutput(); err != nil {
		c.Fatalf("git fsck: %v\n%s", err, out)
	}
	repo, err := git.Open(c.Context(), c.dir)
	c.must(err)
	if head, err := repo.Head(c.Context()); head != c.origin.Git("", "rev-parse", "HEAD") {
		c.Errorf("the head is %q: %v", head, err)
	}
}

func halve(content []byte) []byte { return content[:len(content)/2] }

func TestADamagedCloneHeals(t *testing.T) {
	flipBit := func(content []byte) []byte { content[len(content)-30] ^= 1; return content }
	zero := func(content []byte) []byte { return make([]byte, len(content)) }
	damages := map[string]struct {
		file   string
		change func([]byte) []byte
	}{
		"truncated pack":  {"objects/pack/*.pack", halve},
		"truncated index": {"objects/pack/*.idx", halve},
		"lost pack":       {"objects/pack/*.pack", nil},
		"lost index":      {"objects/pack/*.idx", nil},
		"bit in a pack":   {"objects/pack/*.pack", flipBit},
		"zeroed ref":      {"refs/heads/default", zero},
		"ref to nothing":  {"refs/tags/v1.0.0", func([]byte) []byte { return bytes.Repeat([]byte("a"), 40) }},
		"zeroed HEAD":     {"HEAD", zero},
		"zeroed config":   {"config", zero},
	}
	for when, pushed := range map[string]bool{"with nothing new": false, "after a push": true} {
		t.Run(when, func(t *testing.T) {
			sound := clone(t)
			if pushed {
				sound.origin.Commit("Again", gittest.Files{"b.go": "package a\n"})
			}
			for name, damage := range damages {
				t.Run(name, func(t *testing.T) {
					c := sound.copyFor(t)
					c.spoil(damage.file, damage.change)
					c.must(git.Fetch(t.Context(), c.dir, c.remote))
					c.expectWhole()
				})
			}
		})
	}
}

func TestAKilledGitCostsNoNewClone(t *testing.T) {
	c := clone(t)
	for _, name := range []string{"config.lock", "packed-refs.lock", "refs/heads/default.lock", "objects/pack/tmp_pack_1", "../git.new"} {
		c.must(os.WriteFile(filepath.Join(c.dir, name), []byte("half"), 0o600))
	}
	c.origin.Commit("Again", gittest.Files{"b.go": "package a\n"})
	c.must(git.Fetch(t.Context(), c.dir, c.remote))
	c.expectWhole()
	if c.wasReplaced() {
		t.Error("cloned again")
	}
}

func TestAFaultOfTheRemoteDiscardsNothing(t *testing.T) {
	sound := clone(t)
	for _, status := range []int{http.StatusUnauthorized, http.StatusNotFound, http.StatusBadGateway, http.StatusOK} {
		c := sound.copyFor(t)
		faulty := git.Remote{Branch: "main", URL: serve(t, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "no", status) })}
		if err := git.Fetch(t.Context(), c.dir, faulty); err == nil || strings.Contains(err.Error(), "damaged") || c.wasReplaced() {
			t.Errorf("%d on a sound clone: %v", status, err)
		}
		c.expectWhole()

		c.spoil("objects/pack/*.pack", halve)
		if err := git.Fetch(t.Context(), c.dir, faulty); err == nil || !strings.Contains(err.Error(), "damaged") || c.wasReplaced() {
			t.Errorf("%d on a damaged clone: %v", status, err)
		}
		c.must(git.Fetch(t.Context(), c.dir, c.remote))
		c.expectWhole()
	}
}
