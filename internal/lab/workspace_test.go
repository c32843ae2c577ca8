package lab

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

// workspace is a user's directory, with a remote API of its own inside it.
type workspace struct {
	t    *testing.T
	tool tool
	dir  string
	api  remote.API
	// logLevel is TF_LOG.
	logLevel string
}

func emptyWorkspace(t *testing.T, tool tool) *workspace {
	dir := t.TempDir()
	return &workspace{t: t, tool: tool, dir: dir, api: remote.API{Dir: filepath.Join(dir, "remote")}}
}

// newWorkspace returns an initialised workspace.
func newWorkspace(t *testing.T, tool tool, constraint, config string) *workspace {
	w := emptyWorkspace(t, tool)
	check(t, os.Mkdir(w.api.Dir, 0o700))
	w.require(constraint)
	w.write(mainFile, config)
	w.succeed("init")
	return w
}

// fork copies the workspace, state and remote objects included, for a subtest.
func (w *workspace) fork(t *testing.T) *workspace {
	fork := emptyWorkspace(t, w.tool)
	check(t, os.CopyFS(fork.dir, os.DirFS(w.dir)))
	return fork
}

// run returns a command's output, in colour as users see it, and its exit code.
func (w *workspace) run(args ...string) (string, int) {
	w.t.Helper()
	config, err := cliConfig()
	check(w.t, err)
	cmd := exec.CommandContext(w.t.Context(), string(w.tool), args...)
	cmd.Dir = w.dir
	// Nothing of the developer's own settings or credentials is passed on.
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + w.dir, remote.DirVariable + "=" + w.api.Dir,
		"CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE=" + config,
		"TF_LOG=" + w.logLevel, "TF_INPUT=0", "TF_CLI_ARGS_apply=-auto-approve", "TF_CLI_ARGS_destroy=-auto-approve",
		// Each command starts the plugin several times; these make a start cheaper.
		"TF_DISABLE_PLUGIN_TLS=1", "GOGC=400",
	}
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		check(w.t, err)
	}
	w.t.Logf("$ %s %s\n%s", w.tool, strings.Join(args, " "), output)
	return string(output), cmd.ProcessState.ExitCode()
}

func (w *workspace) expect(want int, args ...string) string {
	w.t.Helper()
	output, code := w.run(args...)
	if code != want {
		w.t.Fatalf("%s %s: exit code %d, want %d", w.tool, strings.Join(args, " "), code, want)
	}
	return output
}

func (w *workspace) succeed(args ...string) string {
	w.t.Helper()
	return w.expect(0, args...)
}

func (w *workspace) fail(args ...string) string {
	w.t.Helper()
	return w.expect(1, args...)
}

// pendingPlan returns a plan that must have changes.
func (w *workspace) pendingPlan() string {
	w.t.Helper()
	return w.expect(2, "plan", "-detailed-exitcode")
}

func (w *workspace) wantCleanPlan() {
	w.t.Helper()
	w.expect(0, "plan", "-detailed-exitcode")
}

func (w *workspace) objects() map[string]remote.Object {
	objects, err := w.api.List("*")
	check(w.t, err)
	return objects
}

// destroyedSince names those of the objects that are now gone or recreated.
func (w *workspace) destroyedSince(before map[string]remote.Object) []string {
	var destroyed []string
	now := w.objects()
	for name, object := range before {
		if now[name].Serial != object.Serial {
			destroyed = append(destroyed, name)
		}
	}
	return destroyed
}

func (w *workspace) read(file string) string {
	text, err := os.ReadFile(filepath.Join(w.dir, file))
	check(w.t, err)
	return string(text)
}

func (w *workspace) write(file, text string) {
	check(w.t, os.WriteFile(filepath.Join(w.dir, file), []byte(text), 0o600))
}
