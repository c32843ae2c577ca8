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
