package setup

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

// patient is a healthy installation, with its database held open as by serve.
type patient struct {
	*testing.T
	github *ghtest.Server
	repo   *ghtest.Repo
	server operator.Settings
	db     *store.Store
}

func newPatient(t *testing.T, at store.Location) *patient {
	p := &patient{T: t, github: ghtest.Start(t)}
	p.repo = p.github.AddRepo("acme/terraform-provider-acme")
	p.repo.SetLabels("Bug")
	p.github.SetWebhookURL("https://triage.example.com/webhook")
	p.delivered(http.StatusAccepted)
	p.server = serverFor(t, p.github.URL, "TFTRIAGE_DATA_DIR="+at.DataDir, "TFTRIAGE_DATABASE_URL="+at.PostgresURL)
	p.server.AppID, p.server.PrivateKey, p.server.WebhookSecret = ghtest.AppID, string(p.github.PrivateKey), p.github.WebhookSecret
	p.db = storetest.Open(t, at)
	return p
}

func (p *patient) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *patient) alter(statement string) {
	p.must(p.db.InTx(p.Context(), func(tx *store.Tx) error {
		_, err := tx.SQL.Exec(statement)
		return err
	}))
}

func (p *patient) delivered(statuses ...int) {
	for _, status := range statuses {
		p.github.LogDelivery(p.repo.LabelWebhook("created", "Bug"), status, time.Now())
	}
}

func (p *patient) configure(settings string) { p.repo.SetFile(config.SettingsPath, settings) }

func (p *patient) examine() string {
	var out strings.Builder
	err := Doctor(p.Context(), p.server, &out)
	if (err != nil) != strings.Contains(out.String(), "FAIL") {
		p.Errorf("error %v after\n%s", err, &out)
	}
	if len(p.github.Writes()) > 0 || strings.Contains(out.String(), p.github.WebhookSecret) {
		p.Errorf("doctor wrote to GitHub, or showed the secret:\n%s", &out)
	}
	return out.String()
}

func TestDoctorPassesAHealthyApp(t *testing.T) {
	storetest.EachLocation(t, func(t *testing.T, at store.Location) {
		p := newPatient(t, at)
		p.configure("mode: shadow\nlabels: {apply: [bug, 'service/*']}")
		var subjects []string
		for line := range strings.Lines(p.examine()) {
			subject, _, _ := strings.Cut(strings.TrimPrefix(line, "ok    "), ":")
			subjects = append(subjects, subject)
		}
		if got := list(subjects); got != "database, git, credentials, permissions, events, webhook, deliveries, acme/terraform-provider-acme" {
			t.Errorf("checked %s", got)
		}
	})
}

func TestDoctorNamesEachProblemAndItsFix(t *testing.T) {
	wanted, err := loadManifest()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name          string
		harm          func(p *patient)
		finding, mend string
	}{
		{"no credentials", func(p *patient) { p.server.AppID = 0 }, "FAIL  credentials: set TFTRIAGE_APP_ID", "open its link"},
		{"not a key", func(p *patient) { p.server.PrivateKey = "key" }, "FAIL  credentials", "Generate a private key"},
		{"another App's key", func(p *patient) { p.server.PrivateKey = string(ghtest.WrongKey()) }, "FAIL  credentials", "the same App"},
		{"wrong API URL", func(p *patient) { p.server.GitHubAPIURL += "/api" }, "FAIL  credentials", "TFTRIAGE_GITHUB_API_URL"},
		{"GitHub is down", func(p *patient) { p.github.Inject(ghtest.Failure{Kind: ghtest.ServerError}) }, "FAIL  credentials", "Check the network"},
		{"too few permissions", func(p *patient) { p.github.SetRegistration(map[string]string{"issues": "read"}, wanted.Events) },
			"FAIL  permissions: the App lacks contents (read), issues (write)", "/settings/apps/tftriage/permissions"},
		{"a permission that is new and needless", func(p *patient) {
			p.github.SetRegistration(map[string]string{"issues": "write", "contents": "write", "pull_requests": "read", "metadata": "read"}, wanted.Events)
		}, "warn  permissions: the App does not need contents (write)", "FAIL  acme: the installation has not accepted contents (write)"},
		{"missing event", func(p *patient) { p.github.SetRegistration(wanted.Permissions, wanted.Events[1:]) },
			"FAIL  events: the App does not receive issues", "Subscribe"},
		{"no webhook", func(p *patient) { p.github.SetWebhookURL("") }, "FAIL  webhook: it has no URL", "/webhook"},
		{"plain HTTP", func(p *patient) { p.github.SetWebhookURL("http://triage.example.com/webhook") }, "warn  webhook", "Use https"},
		{"wrong secret", func(p *patient) { p.delivered(401) }, "FAIL  deliveries", "The secrets differ"},
		{"wrong path", func(p *patient) { p.delivered(404) }, "FAIL  deliveries", "lead to this server's /webhook"},
		{"unreachable", func(p *patient) { p.delivered(0) }, "FAIL  deliveries", "is running"},
		{"past downtime", func(p *patient) { p.delivered(0, 202) }, "warn  deliveries: 1 of the last 3", "/advanced"},
		{"uninstalled", func(p *patient) { p.github.Uninstall(p.repo.InstallationID()) }, "FAIL  installations", "/installations/new"},
		{"suspended", func(p *patient) { p.github.Suspend(p.repo.InstallationID(), true) }, "FAIL  acme", "Unsuspend"},
		{"owner not served", func(p *patient) { p.server.AllowedOwners = []string{"other"} }, "warn  acme", "TFTRIAGE_ALLOWED_OWNERS"},
		{"broken settings", func(p *patient) { p.configure("\nmode: shadwo") }, `line 2: mode: unknown value "shadwo"`, "config check"},
		{"broken organisation settings", func(p *patient) { p.github.AddRepo("acme/.github").SetFile(config.SettingsPath, "a: b") },
			"FAIL  acme/terraform-provider-acme: acme/.github:.github/triage.yml is not valid", "config check"},
		{"misnamed settings", func(p *patient) { p.repo.SetFile(".github/triage.yaml", "mode: off") }, "triage.yaml is not read", "rename it"},
		{"misnamed organisation settings", func(p *patient) { p.github.AddRepo("acme/.github").SetFile(".github/triage.yaml", "mode: off") },
			"FAIL  acme/terraform-provider-acme: acme/.github:.github/triage.yml is missing", "rename it"},
		{"missing label", func(p *patient) { p.configure("labels: {classes: {crash: [bug, panic]}}") }, `do not exist: ["panic"]`, "/labels"},
		{"no model", func(p *patient) { p.configure("model: {enabled: true}") }, "allow a model", "TFTRIAGE_LLM_MODEL"},
		{"missing upstream", func(p *patient) { p.configure("upstreams: acme/gone") }, "acme/gone is not a public", "`upstreams`"},
		{"forbidden upstream", func(p *patient) { p.configure("upstreams: acme/x"); p.server.AllowedUpstreams = []string{"none"} },
			"acme/x is not allowed", "TFTRIAGE_ALLOWED_UPSTREAMS"},
		{"read only", func(p *patient) { p.server.ReadOnly = true }, "warn  writes", "Unset"},
		{"no git", func(p *patient) { p.Setenv("PATH", p.TempDir()) }, "FAIL  git", "Install git"},
		{"old git", func(p *patient) {
			dir := p.TempDir()
			p.Setenv("PATH", dir)
			p.must(os.WriteFile(filepath.Join(dir, "git"), []byte("#!/bin/sh\necho git version 2.9.5\n"), 0o700))
		}, "FAIL  git: version 2.9.5 is too old", "2.31"},
		{"stray variable", func(p *patient) { p.server.Strays = []string{"TFTRIAGE_X is not read"} }, "warn  environment: TFTRIAGE_X", "unset"},
		{"newer schema", func(p *patient) { p.alter(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`) },
			"newer than this binary", "the same version"},
		{"failed job", func(p *patient) {
			p.alter(`INSERT INTO river_job (kind, max_attempts, state, finalized_at) VALUES ('issue', 1, 'discarded', CURRENT_TIMESTAMP)`)
		}, "warn  jobs: 1", "retry --all"},
		{"no clone", func(p *patient) {
			repo := storetest.AddRepository(p, p.db, 1, "widgets")
			p.must(p.db.InTx(p.Context(), func(tx *store.Tx) error {
				return tx.UseClones(p.Context(), repo.ID, []store.Clone{{ID: repo.ID, FullName: repo.FullName()}})
			}))
		}, "warn  clones: acme/widgets is not cloned", "--outcome failed"},
		{"failing fetch", func(p *patient) {
			repo := storetest.AddRepository(p, p.db, 1, "widgets")
			p.must(p.db.LogAction(p.Context(), store.Action{At: time.Now(), RepoID: repo.ID, Kind: "clone", Outcome: store.Failed}))
		}, "warn  clones: fetching for acme/widgets", "--outcome failed"},
		{"no database yet", func(p *patient) { p.server.DataDir = p.TempDir() }, "warn  database", "creates it"},
		{"damaged database", func(p *patient) {
			p.server.DataDir = p.TempDir()
			p.must(os.WriteFile(filepath.Join(p.server.DataDir, "tftriage.db"), []byte("not a database"), 0o600))
		}, "FAIL  database", "TFTRIAGE_DATA_DIR"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newPatient(t, storetest.SQLite(t))
			c.harm(p)
			if out := p.examine(); !strings.Contains(out, c.finding) || !strings.Contains(out, c.mend) {
				t.Errorf("want %q and %q in\n%s", c.finding, c.mend, out)
			}
		})
	}
}
