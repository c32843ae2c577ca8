package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
)

func TestACommentGainsItsLinksAfterASlowClone(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		git := w.serveGit(w.repo, providerAt240(t), false)
		mergeFix(git.Repo)
		git.Tag("v2.6.0")
		proceed := make(chan struct{})
		git.behave(func(http.ResponseWriter, *http.Request) bool {
			select {
			case <-proceed:
			case <-t.Context().Done():
			}
			return false
		})
		w.startReplicas()

		number := w.openBug()
		wantNoText(t, w.comment(number).Body, "#812")
		close(proceed)
		wantText(t, w.awaitComment(number, "#812"), "May be fixed in 2.6.0", "changed how `ttl_policy` is compared")
	})
}

func TestAFailingCloneIsLoggedWithoutItsTokenAndRetried(t *testing.T) {
	w := newWorld(t)
	git := w.serveGit(w.repo, providerAt240(t), false)
	mergeFix(git.Repo)
	git.behave(unavailable)
	number := w.start().openBug()
	wantNoText(t, w.comment(number).Body, "#812")
	w.awaitAction("will be retried")

	git.recover()
	w.deliver(w.repo.PushWebhook("refs/heads/main"))
	w.awaitComment(number, "#812")
	logs := w.app.logs() + w.run("log")
	for token := range git.tokens.Range {
		wantNoText(t, logs, token.(string))
	}
}

func TestAFixGainsItsReleaseOnceItShips(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		git := w.serveGit(w.repo, providerAt240(t), false)
		number := w.start().openBug()
		w.awaitComment(number, fromTheClone)

		pull := w.repo.AddPull(ghtest.Issue{Title: "Rework the client", Author: stranger}, ghtest.Pull{MergedAt: git.Now})
		git.Commit(fmt.Sprintf("Rework the client (#%d)", pull), gittest.Files{"client.go": "package acme\n"})
		w.deliver(w.repo.PushWebhook("refs/heads/main", "client.go"))
		w.say(number, maintainer, fmt.Sprintf("/triage fixed-by #%d", pull))
		wantNoText(t, w.awaitComment(number, fmt.Sprint("#", pull)), "2.5.0")

		git.Tag("v2.5.0")
		w.deliver(w.repo.ReleaseWebhook("published", "v2.5.0"))
		w.awaitComment(number, "2.5.0")
	})
}

func TestLinksSurviveARestartWithoutGit(t *testing.T) {
	w := newWorld(t)
	git := w.serveGit(w.repo, providerAt240(t), false)
	mergeFix(git.Repo)
	number := w.start().openBug()
	before := w.awaitComment(number, "#812")

	w.app.kill()
	git.behave(unavailable)
	writes := len(w.github.Writes())
	w.start().edit(number, bugReport+"Thanks.")
	w.wantWrites(writes)
	wantText(t, w.comment(number).Body, before)
}

func TestOpenPullRequestsAreKeptCurrent(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.serveGit(w.repo, providerAt240(t), false)
		change := ghtest.Pull{Files: []ghtest.PullFile{{Path: gittest.RecordFile, Patch: "@@ -1 +1 @@\n+\td.Set(\"ttl_policy\", planned)\n"}}}
		w.repo.AddIssue(ghtest.Issue{Title: chatter, Author: stranger}) // The clone has #1.
		listed := w.repo.AddPull(ghtest.Issue{Title: "Keep the case", Author: stranger}, change)
		number := w.start().openBug()
		w.awaitComment(number, fmt.Sprintf("[#%d]", listed))

		heard := w.repo.AddPull(ghtest.Issue{Title: "Keep the case, again", Author: stranger}, change)
		w.repo.CloseIssue(listed, stranger, "")
		w.deliver(w.repo.PullWebhook("opened", heard), w.repo.PullWebhook("closed", listed))
		w.awaitIdle()
		w.edit(number, bugReport+"Thanks.")
		wantNoText(t, w.awaitComment(number, fmt.Sprintf("[#%d]", heard)), fmt.Sprintf("[#%d]", listed))
	})
}

func TestAClonesEnd(t *testing.T) {
	for name, end := range map[string]func(*world){
		"uninstall": func(w *world) {
			w.repo.SetInstalled(false)
			w.deliver(w.repo.InstallationRepositoriesWebhook("removed"))
		},
		"switched off": func(w *world) { w.configure("history:\n  enabled: false\n") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.serveGit(w.repo, providerAt240(t), false)
			w.awaitComment(w.start().openBug(), fromTheClone)
			if !w.hasClone(w.repo) {
				t.Fatal("there is no clone in the data directory")
			}
			end(w)
			eventually(t, "the clone is gone", func() bool { return !w.hasClone(w.repo) })
		})
	}
}

var moduleReport = fenced(versions + `
Error: Unsupported argument

  on .terraform/modules/dns/main.tf line 9, in resource "acme_dns_record" "this":
   9:   geo_code = var.geo_code

An argument named "geo_code" is not expected here.
`)

// newModuleWorld is a module's repository, whose upstream added geo_code in 2.6.0.
func newModuleWorld(t *testing.T) (w *world, upstream *ghtest.Repo, git *gitHost) {
	w = newWorld(t)
	w.repo.Rename("acme/terraform-acme-dns")
	module := gittest.New(t)
	module.Commit("Start", gittest.Files{"main.tf": "terraform {\n  required_providers {\n    acme = { version = \">= 2.0\" }\n  }\n}\n" +
		"resource \"acme_dns_record\" \"this\" {\n  geo_code = 1\n}\n"})
	w.serveGit(w.repo, module, false)

	upstream = w.github.AddRepo("vendor/terraform-provider-acme")
	upstream.SetInstalled(false)
	git = w.serveGit(upstream, providerAt240(t), true)
	git.Commit("Add regions (#700)", gittest.Files{gittest.RecordFile: gittest.Record("// more attributes", `"geo_code": {Type: schema.TypeInt, Optional: true},`)})
	git.Tag("v2.6.0")
	return w.configure("upstreams: [vendor/terraform-provider-acme]\n"), upstream, git
}

func TestAModuleIsAnsweredFromItsUpstreamWhileThatIsPublic(t *testing.T) {
	w, upstream, git := newModuleWorld(t)
	number := w.start().open("Validation fails", moduleReport)
	wantText(t, w.awaitComment(number, ">= 2.0"), "2.6.0", "vendor/terraform-provider-acme")
	for range git.tokens.Range {
		t.Error("an upstream was sent a token")
	}

	upstream.SetPrivate(true)
	w.edit(number, moduleReport+"Thanks.")
	wantNoText(t, w.comment(number).Body, "2.6.0", "vendor/")
	w.deliver(w.repo.PushWebhook("refs/heads/main"))
	eventually(t, "its clone is gone", func() bool { return !w.hasClone(upstream) })
}

func TestUpstreamsThatAreNotCloned(t *testing.T) {
	for reason, prepare := range map[string]func(*ghtest.Repo) (environ string){
		"is not among TFTRIAGE_ALLOWED_UPSTREAMS": func(*ghtest.Repo) string { return "TFTRIAGE_ALLOWED_UPSTREAMS=acme/*" },
		"is not a public repository":              func(r *ghtest.Repo) string { r.SetPrivate(true); return "" },
		"is cloned from another host":             func(r *ghtest.Repo) string { r.SetCloneURL("file:///absent/repo.git"); return "" },
	} {
		t.Run(reason, func(t *testing.T) {
			w, upstream, git := newModuleWorld(t)
			number := w.start(strings.Fields(prepare(upstream))...).open("Validation fails", moduleReport)
			eventually(t, "the log gives the reason", func() bool { return strings.Contains(w.run("log"), reason) && w.hasClone(w.repo) })
			wantNoText(t, w.comment(number).Body, "2.6.0")
			if git.requests.Load() > 0 || w.hasClone(upstream) {
				t.Error("the upstream was cloned")
			}
		})
	}
}
