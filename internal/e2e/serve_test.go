package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
)

func TestServeIsHealthyAndStopsCleanly(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.start()
		for _, route := range []string{"/healthz", "/readyz"} {
			if status, body := w.app.get(route); status != http.StatusOK {
				t.Errorf("%s: %d %s", route, status, body)
			}
		}
		w.app.terminate()
		if code := w.app.exitCode(); code != 0 {
			t.Errorf("exit code %d", code)
		}
	})
}

func TestServeRefusesToStart(t *testing.T) {
	w := newWorld(t).start()
	elsewhere := "TFTRIAGE_DATA_DIR=" + t.TempDir()
	for message, environ := range map[string][]string{
		"another tftriage process is serving": nil,
		"set TFTRIAGE_WEBHOOK_SECRET":         {elsewhere, "TFTRIAGE_WEBHOOK_SECRET="},
		"private key must be the .pem file":   {elsewhere, "TFTRIAGE_PRIVATE_KEY=not a key"},
	} {
		p := launch(t, w.environ(environ...))
		if code := p.exitCode(); code != 1 {
			t.Errorf("%s: exit code %d", message, code)
		}
		wantText(t, p.logs(), message)
	}
}

func TestANewerSchemaEndsReadinessAndRefusesARestart(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		check(t, w.start().store().InTx(t.Context(), func(tx *store.Tx) error {
			_, err := tx.SQL.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
			return err
		}))
		if status, _ := w.app.get("/readyz"); status != http.StatusServiceUnavailable {
			t.Errorf("/readyz: %d", status)
		}
		w.app.kill()
		older := launch(t, w.environ())
		older.exitCode()
		wantText(t, older.logs(), "newer than this binary")
	})
}

func TestAWrongKeyIsNotReady(t *testing.T) {
	w := newWorld(t).start("TFTRIAGE_PRIVATE_KEY=" + string(ghtest.WrongKey()))
	w.app.awaitStatus("/readyz", http.StatusServiceUnavailable)
}

func TestReadinessFollowsTheKeyAndNotAnOutage(t *testing.T) {
	w := newWorld(t).start().install()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/app", Times: -1})
	w.awaitLog("has not confirmed")
	w.app.awaitStatus("/readyz", http.StatusOK)

	w.github.ClearFailures()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: http.StatusUnauthorized, PathSuffix: "/app", Times: -1})
	w.app.awaitStatus("/readyz", http.StatusServiceUnavailable)
	w.github.ClearFailures()
	w.app.awaitStatus("/readyz", http.StatusOK)
}

func TestAWrongAPIURLIsNotReadyAndLosesNoIssue(t *testing.T) {
	w := newWorld(t).start().install()
	w.app.stop()
	number := w.start("TFTRIAGE_GITHUB_API_URL="+w.github.URL+"/wrong").open(bugTitle, bugReport)
	w.app.awaitStatus("/readyz", http.StatusServiceUnavailable)
	w.awaitAction("issue job")
	w.app.stop()
	w.start().comment(number)
}

func TestTheListOfRepositoriesFollowsTheInstallation(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.start("TFTRIAGE_ALLOWED_OWNERS=Acme")
		want := func(names string) {
			t.Helper()
			eventually(t, "the App knows "+names, func() bool {
				return strings.Join(w.column(`SELECT '/' || name FROM repositories ORDER BY id`), "") == names
			})
		}
		foreign := w.github.AddRepo("globex/foreign")
		w.deliver(w.github.InstallationWebhook("created", w.repo.InstallationID()), w.github.InstallationWebhook("created", foreign.InstallationID()))
		want("/terraform-provider-acme")

		second := w.github.AddRepo("acme/second")
		w.repo.Rename("acme/renamed")
		w.deliver(second.InstallationRepositoriesWebhook("added"), w.repo.RepositoryWebhook("renamed"))
		want("/renamed/second")
		second.SetInstalled(false)
		w.deliver(second.InstallationRepositoriesWebhook("removed"))
		w.awaitForgotten(second)
		want("/renamed")
		w.github.Uninstall(w.repo.InstallationID())
		w.deliver(w.github.InstallationWebhook("deleted", w.repo.InstallationID()))
		want("")
	})
}

func TestLargeHeadersAreRefused(t *testing.T) {
	w := newWorld(t).start()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, w.app.url+"/healthz", nil)
	check(t, err)
	request.Header.Set("X-Padding", strings.Repeat("a", 64<<10))
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("got %s", response.Status)
	}
}
