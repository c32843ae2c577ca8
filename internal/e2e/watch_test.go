package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/store"
)

// providerJustReleased tagged the standard report's release two days ago.
func providerJustReleased(t testing.TB) *gittest.Repo {
	data := gittest.NewProvider(t)
	data.Now = time.Now().AddDate(0, 0, -4)
	data.Commit("Prepare the release", gittest.Files{"VERSION": "2.4.0\n"})
	data.Tag("v2.4.0")
	return data
}

func by(login string) func(*ghtest.Issue) { return func(issue *ghtest.Issue) { issue.Author = login } }

func TestThreeReportersOfANewFailureCauseOneAlertThatGrows(t *testing.T) {
	w := newWorld(t)
	w.serveGit(w.repo, providerJustReleased(t), false)
	w.configure("digest: {alerts: true}\n").start()
	report := func(login string) int {
		number := w.addBug(by(login))
		w.deliver(w.repo.IssueWebhook("opened", number, ""))
		w.awaitComment(number, "ttl_policy")
		return number
	}
	w.awaitComment(report("first-reporter"), fromTheClone)
	report("second-reporter")
	last := report("second-reporter")
	w.awaitIdle()
	if w.repo.IssueCount() != last {
		t.Fatal("two reporters caused an alert")
	}

	standing := report("third-reporter") + 1
	eventually(t, "the digest's issue is opened", func() bool { return w.repo.IssueCount() == standing })
	wantText(t, w.awaitComment(standing, "3 reporters"), "A new failure on 2.4.0", "`acme_dns_record`")
	report("fourth-reporter")
	w.awaitComment(standing, "4 reporters")
}

func TestAnIssueIsToldOnceThatItsFixIsReleased(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		git := w.serveGit(w.repo, providerAt240(t), false)
		told, muted := w.addBug(daysAgo(20)), w.addBug(daysAgo(20))
		git.Now = time.Now().AddDate(0, 0, -5)
		pull := w.repo.AddPull(ghtest.Issue{Title: "Rework the client", Author: stranger}, ghtest.Pull{MergedAt: git.Now})
		git.Commit(fmt.Sprintf("Rework the client (#%d)", pull), gittest.Files{"client.go": "package acme\n"})
		w.configure("comment: {on_release: true}\n").start()
		for _, number := range []int{told, muted} {
			w.say(number, maintainer, fmt.Sprintf("/triage fixed-by #%d", pull))
			w.awaitComment(number, fmt.Sprint("#", pull))
		}
		w.say(muted, maintainer, "/triage mute")

		git.Tag("v2.5.0")
		w.deliver(w.repo.ReleaseWebhook("published", "v2.5.0"))
		// The notice may come before or after this edit.
		eventually(t, "the first comment names the release", func() bool { return strings.Contains(w.repo.BotComments(told)[0].Body, "2.5.0") })

		// The App looks for new releases every few minutes, and at its start. Here it looks twice.
		for range 2 {
			w.awaitIdle()
			w.app.stop()
			check(t, w.store().InTx(t.Context(), func(tx *store.Tx) error {
				return tx.UpdateDigestState(t.Context(), w.repo.ID, func(state *store.DigestState) error {
					state.Releases = 0
					return nil
				})
			}))
			w.start()
			eventually(t, "the release is seen", func() bool {
				state, err := w.store().DigestState(t.Context(), w.repo.ID)
				return err == nil && state.Releases == 3
			})
		}
		wantText(t, w.comments(told, 2)[1].Body, "**2.5.0 is out**", "a maintainer recorded")
		w.comments(muted, 1)
		if actions, err := w.store().Actions(t.Context(), store.ActionFilter{Kind: "fix-released"}); err != nil || len(actions) != 1 {
			t.Errorf("logged %v, %v", actions, err)
		}
	})
}
