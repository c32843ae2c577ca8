package action

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/caarlos0/env/v11"

	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/internal/operator"
)

// environment holds the runner's standard variables.
type environment struct {
	EventName  string `env:"GITHUB_EVENT_NAME"`
	EventPath  string `env:"GITHUB_EVENT_PATH"`
	Repository string `env:"GITHUB_REPOSITORY"`
	Token      string `env:"GITHUB_TOKEN"`
	APIURL     string `env:"GITHUB_API_URL"`
	ServerURL  string `env:"GITHUB_SERVER_URL"`
	// Attempt is above 1 when someone has re-run the job.
	Attempt int `env:"GITHUB_RUN_ATTEMPT"`
	// WorkflowRef is OWNER/NAME/PATH@REF.
	WorkflowRef string `env:"GITHUB_WORKFLOW_REF"`
	Workspace   string `env:"GITHUB_WORKSPACE"`
	Temp        string `env:"RUNNER_TEMP"`
	OutputPath  string `env:"GITHUB_OUTPUT"`
	SummaryPath string `env:"GITHUB_STEP_SUMMARY"`

	// server holds the TFTRIAGE_ variables, such as the model's.
	server operator.Settings
}

var personalToken = regexp.MustCompile(`^(gh[pou]|github_pat)_`)

func readEnvironment(environ []string) (environment, error) {
	e, err := env.ParseAsWithOptions[environment](env.Options{Environment: env.ToMap(environ)})
	e.Token = strings.TrimSpace(e.Token)
	switch {
	case err != nil:
		return e, err
	case e.EventName == "" || e.EventPath == "":
		return e, errors.New("GITHUB_EVENT_NAME or GITHUB_EVENT_PATH is not set: this command is a step of a workflow, such as examples/workflow.yml")
	case !ghdata.IsFullName(e.Repository):
		return e, fmt.Errorf("GITHUB_REPOSITORY is %q, and not OWNER/NAME", e.Repository)
	case e.Token == "":
		return e, errors.New("GITHUB_TOKEN is not set: give the step `env: {GITHUB_TOKEN: ${{ github.token }}}`")
	case personalToken.MatchString(e.Token):
		return e, errors.New("GITHUB_TOKEN is a person's token: the Action knows its comments only by the workflow's own, ${{ github.token }}")
	}
	// The runner's addresses win, since its token is good nowhere else.
	if e.APIURL != "" {
		environ = append(environ[:len(environ):len(environ)], "TFTRIAGE_GITHUB_API_URL="+e.APIURL, "TFTRIAGE_GITHUB_WEB_URL="+e.ServerURL)
	}
	e.server, err = operator.Load(environ)
	return e, err
}

func (e environment) withDefaults(o Options) Options {
	o.GitDir = cmp.Or(o.GitDir, e.Workspace, ".")
	o.CacheDir = cmp.Or(o.CacheDir, filepath.Join(cmp.Or(e.Temp, os.TempDir()), "tftriage-cache"))
	return o
}

// workflowPath is the running workflow's file in the repository, or the folder of them all.
func (e environment) workflowPath() string {
	const folder = ".github/workflows/"
	_, rest, _ := strings.Cut(e.WorkflowRef, "/"+folder)
	file, _, _ := strings.Cut(rest, "@")
	return folder + file
}
