// Package gittest builds small git repositories for tests, and serves them over HTTP.
package gittest

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Files maps paths to their new content. Empty content deletes a file.
type Files map[string]string

// Repo is a bare repository with a clock that each commit and tag moves on by a day.
type Repo struct {
	t testing.TB
	// Dir is the git directory.
	Dir string
	// Now is the time of the last commit or tag. Set it to move the clock.
	Now    time.Time
	branch string
	tips   map[string]string
}

// New makes an empty repository whose default branch is main.
func New(t testing.TB) *Repo {
	t.Helper()
	r := &Repo{
		t: t, Dir: filepath.Join(t.TempDir(), "repo.git"), branch: "main", tips: map[string]string{},
		Now: time.Date(2025, 1, 1, 12, 0, 0, 0, time.UTC),
	}
	r.Git("", "init", "--quiet", "--bare", "--template=", "--initial-branch=main")
	return r
}

// Git runs a command in the repository, with the given input.
func (r *Repo) Git(input string, args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", append([]string{"--git-dir=" + r.Dir, "-c", "core.fsync=none"}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", args[0], err, out)
	}
	return strings.TrimSpace(string(out))
}

// Commit adds a commit to the current branch and returns its hash.
func (r *Repo) Commit(message string, files Files) string {
	r.t.Helper()
	return r.Merge("", message, files)
}

// Merge is Commit with another branch as the second parent. The files are the
// merge's whole difference from the current branch.
func (r *Repo) Merge(branch, message string, files Files) string {
	r.t.Helper()
	var script strings.Builder
	fmt.Fprintf(&script, "commit refs/heads/%s\nmark :1\ncommitter %s\ndata %d\n%s\n", r.branch, r.tick(), len(message), message)
	if tip := r.tips[r.branch]; tip != "" {
		fmt.Fprintf(&script, "from %s\n", tip)
	}
	if branch != "" {
		fmt.Fprintf(&script, "merge %s\n", r.tips[branch])
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if content := files[path]; content == "" {
			fmt.Fprintf(&script, "D %s\n", path)
		} else {
			fmt.Fprintf(&script, "M 644 inline %s\ndata %d\n%s\n", path, len(content), content)
		}
	}
	r.tips[r.branch] = r.Git(script.String()+"\nget-mark :1\n", "fast-import", "--quiet", "--force")
	return r.tips[r.branch]
}

// Tag puts an annotated tag on the current branch.
func (r *Repo) Tag(name string) {
	r.t.Helper()
	r.Git(fmt.Sprintf("tag %s\nfrom %s\ntagger %s\ndata 0\n", name, r.tips[r.branch], r.tick()), "fast-import", "--quiet")
}

// Switch makes a branch the current one. A new branch starts where the current one is.
func (r *Repo) Switch(branch string) {
	if r.tips[branch] == "" {
		r.tips[branch] = r.tips[r.branch]
	}
	r.branch = branch
}

// Reset makes the current branch's next commit a child of the given one, as a force-push does.
func (r *Repo) Reset(commit string) { r.tips[r.branch] = commit }

func (r *Repo) tick() string {
	r.Now = r.Now.AddDate(0, 0, 1)
	return fmt.Sprintf("Tester <tester@example.com> %d +0000", r.Now.Unix())
}

// Existing stands for a repository from elsewhere, which is only to be served.
func Existing(t testing.TB, gitDir string) *Repo {
	t.Helper()
	r := &Repo{t: t, Dir: filepath.Join(t.TempDir(), "repo.git")}
	if err := os.Symlink(gitDir, r.Dir); err != nil {
		t.Fatal(err)
	}
	return r
}

// Handler serves the repository at /repo.git, with git's own smart HTTP.
func (r *Repo) Handler() http.Handler {
	r.t.Helper()
	program, err := exec.LookPath("git")
	if err != nil {
		r.t.Fatal(err)
	}
	return &cgi.Handler{
		Path: program, Args: []string{"http-backend"},
		Env: []string{"GIT_PROJECT_ROOT=" + filepath.Dir(r.Dir), "GIT_HTTP_EXPORT_ALL=1", "GIT_CONFIG_NOSYSTEM=1"},
	}
}
