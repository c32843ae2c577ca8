package lab

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// report is the part of `tftriage explain --format json` that the lab reads.
type report struct {
	Classes     []struct{ ID string }
	Resources   []string
	Values      []struct{ Go string }
	Workarounds []workaround
}

type workaround struct{ ID, Text string }

const issueForm = "%s\n\n### Versions\n\n```\n%s```\n\n### Configuration\n\n```hcl\n%s```\n\n### Output\n\n```\n%s\n```\n"

// explain files an issue with the workspace's versions and configuration, the
// reporter's words and the output, and returns the bot's report.
func (w *workspace) explain(s scenario, output string) report {
	binary, err := botBinary()
	check(w.t, err)
	// `version` also fails when the providers cannot be installed, after printing its own.
	versions, _ := w.run("version")

	var stderr strings.Builder
	cmd := exec.CommandContext(w.t.Context(), binary,
		"explain", "--format", "json", "--repo", "acme/terraform-provider-acme", "--title", "Bug report", "-")
	if s.withSource {
		clone, err := outlineClone()
		check(w.t, err)
		cmd.Args = append(cmd.Args, "--git-dir", clone)
	}
	if s.settings != "" {
		w.write("triage.yml", s.settings)
		cmd.Args = append(cmd.Args, "--config", filepath.Join(w.dir, "triage.yml"))
	}
	// Without the developer's settings the bot asks neither GitHub nor a model.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.dir}
	cmd.Stdin = strings.NewReader(fmt.Sprintf(issueForm, s.words, versions, w.read(mainFile), output))
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("tftriage explain: %v\n%s", err, &stderr)
	}
	w.t.Logf("$ tftriage explain\n%s", stdout)

	var result report
	check(w.t, json.Unmarshal(stdout, &result))
	return result
}
