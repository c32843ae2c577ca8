package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

var failedJob = regexp.MustCompile(`issue job (\d+), attempt \d+, given up`)

// awaitGivenUp returns the number of the job that the log shows as given up.
func (w *world) awaitGivenUp() string {
	w.t.Helper()
	w.awaitMetric(`tftriage_failing_jobs{state="given_up"}`, 1)
	return failedJob.FindStringSubmatch(w.run("log", "--outcome", "failed"))[1]
}

func TestAJobThatWasGivenUpCanBeRetried(t *testing.T) {
	t.Parallel()
	for name, status := range map[string]int{"at once": http.StatusForbidden, "after all attempts": http.StatusBadGateway} {
		t.Run(name, func(t *testing.T) {
			onEachDatabase(t, func(t *testing.T, w *world) {
				w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: status, PathSuffix: "/issues/1", Times: -1})
				number := w.start("TFTRIAGE_RETRY_DELAY=1ns").open(bugTitle, bugReport)
				job := w.awaitGivenUp()
				w.github.ClearFailures()
				wantText(t, w.run("retry", job), "issue job "+job+" will run again")
				w.awaitCommented(number)
				w.awaitMetric(`tftriage_failing_jobs{state="given_up"}`, 0)
			})
		})
	}
}

func TestRetryCutsAWaitShort(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/issues/1"})
		number := w.start("TFTRIAGE_RETRY_DELAY=1h").open(bugTitle, bugReport)
		eventually(t, "the job is retried", func() bool { return strings.Contains(w.run("retry", "--all"), "issue job") })
		w.awaitCommented(number)
	})
}

func TestOldDeliveriesAndActionsArePruned(t *testing.T) {
	const day = 24 * time.Hour
	onEachDatabase(t, func(t *testing.T, w *world) {
		db := storetest.Open(t, w.database)
		check(t, db.InTx(t.Context(), func(tx *store.Tx) error {
			for name, age := range map[string]time.Duration{"old": 15 * day, "recent": 13 * day} {
				_, err := tx.RecordDelivery(t.Context(), name, time.Now().Add(-age))
				check(t, err)
				check(t, tx.NoteMissedDelivery(t.Context(), "missed "+name, 1, time.Now().Add(-age), true))
				check(t, tx.LogAction(t.Context(), store.Action{At: time.Now().Add(-age - 76*day), Kind: name}))
			}
			return nil
		}))
		check(t, db.Close())

		w.start().awaitMetric(`tftriage_job_runs_total{kind="prune",outcome="done"}`, 1)
		left := w.column(`SELECT guid FROM deliveries UNION ALL SELECT guid FROM missed_deliveries UNION ALL SELECT kind FROM actions`)
		if want := []string{"recent", "missed recent", "recent"}; !slices.Equal(left, want) {
			t.Errorf("%q are left, want %q", left, want)
		}
	})
}

func TestABackupTakenUnderLoadIsRestored(t *testing.T) {
	w := newWorld(t).startBehindProxy(recovering)
	w.awaitSearches(1)
	muted := w.openBug()
	w.say(muted, maintainer, "/triage mute")

	var traffic sync.WaitGroup
	traffic.Go(func() {
		for range 30 {
			w.github.Deliver(w.repo.IssueWebhook("opened", w.addBug(), ""))
		}
	})
	restored := storetest.SQLite(t)
	backup := filepath.Join(restored.DataDir, "tftriage.db")
	w.run("backup", backup)
	traffic.Wait()
	file, err := os.Stat(backup)
	check(t, err)
	if file.Mode().Perm() != 0o600 {
		t.Errorf("the backup has the mode %v", file.Mode())
	}
	later := w.openBug()
	w.say(later, maintainer, "/triage class timeout")
	w.app.kill()

	w.database, w.attached = restored, nil
	if result := w.column(`PRAGMA integrity_check`); result[0] != "ok" {
		t.Fatal(result)
	}
	wantText(t, w.run("log"), "maintainer (triage): mute")
	wantNoText(t, w.run("log"), "class timeout")
	w.startBehindProxy(recovering)
	w.awaitAction("): class timeout")
	w.edit(muted, reportOn("acme_queue", "retention"))
	wantNoText(t, w.comment(muted).Body, "acme_queue")
	for number := range w.openBug() {
		w.awaitCommented(number + 1)
	}
}

func TestAKilledBackupLeavesNoCorruptFile(t *testing.T) {
	w := newWorld(t)
	check(t, storetest.Open(t, w.database).InTx(t.Context(), func(tx *store.Tx) error {
		_, err := tx.SQL.Exec(`CREATE TABLE padding AS SELECT zeroblob(20000000) AS data`)
		return err
	}))
	restored := storetest.SQLite(t)
	backup := filepath.Join(restored.DataDir, "tftriage.db")
	cmd := exec.Command(binary, "backup", backup)
	cmd.Env = w.environ()
	check(t, cmd.Start())
	eventually(t, "the backup has begun", func() bool {
		files, err := os.ReadDir(restored.DataDir)
		return err != nil || len(files) > 0
	})
	_ = cmd.Process.Kill() // It may have finished.
	_ = cmd.Wait()

	if _, err := os.Stat(backup); err != nil {
		w.run("backup", backup)
	}
	w.database = restored
	if got := w.column(`SELECT length(data) FROM padding`); !slices.Equal(got, []string{"20000000"}) {
		t.Errorf("the backup holds %v", got)
	}
}
