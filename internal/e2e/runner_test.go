package e2e

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
)

// step is one of a workflow's, or of a composite action's.
type step struct {
	ID, If, Uses, Shell, Run string
	With, Env                map[string]string
}

type actionFile struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

type workflowFile struct {
	On   map[string]yaml.Node
	Jobs map[string]struct {
		Permissions map[string]string
		Steps       []step
	}
}

func readYAML[T any](t testing.TB, path string) (file T) {
	data, err := os.ReadFile(path)
	check(t, err)
	check(t, yaml.Unmarshal(data, &file))
	return file
}

// runner runs examples/workflow.yml, and through it action.yml, as GitHub's runner would.
// It imitates the three actions of GitHub's that they use. It ignores the job's "if" and its
// concurrency group, on which nothing may depend. A test may change its fields between jobs.
type runner struct {
	*world
	git         *gittest.Repo
	permissions map[string]string
	// checkout and inputs are the "with" of the workflow's two steps.
	checkout, inputs map[string]string
	// ref is what the action is pinned to, and release the files of that release.
	ref     string
	release map[string][]byte
	// cache is the folder of the newest saved cache, or empty.
	cache string

	// attempts counts the jobs for each payload, so a repeated event is a re-run.
	attempts       map[string]int
	dir, serverURL string
	workflow       workflowFile
}

const releaseArchive = "tftriage_1.2.3_linux_amd64.tar.gz"

func (w *world) runner(git *gittest.Repo) *runner {
	r := &runner{world: w, git: git, ref: "v1.2.3", dir: w.t.TempDir(), inputs: map[string]string{}, attempts: map[string]int{}}
	r.workflow = readYAML[workflowFile](w.t, "../../examples/workflow.yml")
	r.permissions, r.checkout = r.workflow.Jobs["triage"].Permissions, r.workflow.Jobs["triage"].Steps[0].With
	// A script stands in for the binary, which would take seconds to pack and unpack.
	archive := packed(w.t, "#!/bin/sh\nexec '"+binary+"' \"$@\"\n")
	r.release = map[string][]byte{releaseArchive: archive, "checksums.txt": fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(archive), releaseArchive)}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		file, ok := r.release[strings.TrimPrefix(request.URL.Path, "/tftriage/tftriage/releases/download/v1.2.3/")]
		if !ok {
			out.WriteHeader(http.StatusNotFound)
		}
		_, _ = out.Write(file)
	}))
	w.t.Cleanup(server.Close)
	r.serverURL = server.URL
	return r
}

func packed(t testing.TB, program string) []byte {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipped)
	check(t, archive.WriteHeader(&tar.Header{Name: "tftriage", Mode: 0o755, Size: int64(len(program))}))
	_, err := archive.Write([]byte(program))
	check(t, cmp.Or(err, archive.Close(), zipped.Close()))
	return data.Bytes()
}

// job is one run of the workflow.
type job struct {
	*runner
	event ghtest.Webhook
	// context holds what an expression can name.
	context map[string]string
	environ []string

	failed       bool
	log, summary string
	outputs      map[string]string
	// lastScriptAt is when the last script began, and lastScriptCPU the processor time that it took.
	lastScriptAt  time.Time
	lastScriptCPU time.Duration
}

var schedule = ghtest.Webhook{Event: "schedule", Payload: []byte(`{"schedule": "17 */6 * * *"}`)}

// run expects the job to succeed.
func (r *runner) run(event ghtest.Webhook) *job {
	r.t.Helper()
	j := r.try(event)
	if j.failed {
		r.t.Fatalf("the job for %s failed:\n%s", event.Event, j.log)
	}
	if strings.Count(strings.TrimSpace(j.summary), "\n") == 0 {
		r.t.Errorf("the summary for %s says nothing: %q", event.Event, j.summary)
	}
	return j
}

func (r *runner) try(event ghtest.Webhook) *job {
	j, action := r.newJob(event), readYAML[actionFile](r.t, "../../action.yml")
	j.checkOut()
	for name, input := range action.Inputs {
		j.context["inputs."+name] = cmp.Or(r.inputs[name], j.expand(input.Default))
	}
	for _, s := range action.Runs.Steps {
		if j.holds(s.If) {
			j.runStep(s)
		}
	}
	for name, output := range action.Outputs {
		j.outputs[name] = j.expand(output.Value)
	}
	return j
}

func (r *runner) newJob(event ghtest.Webhook) *job {
	var trigger struct{ Types []string }
	node, listed := r.workflow.On[event.Event]
	if _ = node.Decode(&trigger); !listed || event.Action != "" && !slices.Contains(trigger.Types, event.Action) {
		r.t.Fatalf("the workflow does not run on %s.%s", event.Event, event.Action)
	}
	temp, workspace := filepath.Join(r.dir, "temp"), filepath.Join(r.dir, "work space")
	actionPath, err := filepath.Abs("../..")
	check(r.t, cmp.Or(err, os.RemoveAll(temp), os.MkdirAll(temp, 0o700), os.WriteFile(filepath.Join(temp, "event.json"), event.Payload, 0o600)))
	r.attempts[string(event.Payload)]++
	attempt := fmt.Sprint(r.attempts[string(event.Payload)])
	return &job{runner: r, event: event, outputs: map[string]string{}, context: map[string]string{
		"github.token": r.repo.WorkflowToken(r.permissions), "github.workspace": workspace, "runner.temp": temp,
		"github.action_repository": "tftriage/tftriage", "github.action_ref": r.ref, "github.run_id": "1", "github.run_attempt": attempt,
	}, environ: append(toolEnvironment(),
		"GITHUB_EVENT_NAME="+event.Event, "GITHUB_EVENT_PATH="+filepath.Join(temp, "event.json"), "GITHUB_REPOSITORY="+r.repo.FullName(),
		"GITHUB_WORKFLOW_REF="+r.repo.FullName()+"/"+workflowPath+"@refs/heads/main", "GITHUB_ACTION_PATH="+actionPath,
		"GITHUB_API_URL="+r.github.URL, "GITHUB_SERVER_URL="+r.serverURL, "GITHUB_WORKSPACE="+workspace, "GITHUB_RUN_ATTEMPT="+attempt,
		"RUNNER_TEMP="+temp, "RUNNER_OS=Linux", "RUNNER_ARCH=X64", "TFTRIAGE_RETRY_DELAY=100ms",
	)}
}

const workflowPath = ".github/workflows/tftriage.yml"

// toolEnvironment is what git and Go need of the test's own.
func toolEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return !strings.HasPrefix(entry, "GO") && !strings.HasPrefix(entry, "PATH=") && !strings.HasPrefix(entry, "HOME=")
	})
}

func (j *job) checkOut() {
	workspace := j.context["github.workspace"]
	check(j.t, cmp.Or(os.RemoveAll(workspace), os.Mkdir(workspace, 0o700)))
	if j.git == nil {
		return
	}
	args := []string{"clone", "--quiet", "--shared", "--no-checkout", j.git.Dir, workspace}
	if depth := cmp.Or(j.checkout["fetch-depth"], "1"); depth != "0" {
		args = []string{"clone", "--quiet", "--depth=" + depth, "file://" + j.git.Dir, workspace}
	}
	if out, err := exec.Command("git", args...).CombinedOutput(); err != nil {
		j.t.Fatalf("checkout: %v\n%s", err, out)
	}
}

var (
	expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)
	comparison = regexp.MustCompile(`^(\S+) ([=!]=) '(.*)'$`)
)

func (j *job) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(found string) string { return j.value(expression.FindStringSubmatch(found)[1]) })
}

func (j *job) value(name string) string {
	value, known := j.context[name]
	if !known && !strings.HasPrefix(name, "steps.") {
		j.t.Fatalf("the runner does not know %q", name)
	}
	return value
}

// holds evaluates a step's "if". Unless that names a status, a failure skips the step.
func (j *job) holds(condition string) bool {
	condition, despiteFailure := strings.CutPrefix(expression.ReplaceAllString(condition, "$1"), "!cancelled() && ")
	if j.failed && !despiteFailure || condition == "" {
		return !j.failed
	}
	parts := comparison.FindStringSubmatch(condition)
	if parts == nil {
		j.t.Fatalf("the runner cannot evaluate %q", condition)
	}
	return (j.value(parts[1]) == parts[3]) == (parts[2] == "==")
}

func (j *job) runStep(s step) {
	switch name, _, _ := strings.Cut(s.Uses, "@"); name {
	case "":
		j.runScript(s)
	case "actions/setup-go": // The test's own Go serves.
	case "actions/cache/restore":
		if j.cache != "" && strings.HasPrefix(j.expand(s.With["key"]), s.With["restore-keys"]) {
			check(j.t, os.CopyFS(j.expand(s.With["path"]), os.DirFS(j.cache)))
		}
	case "actions/cache/save":
		if strings.HasPrefix(j.event.Event, "issue") {
			j.t.Error("GitHub refuses to save a cache on " + j.event.Event)
		}
		j.cache = filepath.Join(j.t.TempDir(), "cache")
		check(j.t, os.CopyFS(j.cache, os.DirFS(j.expand(s.With["path"]))))
	default:
		j.t.Fatalf("the runner does not have %s", s.Uses)
	}
}

func (j *job) runScript(s step) {
	if s.Shell != "bash" || strings.Contains(s.Run, "${{") {
		j.t.Fatalf("a step must use bash, and get its values through env: %+v", s)
	}
	output, summary := filepath.Join(j.dir, "output"), filepath.Join(j.dir, "summary")
	check(j.t, cmp.Or(os.WriteFile(output, nil, 0o600), os.WriteFile(summary, nil, 0o600)))
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	cmd.Dir, cmd.Env = j.context["github.workspace"], append(slices.Clone(j.environ), "GITHUB_OUTPUT="+output, "GITHUB_STEP_SUMMARY="+summary)
	for _, name := range slices.Sorted(maps.Keys(s.Env)) {
		cmd.Env = append(cmd.Env, name+"="+j.expand(s.Env[name]))
	}
	j.lastScriptAt = time.Now()
	log, err := cmd.CombinedOutput()
	j.lastScriptCPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	j.log, j.failed = j.log+string(log), j.failed || err != nil
	outputs, outputErr := os.ReadFile(output)
	written, summaryErr := os.ReadFile(summary)
	check(j.t, cmp.Or(outputErr, summaryErr))
	j.summary += string(written)
	for line := range strings.Lines(string(outputs)) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		j.context["steps."+s.ID+".outputs."+name] = value
	}
}
