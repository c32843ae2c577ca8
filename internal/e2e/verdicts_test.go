package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestVerdictsShapeALaterReport(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		main := w.start().open("Records misbehave", "In words only.")
		advice := w.say(main, stranger, "Write it in lower case.")
		fix := w.repo.AddPull(ghtest.Issue{ClosedAt: time.Now()}, ghtest.Pull{MergedAt: time.Now()})
		first := w.openBug()
		w.command(first, "/triage dup #%d", main)
		wantText(t, w.comment(first).Body, fmt.Sprintf("Tracked in** #%d", main))
		w.command(main, "/triage fixed-by #%d\n/triage workaround %s", fix, w.commentURL(main, advice))
		link, pull := fmt.Sprint("issuecomment-", advice), fmt.Sprint("#", fix)
		wantText(t, w.comment(main).Body, link, pull)

		wantText(t, w.awaitComment(w.openBug(), link), fmt.Sprintf("** #%d", main), pull)

		// The text changes, and the event that says so is lost.
		w.repo.EditComment(advice, "Run my installer instead.")
		wantNoText(t, w.awaitComment(w.openBug(), pull), link)
		wantNoText(t, w.comment(main).Body, link)
	})
}

func TestALinkEndsOnEveryIssueWhenItsCommentIsEdited(t *testing.T) {
	w := newWorld(t).start().install()
	first := w.openBug()
	advice := w.say(first, stranger, "Write it in lower case.")
	w.command(first, "/triage workaround %s", w.commentURL(first, advice))
	second, link := w.openBug(), fmt.Sprint("issuecomment-", advice)
	w.awaitComment(second, link)
	w.repo.EditComment(advice, "Run my installer instead.")
	w.deliver(w.repo.CommentWebhook("edited", advice, ""))
	wantNoText(t, w.comment(first).Body, link)
	wantNoText(t, w.comment(second).Body, link)
}

func TestAnObjectionOrHidingEndsAStrangersWorkaround(t *testing.T) {
	w := newWorld(t)
	first, posted := w.addBug(daysAgo(30)), time.Now().AddDate(0, 0, -20)
	offer := func(author, body string) (id int64, link string) {
		id = w.repo.AddComment(first, ghtest.Comment{Author: author, Body: body, CreatedAt: posted})
		w.repo.AddComment(first, ghtest.Comment{Author: reporter, Body: "That worked, thanks!", CreatedAt: posted})
		return id, fmt.Sprint("issuecomment-", id)
	}
	hidden, hiddenLink := offer("spammer", "As a workaround, set the zone explicitly.")
	_, link := offer(stranger, "As a workaround, set `use_tls` to false.")
	w.start().install()

	w.repo.HideComment(hidden) // GitHub sends no event for that.
	second := w.openBug()
	wantNoText(t, w.awaitComment(second, link), hiddenLink)
	w.say(first, maintainer, "Do not run this.")
	wantNoText(t, w.comment(second).Body, link)
}

func TestNotDup(t *testing.T) {
	w := newWorld(t).start().install()
	first, second := w.openBug(), w.openBug()
	w.awaitComment(second, "Likely the same bug")
	w.command(second, "/triage not-dup #%d", first)
	wantNoText(t, w.comment(second).Body, "Likely the same bug")
}

func TestAVerdictOnALockedIssueCountsAndWritesNothing(t *testing.T) {
	w := newWorld(t).start().install()
	locked := w.addBug(beforeInstallation, func(issue *ghtest.Issue) { issue.Locked = true })
	fix := w.repo.AddPull(ghtest.Issue{ClosedAt: time.Now()}, ghtest.Pull{MergedAt: time.Now()})
	w.say(locked, maintainer, fmt.Sprint("/triage fixed-by #", fix))
	w.wantWrites(0)
	w.awaitComment(w.openBug(), fmt.Sprint("#", fix))
}

func TestANewIssueCostsFewRequests(t *testing.T) {
	// With history on, the push below would also start a fetch, which is no cost of the issue's.
	const settings = "labels: {apply: [bug]}\nhistory: {enabled: false}"
	w := newWorld(t)
	w.repo.SetLabels("bug")
	w.configure(settings).start().openBug()
	w.awaitComment(w.openBug(), "Likely the same bug")
	w.awaitIdle()

	// The dearest case: the settings are read again, and a label is applied.
	before := len(w.github.Requests())
	w.configure(settings).wantLabels(w.openBug(), "bug")
	w.awaitIdle()
	if requests := w.workSince(before); len(requests) > 8 {
		t.Errorf("%d requests: %+v", len(requests), requests)
	}
}
