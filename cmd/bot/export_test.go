package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestExportCommand(t *testing.T) {
	github := ghtest.Start(t)
	repo := github.AddRepo("acme/provider")
	repo.SetPrivate(true)
	repo.AddComment(repo.AddIssue(ghtest.Issue{Title: "First"}), ghtest.Comment{Body: "Same here"})
	repo.AddIssue(ghtest.Issue{Title: "Second"})
	t.Setenv("TFTRIAGE_GITHUB_API_URL", github.URL)

	export := func(token, name string) (stdout, stderr string, err error) {
		t.Setenv("GITHUB_TOKEN", token)
		var out, progress bytes.Buffer
		root := newRootCommand()
		root.SetArgs([]string{"export", name})
		root.SetOut(&out)
		root.SetErr(&progress)
		err = root.ExecuteContext(t.Context())
		return out.String(), progress.String(), err
	}

	stdout, stderr, err := export(github.Token+"\r\n", "ACME/Provider")
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	if err != nil || len(lines) != 2 || !strings.Contains(lines[0], "Same here") || !strings.Contains(lines[1], `"title":"Second"`) {
		t.Errorf("got %s, %v", stdout, err)
	}
	if want := "Reading issues\nReading comments\nReading events\nIssues exported from acme/provider: 2\n"; stderr != want {
		t.Errorf("progress: %q", stderr)
	}

	for _, test := range []struct{ token, name, want string }{
		{"", "acme/provider", "needs a GITHUB_TOKEN"},
		{"wrong", "acme/provider", "check GITHUB_TOKEN"},
		{"", "provider", "OWNER/NAME"},
	} {
		if stdout, _, err := export(test.token, test.name); stdout != "" || err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %q, %v", test, stdout, err)
		}
	}
}
