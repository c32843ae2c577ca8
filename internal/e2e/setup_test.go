package e2e

import (
	"net/http"
	"os/exec"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tftriage/tftriage/internal/browsertest"
	_ "github.com/tftriage/tftriage/internal/setup" // So that a change to it voids cached results.
)

var (
	noCredentials = []string{"TFTRIAGE_APP_ID=", "TFTRIAGE_PRIVATE_KEY=", "TFTRIAGE_WEBHOOK_SECRET="}
	setupLink     = regexp.MustCompile(`(http://\S+)(/setup/\w+)\n`)
)

func TestFromNoCredentialsToAServingApp(t *testing.T) {
	w := newWorld(t)
	tab := browsertest.Open(t)
	w.app = launch(t, w.environ(noCredentials...))
	eventually(t, "the link is printed", func() bool { return setupLink.MatchString(w.app.logs()) })
	link := setupLink.FindStringSubmatch(w.app.logs())
	base, path := link[1], link[2]

	tab.Do(chromedp.Navigate(base+path), chromedp.SendKeys(chromedp.CSS("#webhook"), base))
	tab.Follow("#review")
	tab.Follow("#continue")
	tab.Follow("#create")
	wantText(t, browsertest.Get(tab, chromedp.Title()), "Set-up is finished")

	w.app.awaitServing()
	w.github.SetWebhookURL(w.github.Manifest().Hook.URL)
	w.open("A first issue", "It arrives with the stored secret.")
	tab.Do(chromedp.Reload())
	wantText(t, browsertest.Get(tab, chromedp.Title()), "Set-up is finished")
	_, page := w.app.get(path)
	wantText(t, page, "Set-up is finished", "/installations/new")
	if status, _ := w.app.get("/setup/guess"); status != http.StatusNotFound {
		t.Errorf("a stranger's set-up link answers with %d", status)
	}
	wantNoText(t, w.app.logs(), w.github.WebhookSecret, "PRIVATE KEY")

	w.app.kill()
	w.start(noCredentials...)
	w.open("A second issue", "The next start needs no set-up.")
	w.settle()
	wantNoText(t, w.app.logs(), "/setup/")
}

func TestAWrongDatabaseStopsSetUpBeforeTheLink(t *testing.T) {
	w := newWorld(t)
	serve := exec.CommandContext(t.Context(), binary, "serve")
	// The folder has no server's socket in it.
	serve.Env = append(w.environ(noCredentials...), "TFTRIAGE_DATABASE_URL=postgres:///triage?host="+t.TempDir())
	output, err := serve.CombinedOutput()
	if err == nil {
		t.Error("serve succeeded")
	}
	wantText(t, string(output), "database")
	wantNoText(t, string(output), "/setup/")
}

func TestDoctorRunsBesideTheApp(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.serveGit(w.repo, providerAt240(t), false)
		w.configure("mode: shadow").start().install()
		eventually(t, "the clone is ready", func() bool { return len(w.column(`SELECT id FROM clones WHERE indexed`)) > 0 })
		report := w.run("doctor")
		wantText(t, report, "ok    database", "ok    deliveries", "ok    acme/terraform-provider-acme: mode shadow")
		wantNoText(t, report, "warn")
	})
}

func TestDoctorFindsAWrongWebhookSecret(t *testing.T) {
	w := newWorld(t).start("TFTRIAGE_WEBHOOK_SECRET=not-what-github-has")
	w.github.Deliver(w.repo.LabelWebhook("created", "bug"))
	doctor := exec.Command(binary, "doctor")
	doctor.Env = w.environ()
	report, err := doctor.Output()
	if err == nil {
		t.Error("doctor passed")
	}
	wantText(t, string(report), "FAIL  deliveries", "The secrets differ", "judges the secret by past deliveries")
}
