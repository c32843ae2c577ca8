package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
)

// digestJustDue gives settings whose week ended within the last two hours.
func digestJustDue() string {
	due := time.Now().UTC().Add(-time.Hour)
	return fmt.Sprintf("digest: {enabled: true, day: %s, hour: %d}\n", due.Weekday(), due.Hour())
}

// missDigests restarts the App as if it had been down for a month with the digest on.
func (w *world) missDigests(settings string) {
	w.t.Helper()
	w.configure(settings).start("TFTRIAGE_GITHUB_TIMEOUT=5s")
	w.deliver(w.repo.InstallationRepositoriesWebhook("added"))
	w.awaitIdle()
	w.app.kill()
	check(w.t, w.store().InTx(w.t.Context(), func(tx *store.Tx) error {
		return tx.UpdateDigestState(w.t.Context(), w.repo.ID, func(state *store.DigestState) error {
			state.EnabledAt = time.Now().AddDate(0, -1, 0)
			return nil
		})
	}))
	w.start("TFTRIAGE_GITHUB_TIMEOUT=5s")
}

func (w *world) awaitDigests(outcome store.Outcome, want int) (actions []store.Action) {
	w.t.Helper()
	eventually(w.t, "the digest is "+string(outcome), func() bool {
		var err error
		actions, err = w.store().Actions(w.t.Context(), store.ActionFilter{Kind: "digest", Outcome: outcome})
		check(w.t, err)
		return len(actions) >= want
	})
	return actions
}

func daysAgo(days int) func(*ghtest.Issue) {
	return func(issue *ghtest.Issue) { issue.CreatedAt = time.Now().AddDate(0, 0, -days) }
}

func TestOneLateDigestThroughLostResponses(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		for _, days := range []int{20, 3, 2} {
			w.addBug(daysAgo(days))
		}
		w.github.Inject(ghtest.Failure{Kind: ghtest.LostResponse, Method: http.MethodPost, PathSuffix: "/issues"})
		w.github.Inject(onNewComment(ghtest.LostResponse))
		w.missDigests(digestJustDue())

		const standing = 4
		eventually(t, "the digest is posted", func() bool { return w.repo.IssueCount() >= standing && len(w.repo.BotComments(standing)) > 0 })
		w.deliver(w.repo.IssueWebhook("opened", standing, ""))
		w.awaitIdle()
		wantText(t, w.repo.Issue(standing).Title, "Triage digest")
		wantText(t, w.comment(standing).Body, "2 new issues", "`inconsistent-result`: 2 this week", "3 reports")
		w.wantWrites(2)
	})
}

func TestNoDigestAfterAnEmptyWeek(t *testing.T) {
	w := newWorld(t)
	w.addBug(daysAgo(20))
	w.missDigests(digestJustDue())
	w.awaitDigests(store.Skipped, 1)
	w.wantWrites(0)
}

func TestAShadowDigestIsOnlyRecorded(t *testing.T) {
	w := newWorld(t)
	w.addBug(daysAgo(2))
	w.missDigests(digestJustDue() + "mode: shadow\n")
	wantText(t, w.awaitDigests(store.Withheld, 1)[0].Content, "1 new issue", "would have commented on 1")
	w.wantWrites(0)
}

func TestAnAnswerCountsByRole(t *testing.T) {
	w := newWorld(t).start()
	answered := w.open("Crash on create", "Error: Plugin did not respond\n\n  with acme_queue.a,")
	waiting := w.open("Panic on read", "Error: Plugin did not respond\n\n  with acme_vault.a,")
	w.say(waiting, stranger, "Same here.")
	w.say(answered, maintainer, "Looking into it.\n/triage digest")
	text := w.awaitDigests(store.Done, 1)[0].Content
	wantText(t, text, "Panic on read")
	wantNoText(t, text, "Crash on create")
}

func TestADigestOnCommand(t *testing.T) {
	w := newWorld(t).start()
	liked, wrong := w.openBug(), w.openBug()
	w.open("A question", "How do I start?")
	w.repo.React(w.comment(liked).ID, "+1")
	w.say(wrong, maintainer, "/triage wrong")

	w.say(liked, stranger, "/triage digest")
	w.say(liked, maintainer, "/triage digest")
	w.awaitDigests(store.Done, 1)
	const standing, record = 4, "The bot commented on 2, stayed silent on 1 and was corrected on 1"
	wantText(t, w.comment(standing).Body, "3 new issues", record+"; its comments got 1 👍 and 0 👎.")
	wantText(t, w.run("digest", "--repo", w.repo.FullName()), "3 new issues", record+".")

	w.say(standing, maintainer, "/triage digest")
	w.awaitDigests(store.Done, 2)
	w.comments(standing, 2)

	w.repo.DeleteIssue(standing)
	check(t, w.store().InTx(t.Context(), func(tx *store.Tx) error {
		return tx.UpdateDigestState(t.Context(), w.repo.ID, func(state *store.DigestState) error {
			state.IssueTriedAt = time.Time{} // Spares the test the wait between two openings.
			return nil
		})
	}))
	w.say(liked, maintainer, "/triage digest")
	w.awaitDigests(store.Done, 3)
	w.comment(standing + 1)
}
