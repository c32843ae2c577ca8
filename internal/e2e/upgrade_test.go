package e2e

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
)

// releasedBinary returns the last release's binary, which .ci/release builds.
func releasedBinary(t *testing.T) string {
	path := os.Getenv("TFTRIAGE_TEST_RELEASED_BINARY")
	if path == "" {
		t.Skip("TFTRIAGE_TEST_RELEASED_BINARY is not set")
	}
	return path
}

func TestAnUpgradeKeepsWhatTheLastReleaseStored(t *testing.T) {
	released := releasedBinary(t)
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.repo.SetLabels("bug")
		original := w.addClosedBug()
		advice := w.repo.AddComment(original, ghtest.Comment{Author: stranger, Body: "It's fine if you write it in lower case."})
		w.configure("labels: {apply: [bug]}").setUpWith(released)

		// The helpers that read the database cannot, since it has an older schema.
		deliver := func(webhook ghtest.Webhook) {
			w.deliver(webhook)
			w.awaitMetric("tftriage_issues_waiting", 0)
		}
		command := func(number int, body string) {
			deliver(w.repo.CommentWebhook("created", w.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: body}), ""))
		}
		deliver(w.github.InstallationWebhook("created", w.repo.InstallationID()))
		w.awaitLoaded()
		bug := w.addBug()
		opened := w.repo.IssueWebhook("opened", bug, "")
		deliver(opened)
		command(bug, "/triage class timeout")
		command(original, "/triage workaround "+w.commentURL(original, advice))
		w.app.stop()
		posted, actions := w.repo.BotComments(bug)[0], w.runBinary(released, "log", "--content")
		wantText(t, actions, "class timeout", "workaround")

		// Without credentials in its environment, it has to read github-app.json.
		w.start(noCredentials...).app.awaitStatus("/readyz", http.StatusOK)
		if got := w.run("log", "--content"); !strings.HasPrefix(got, actions) {
			t.Errorf("the action log was:\n%s\nand is:\n%s", actions, got)
		}
		w.deliver(opened)
		w.awaitLog(`"repeat":true`)

		// It knows its comment by the marker, sees that nobody has edited it, and updates it.
		w.edit(bug, reportOn("acme_queue", "display_name"))
		if got := w.comment(bug); got.ID != posted.ID || got.Body == posted.Body {
			t.Errorf("the comment was %+v\nand is %+v", posted, got)
		}
		wantText(t, w.comment(bug).Body, "acme_queue", "A maintainer set this class")
		w.awaitComment(w.openBug(), fmt.Sprint("#issuecomment-", advice))
		wantNoText(t, w.run("log"), "failed")
	})
}

var manifestForm = regexp.MustCompile(`action="([^"]+)">\s*<input type="hidden" name="manifest" value="([^"]+)"`)

// setUpWith has a binary create the App, by sending its forms as a browser would.
func (w *world) setUpWith(path string) {
	w.t.Helper()
	post := func(address string, form url.Values) string {
		response, err := http.PostForm(address, form)
		check(w.t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		check(w.t, err)
		return string(page)
	}
	w.app = launchBinary(w.t, path, w.environ(noCredentials...))
	eventually(w.t, "the link is printed", func() bool { return setupLink.MatchString(w.app.logs()) })
	link := setupLink.FindStringSubmatch(w.app.logs())
	review := post(link[1]+link[2], url.Values{"webhook": {link[1]}})
	form := manifestForm.FindStringSubmatch(review)
	if form == nil {
		w.t.Fatalf("no manifest in:\n%s", review)
	}
	post(html.UnescapeString(form[1]), url.Values{"manifest": {html.UnescapeString(form[2])}})
	wantText(w.t, post(w.github.URL+"/settings/apps/create", nil), "/installations/new")
	w.github.SetWebhookURL(w.app.awaitServing().url + "/webhook")
}

func TestTheLastReleasesExportReplaysAsOurOwn(t *testing.T) {
	released := releasedBinary(t)
	w := newWorld(t)
	original, duplicate := w.addClosedBug(), w.addBug()
	w.repo.AddComment(original, ghtest.Comment{Author: maintainer, Association: "MEMBER", Body: "Fixed in v2.5.0."})
	w.repo.AddComment(duplicate, ghtest.Comment{Author: maintainer, Association: "MEMBER", Body: fmt.Sprint("Duplicate of #", original)})

	replay := func(exporter string) string {
		export := exec.Command(exporter, "export", w.repo.FullName())
		export.Env = w.environ("GITHUB_TOKEN=" + w.github.Token)
		issues, err := export.Output()
		check(t, err)
		file := filepath.Join(t.TempDir(), "issues.jsonl")
		check(t, os.WriteFile(file, issues, 0o600))
		return w.run("replay", file) + w.run("replay", file, "--format", "json")
	}
	got, want := replay(released), replay(binary)
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	wantText(t, got, "Likely the same bug", "2.5.0")
}
