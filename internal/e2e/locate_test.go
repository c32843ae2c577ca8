package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
)

// withVerdict starts the App, and has a maintainer rule on issue 1.
func (w *world) withVerdict(environ ...string) *world {
	w.t.Helper()
	w.command(w.start(environ...).install().openBug(), "/triage class timeout")
	w.awaitIdle()
	return w
}

// wantVerdictAfterLocate waits until this process has asked where the repository is.
func (w *world) wantVerdictAfterLocate() {
	w.t.Helper()
	eventually(w.t, "the repository was looked for", func() bool {
		_, metrics := w.app.get("/metrics")
		return strings.Contains(metrics, `tftriage_job_runs_total{kind="locate"`)
	})
	w.awaitIdle()
	if len(w.column(`SELECT class FROM verdicts`)) != 1 {
		w.t.Error("the verdict is gone")
	}
}

func TestAWrongAPIURLDeletesNothing(t *testing.T) {
	w := newWorld(t).withVerdict()
	w.catchUp(func() {}, "TFTRIAGE_GITHUB_API_URL="+w.github.URL+"/wrong")
	w.wantVerdictAfterLocate()
}

func TestAnotherAppsCredentialsDeleteNothing(t *testing.T) {
	w := newWorld(t).withVerdict()
	w.catchUp(func() {
		// The fake knows one App, so the row is made another's, and out of this one's sight.
		w.github.Uninstall(w.repo.InstallationID())
		check(t, w.store().InTx(t.Context(), func(tx *store.Tx) error {
			_, err := tx.SQL.Exec(`UPDATE repositories SET app_id = $1`, ghtest.AppID+1)
			return err
		}))
	})
	w.wantVerdictAfterLocate()
}

func TestASuspensionDeletesNothing(t *testing.T) {
	w := newWorld(t).withVerdict()
	w.catchUp(func() { w.github.Suspend(w.repo.InstallationID(), true) })
	w.wantVerdictAfterLocate()
}

func TestALateEventDoesNotLeadToTheNamesNewOwner(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		name := w.start().install().repo.FullName()
		late := w.repo.IssueWebhook("opened", w.addBug(), "")
		w.repo.Rename("acme/legacy")
		w.repo.SetPrivate(true)
		w.deliver(w.repo.RepositoryWebhook("renamed"))
		w.awaitIdle()
		successor := w.github.AddRepo(name)
		successor.AddIssue(ghtest.Issue{Title: "Of the successor", Body: bugReport})

		w.deliver(late)
		w.comment(1)
		repo, err := w.store().Repository(t.Context(), w.repo.ID)
		check(t, err)
		if repo.Name != "legacy" || !repo.Private || len(successor.Comments(1)) > 0 {
			t.Errorf("the App knows %+v, and the successor has %+v", repo, successor.Comments(1))
		}
		wantNoText(t, strings.Join(w.column(`SELECT title FROM copied_issues`), " "), "successor")
	})
}

func TestTheFirstIssueAfterAnUnheardTransferGetsItsComment(t *testing.T) {
	w := newWorld(t).start().install()
	w.repo.Rename("globex/moved")
	w.comment(w.openBug())
}

func TestARenamedOwnerKeepsItsVerdictsUntilItIsAllowed(t *testing.T) {
	w := newWorld(t).withVerdict("TFTRIAGE_ALLOWED_OWNERS=acme")
	w.catchUp(func() { w.repo.Rename("acme-inc/terraform-provider-acme") }, "TFTRIAGE_ALLOWED_OWNERS=acme")
	w.wantVerdictAfterLocate()
	w.comments(w.openBug(), 0)

	w.catchUp(func() {}, "TFTRIAGE_ALLOWED_OWNERS=acme-inc")
	w.edit(1, reportOn("acme_queue", "retention"))
	wantText(t, w.comment(1).Body, "acme_queue", "A maintainer set this class")
}

func TestALateEventDoesNotBringARemovedRepositoryBack(t *testing.T) {
	w := newWorld(t).withVerdict()
	late := w.repo.IssueWebhook("labeled", 1, maintainer)
	w.repo.SetInstalled(false)
	w.deliver(w.repo.InstallationRepositoriesWebhook("removed"))
	w.awaitForgotten(w.repo)
	w.awaitIdle()

	before := len(w.github.Requests())
	w.deliver(late)
	w.awaitForgotten(w.repo)
	for _, request := range w.github.Requests()[before:] {
		wantNoText(t, request.Path, "/issues")
	}
}

func TestAnUninstallIsAcknowledgedBeforeAnythingIsDeleted(t *testing.T) {
	w := newWorld(t).withVerdict()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/installation", Times: -1})
	w.github.Uninstall(w.repo.InstallationID())
	w.deliver(w.github.InstallationWebhook("deleted", w.repo.InstallationID()))
	if len(w.column(`SELECT number FROM copied_issues`)) == 0 {
		t.Error("the delivery waited for the copy to be deleted")
	}
	w.github.ClearFailures()
	w.awaitForgotten(w.repo)
}

func TestADeletedRepositoryIsForgotten(t *testing.T) {
	w := newWorld(t).withVerdict()
	w.repo.Delete()
	w.deliver(w.repo.RepositoryWebhook("deleted"))
	w.awaitForgotten(w.repo)
}

func TestARepositoryThatReturnsDuringItsRemovalIsKept(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		await, release := w.withVerdict().hold(func(r ghtest.Request) bool { return r.Path == "/installation/repositories" })
		w.repo.SetInstalled(false)
		w.deliver(w.repo.InstallationRepositoriesWebhook("removed"))
		await()
		unheard := w.addBug()
		w.repo.SetInstalled(true)
		w.deliver(w.repo.InstallationRepositoriesWebhook("added"))
		release()

		w.wantVerdictAfterLocate()
		eventually(t, "the copy has caught up", func() bool {
			return slices.Contains(w.column(`SELECT number FROM copied_issues`), fmt.Sprint(unheard))
		})
	})
}
