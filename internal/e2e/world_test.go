package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

// The people of every world. Only the maintainer has a role.
const (
	maintainer = "maintainer"
	reporter   = "reporter"
	stranger   = "stranger"
)

// world is a fake GitHub with one repository, and a database for the App.
type world struct {
	t        testing.TB
	github   *ghtest.Server
	repo     *ghtest.Repo
	database store.Location
	// app is the process that was started last, and receives the webhooks.
	app *process
	// attached is opened by the first call of store.
	attached *store.Store
	// proxy is started by the first call of startBehindProxy.
	proxy *proxy
}

// newWorld makes a world on SQLite, in which the App is not yet started.
func newWorld(t *testing.T) *world {
	return newWorldOn(t, storetest.SQLite(t))
}

// onEachDatabase runs a test in a world on SQLite, and in one on PostgreSQL.
func onEachDatabase(t *testing.T, test func(t *testing.T, w *world)) {
	t.Parallel()
	storetest.EachLocation(t, func(t *testing.T, at store.Location) { test(t, newWorldOn(t, at)) })
}

// newWorldOn makes the test parallel.
func newWorldOn(t *testing.T, at store.Location) *world {
	t.Parallel()
	return makeWorld(t, at)
}

func makeWorld(t testing.TB, at store.Location) *world {
	check(t, dependOnSources())
	w := &world{t: t, github: ghtest.Start(t), database: at}
	w.repo = w.github.AddRepo("acme/terraform-provider-acme")
	w.repo.SetRole(maintainer, "triage")
	return w
}

// environ points the binary at this world, with short waits. Later entries win.
func (w *world) environ(more ...string) []string {
	if _, measuring := w.t.(*testing.B); !measuring {
		more = append([]string{"GOGC=400"}, more...) // It saves processor time.
	}
	return append([]string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + w.database.DataDir,
		fmt.Sprint("TFTRIAGE_APP_ID=", ghtest.AppID),
		"TFTRIAGE_PRIVATE_KEY=" + string(w.github.PrivateKey),
		"TFTRIAGE_WEBHOOK_SECRET=" + w.github.WebhookSecret,
		"TFTRIAGE_GITHUB_API_URL=" + w.github.URL,
		"TFTRIAGE_LLM_URL=" + w.github.URL + "/no-model",
		"TFTRIAGE_LISTEN=127.0.0.1:0",
		"TFTRIAGE_DATA_DIR=" + w.database.DataDir,
		"TFTRIAGE_DATABASE_URL=" + w.database.PostgresURL,
		"TFTRIAGE_WRITE_INTERVAL=0s",
		"TFTRIAGE_WRITES_PER_HOUR=0",
		"TFTRIAGE_RETRY_DELAY=100ms",
		"TFTRIAGE_LEASE=2s",
		"TFTRIAGE_RECOVERY_INTERVAL=0s",
	}, more...)
}

// start runs the App, with more environment variables, and waits until it serves.
func (w *world) start(environ ...string) *world {
	w.t.Helper()
	w.app = launch(w.t, w.environ(environ...)).awaitServing()
	w.github.SetWebhookURL(w.app.url + "/webhook")
	return w
}

// install delivers the installation's event, and waits for the import.
func (w *world) install() *world {
	w.t.Helper()
	w.deliver(w.github.InstallationWebhook("created", w.repo.InstallationID()))
	w.awaitImport()
	return w
}

// run runs another subcommand in the App's environment, and returns its results.
func (w *world) run(args ...string) string {
	w.t.Helper()
	return w.runBinary(binary, args...)
}

func (w *world) runBinary(path string, args ...string) string {
	w.t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(path, args...)
	cmd.Env, cmd.Stderr = w.environ(), &stderr
	out, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("tftriage %v: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

// deliver sends webhooks, and expects the App to accept each.
func (w *world) deliver(webhooks ...ghtest.Webhook) {
	w.t.Helper()
	for _, webhook := range webhooks {
		if status := w.github.Deliver(webhook); status != http.StatusAccepted {
			w.t.Fatalf("%s.%s was answered with %d", webhook.Event, webhook.Action, status)
		}
	}
}

// open has the reporter open an issue, and delivers the event.
func (w *world) open(title, body string) int {
	w.t.Helper()
	number := w.repo.AddIssue(ghtest.Issue{Title: title, Body: body, Author: reporter})
	w.deliver(w.repo.IssueWebhook("opened", number, ""))
	return number
}

// edit replaces an issue's text, delivers the event, and settles.
func (w *world) edit(number int, body string) {
	w.t.Helper()
	w.repo.EditIssue(number, func(issue *ghtest.Issue) { issue.Body = body })
	w.deliver(w.repo.IssueWebhook("edited", number, ""))
	w.settle()
}

// say has someone comment on an issue, delivers the event, and settles.
func (w *world) say(number int, author, body string) int64 {
	w.t.Helper()
	id := w.repo.AddComment(number, ghtest.Comment{Author: author, Body: body})
	w.deliver(w.repo.CommentWebhook("created", id, ""))
	w.settle()
	return id
}

// configure commits the repository's settings, and delivers the push if the App runs.
func (w *world) configure(yaml string) *world {
	w.t.Helper()
	w.repo.SetFile(config.SettingsPath, yaml)
	if w.app != nil {
		w.deliver(w.repo.PushWebhook("refs/heads/main", config.SettingsPath))
	}
	return w
}

// store is the App's database, for looking at. The App must have been started.
func (w *world) store() *store.Store {
	w.t.Helper()
	if w.attached == nil {
		attached, err := store.Attach(w.t.Context(), w.database)
		check(w.t, err)
		w.t.Cleanup(func() { attached.Close() })
		w.attached = attached
	}
	return w.attached
}

// column returns the one column of a query's rows.
func (w *world) column(query string) (values []string) {
	w.t.Helper()
	check(w.t, w.store().InTx(w.t.Context(), func(tx *store.Tx) error {
		rows, err := tx.SQL.Query(query)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var value string
			if err := rows.Scan(&value); err != nil {
				return err
			}
			values = append(values, value)
		}
		return rows.Err()
	}))
	return values
}

// comment settles, and returns the App's one comment on an issue.
func (w *world) comment(number int) ghtest.Comment {
	w.t.Helper()
	return w.comments(number, 1)[0]
}

// comments settles, and expects the App to have so many comments on an issue.
func (w *world) comments(number, want int) []ghtest.Comment {
	w.t.Helper()
	w.settle()
	comments := w.repo.BotComments(number)
	if len(comments) != want {
		w.t.Fatalf("issue %d has %d comments of the App's, want %d: %+v", number, len(comments), want, comments)
	}
	return comments
}

// wantWrites settles, and expects the App to have asked for so many changes in all.
func (w *world) wantWrites(want int) {
	w.t.Helper()
	w.settle()
	if writes := w.github.Writes(); len(writes) != want {
		w.t.Fatalf("%d writes, want %d: %+v", len(writes), want, writes)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantNoText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}
