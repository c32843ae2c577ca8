package lab

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/tftriage/tftriage/internal/lab/provider"
)

const (
	repositoryRoot = "../.."
	platform       = runtime.GOOS + "_" + runtime.GOARCH
)

// sharedDir holds what all scenarios share: the binaries and the provider mirror.
var sharedDir string

func TestMain(m *testing.M) {
	var err error
	if sharedDir, err = os.MkdirTemp("", "tftriage-lab"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(sharedDir)
	m.Run()
}

// tool is Terraform or OpenTofu, by the name of its command.
type tool string

// withEachTool runs a test once for each tool, in parallel.
func withEachTool(t *testing.T, test func(*testing.T, tool)) {
	t.Parallel()
	for _, tool := range []tool{"terraform", "tofu"} {
		t.Run(string(tool), func(t *testing.T) {
			if _, err := exec.LookPath(string(tool)); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			} else if err != nil {
				t.Fatal(err)
			}
			t.Parallel()
			test(t, tool)
		})
	}
}

// botBinary returns the path of tftriage.
var botBinary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("TFTRIAGE_LAB_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	path := filepath.Join(sharedDir, "tftriage")
	return path, goBuild(repositoryRoot, "-o", path, "./cmd/bot")
})

// cliConfig builds the provider and returns a CLI configuration that installs it
// from a directory. It has no direct method, so no registry can be reached.
var cliConfig = sync.OnceValues(func() (string, error) {
	// The tools hash the plugin at every command, so a small one is faster.
	plugin := filepath.Join(sharedDir, "plugin")
	if err := goBuild(".", "-ldflags=-s -w", "-o", plugin, "./terraform-provider-acme"); err != nil {
		return "", err
	}
	for _, host := range []string{"registry.terraform.io", "registry.opentofu.org"} {
		for _, release := range []provider.Release{provider.Previous, provider.Current, provider.Next} {
			dir := filepath.Join(mirrorDir(), host, "acme", "acme", string(release), platform)
			name := "terraform-provider-acme_v" + string(release)
			if err := errors.Join(os.MkdirAll(dir, 0o700), os.Link(plugin, filepath.Join(dir, name))); err != nil {
				return "", err
			}
		}
	}
	path := filepath.Join(sharedDir, "cli.tfrc")
	config := fmt.Appendf(nil, "provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", mirrorDir())
	return path, os.WriteFile(path, config, 0o600)
})

func mirrorDir() string { return filepath.Join(sharedDir, "mirror") }

func goBuild(dir string, args ...string) error {
	build := exec.Command("go", append([]string{"build"}, args...)...)
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", build, err, output)
	}
	return nil
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// outlineClone returns a git repository that has testdata/outline at each release.
var outlineClone = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(sharedDir, "outline")
	err := os.CopyFS(filepath.Join(dir, "acme"), os.DirFS(filepath.Join("testdata", "outline")))
	git := func(args ...string) {
		cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Lab", "-c", "user.email=lab@acme.example"}, args...)...)
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_AUTHOR_DATE=2024-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2024-01-01T00:00:00Z"}
		if output, failure := cmd.CombinedOutput(); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w\n%s", cmd, failure, output))
		}
	}
	git("init", "--initial-branch=main")
	git("add", ".")
	for _, release := range []provider.Release{provider.Previous, provider.Current, provider.Next} {
		git("commit", "--allow-empty", "-m", "Release "+string(release))
		git("tag", "v"+string(release))
	}
	return dir, err
})
