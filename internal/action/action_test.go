package action

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
)

// Runs that reach GitHub are tested in package e2e.
func TestARunThatHasNothingToWorkOn(t *testing.T) {
	const onPull = `{"issue": {"number": 3, "pull_request": {}}, "repository": {"id": 7, "full_name": "acme/dns"}}`
	github := ghtest.Start(t)
	for name, c := range map[string]struct {
		event, payload, variable, says string
		fails                          bool
	}{
		"outside a workflow":  {says: "this command is a step of a workflow", fails: true},
		"no token":            {event: "schedule", payload: "{}", variable: "GITHUB_TOKEN= ", says: "GITHUB_TOKEN is not set", fails: true},
		"a person's token":    {event: "schedule", payload: "{}", variable: "GITHUB_TOKEN=ghp_x", says: "is a person's token", fails: true},
		"no repository":       {event: "schedule", payload: "{}", variable: "GITHUB_REPOSITORY=dns", says: "not OWNER/NAME", fails: true},
		"no event file":       {event: "issues", variable: "GITHUB_EVENT_PATH=missing\n::error::typed", says: "missing%0A::error::typed", fails: true},
		"an empty event":      {event: "issues", says: "does not hold the JSON of an event", fails: true},
		"no issue":            {event: "issues", payload: "{}", says: "names no issue", fails: true},
		"a pull request":      {event: "issue_comment", payload: onPull, says: "::notice title=tftriage::Pull requests are not triaged."},
		"with a BOM and CRLF": {event: "issue_comment", payload: "\ufeff" + onPull + "\r\n", says: "Pull requests are not triaged."},
		"another branch":      {event: "push", payload: `{"ref": "refs/heads/try", "repository": {"default_branch": "main"}}`, says: "Only a push to the default branch"},
		"another event":       {event: "pull_request_target", payload: "{}", says: "Only the events"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "event.json")
			if err := os.WriteFile(path, []byte(c.payload), 0o600); err != nil {
				t.Fatal(err)
			}
			environ := []string{
				"GITHUB_EVENT_NAME=" + c.event, "GITHUB_EVENT_PATH=" + path, "GITHUB_REPOSITORY=acme/dns", "GITHUB_TOKEN=token",
				"GITHUB_API_URL=" + github.URL, "GITHUB_SERVER_URL=" + github.URL, "RUNNER_TEMP=" + dir, c.variable,
			}
			var printed strings.Builder
			err := Run(t.Context(), Options{}, environ, &printed)
			if err != nil {
				printed.WriteString(err.Error())
			}
			if (err != nil) != c.fails || !strings.Contains(printed.String(), c.says) {
				t.Errorf("got %v, and it printed:\n%s", err, &printed)
			}
		})
	}
	if requests := github.Requests(); len(requests) > 0 {
		t.Errorf("it asked GitHub: %+v", requests)
	}
}
