// Package git runs the git program on a clone.
//
// Only plumbing commands read the clone, so a user's git configuration cannot
// change their output. Arguments are constants; object names go through standard
// input. Reading never writes to the clone and never reaches the network.
package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// ErrShallow reports a shallow clone.
var ErrShallow = errors.New("a shallow clone")

// Repo is a clone on disk, bare or not.
type Repo struct {
	dir string
}

// Open checks that dir is a clone with its whole history.
func Open(ctx context.Context, dir string) (Repo, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return Repo{}, err
	}
	if _, err := os.Stat(abs); err != nil {
		return Repo{}, fmt.Errorf("opening the clone: %w", err)
	}
	repo := Repo{dir: abs}
	if _, err := os.Stat(filepath.Join(abs, ".git")); err == nil {
		repo.dir = filepath.Join(abs, ".git")
	}
	shallow, err := repo.output(ctx, "rev-parse", "--is-shallow-repository")
	if errors.Is(err, exec.ErrNotFound) || ctx.Err() != nil {
		return Repo{}, err
	}
	if err != nil {
		return Repo{}, fmt.Errorf("%s is not the top directory of a git clone: %w", dir, err)
	}
	if shallow == "true" {
		return Repo{}, fmt.Errorf("%s is %w; run `git fetch --unshallow --tags` in it", dir, ErrShallow)
	}
	return repo, nil
}

// Dir is the absolute path of the git directory.
func (r Repo) Dir() string { return r.dir }

func (r Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--git-dir=" + r.dir}, args...)...)
	// An empty list of protocols stops a partial clone from fetching what it lacks.
	cmd.Env = append(environment(), "GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1")
	cmd.WaitDelay = time.Second
	return cmd
}

// environment returns this process's environment without its secrets, and without the
// variables that would point git at another repository or make it trace its requests.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "TFTRIAGE_") || strings.HasPrefix(entry, "GITHUB_TOKEN=") ||
			strings.HasPrefix(entry, "GIT_") && !strings.HasPrefix(entry, "GIT_SSL_") && !strings.HasPrefix(entry, "GIT_EXEC_PATH=")
	})
	return append(env, "GIT_TERMINAL_PROMPT=0", "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C")
}

func (r Repo) output(ctx context.Context, args ...string) (string, error) {
	cmd := r.command(ctx, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", failure(ctx, args[0], err, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// records runs a command with lines as its input, and passes on each
// NUL-terminated record of its output. Git can fail after partial output, so the
// records count only if the result is nil.
func (r Repo) records(ctx context.Context, lines []string, each func(string), args ...string) error {
	cmd := r.command(ctx, args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(lines, "\n")+"\n"), &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return failure(ctx, args[0], err, &stderr)
	}
	out := bufio.NewReaderSize(stdout, 1<<16)
	record, readErr := out.ReadString(0)
	for ; readErr == nil; record, readErr = out.ReadString(0) {
		each(record[:len(record)-1])
	}
	if err := cmd.Wait(); err != nil {
		return failure(ctx, args[0], err, &stderr)
	}
	if !errors.Is(readErr, io.EOF) {
		return failure(ctx, args[0], readErr, &stderr)
	}
	return nil
}

func failure(ctx context.Context, name string, err error, stderr *bytes.Buffer) error {
	if ctx.Err() != nil {
		return fmt.Errorf("git %s: %w", name, ctx.Err())
	}
	if said := strings.TrimSpace(stderr.String()); said != "" {
		return fmt.Errorf("git %s: %w: %.300q", name, err, said)
	}
	return fmt.Errorf("git %s: %w", name, err)
}
