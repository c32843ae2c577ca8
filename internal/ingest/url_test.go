package ingest

import (
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestReadURL(t *testing.T) {
	f := newFixture(t)
	other := f.github.AddRepo("acme/other")
	other.AddIssue(ghtest.Issue{})
	f.remote.AddComment(f.remote.AddIssue(ghtest.Issue{Title: "Moved"}), ghtest.Comment{Body: "More"})
	f.remote.TransferIssue(1, other)
	for _, path := range []string{"/acme/other/issues/2", "/ACME/Other/issues/2/?x=1#issuecomment-5", "/acme/provider/issues/1"} {
		issue, repo, err := ReadURL(t.Context(), f.reader.Client, f.github.URL, f.github.URL+path)
		if err != nil || repo != "acme/other" || issue.Number != 2 || issue.Title != "Moved" || len(issue.Comments) != 1 {
			t.Errorf("%s: got %+v in %s, %v", path, issue, repo, err)
		}
	}
}

func TestReadURLRefusals(t *testing.T) {
	f, elsewhere := newFixture(t), ghtest.Start(t)
	f.remote.AddPull(ghtest.Issue{}, ghtest.Pull{})
	for link, want := range map[string]string{
		elsewhere.URL + "/acme/provider/issues/1": "set TFTRIAGE_GITHUB_API_URL",
		f.github.URL + "/acme/provider":           "OWNER/NAME/issues/123",
		f.github.URL + "/acme/../issues/1":        "not a repository's OWNER/NAME",
		f.github.URL + "/acme/provider/pull/1":    "is a pull request",
		f.github.URL + "/acme/provider/issues/9":  "has no issue 9",
	} {
		if _, _, err := ReadURL(t.Context(), f.reader.Client, f.github.URL, link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", link, err, want)
		}
	}
	if got := elsewhere.Requests(); len(got) > 0 {
		t.Errorf("the other host got %+v", got)
	}
}
