package e2e

import (
	"slices"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
)

const (
	waitingLabel = "waiting-response"
	useWaiting   = "labels: {waiting: Waiting-Response}\n"
	// refusal gets a class with stock advice, and names no version.
	refusalTitle = "The queue cannot be made"
	refusal      = "```\nError: creating the queue: unexpected status 400 (400 Bad Request)\n\n  with acme_queue.main,\n```\n\n"
)

func (w *world) wantWaiting(number int, want bool) {
	w.t.Helper()
	w.settle()
	if labels := w.repo.Issue(number).Labels; slices.Contains(labels, waitingLabel) != want {
		w.t.Fatalf("issue %d has the labels %v, want waiting to be %v", number, labels, want)
	}
}

func TestTheWaitingLabelLastsUntilTheReporterAnswers(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.repo.SetLabels(waitingLabel)
		number := w.configure(useWaiting).start().install().open(refusalTitle, refusal)
		wantText(t, w.comment(number).Body, "Please add the provider's version")
		w.wantWaiting(number, true)

		w.say(number, stranger, "Me too, on 2.9.0.")
		w.say(number, reporter, "/triage")
		w.deliver(w.repo.IssueWebhook("edited", number, maintainer))
		w.wantWaiting(number, true)

		// An answer counts even if the App can make nothing of it.
		w.say(number, reporter, "I will ask my team.")
		w.wantWaiting(number, false)
		w.say(number, maintainer, "/triage")
		w.wantWaiting(number, false)

		edited := w.open("A zone cannot be removed", "```\nError: deleting acme_zone: it is still in use\n```")
		w.wantWaiting(edited, true)
		w.edit(edited, w.repo.Issue(edited).Body+"\nI cannot tell which.")
		w.wantWaiting(edited, false)
	})
}

func TestTheRoleDecidesWhoseAnswerForestallsARequest(t *testing.T) {
	w := newWorld(t).start().install()
	w.repo.SetRole("reader", "read")
	answeredBy := func(author, association string) int {
		number := w.repo.AddIssue(ghtest.Issue{Title: refusalTitle, Body: refusal, Author: reporter})
		w.repo.AddComment(number, ghtest.Comment{Author: author, Association: association, Body: "I can reproduce this."})
		w.deliver(w.repo.IssueWebhook("opened", number, ""))
		return number
	}
	wantText(t, w.comment(answeredBy("reader", "COLLABORATOR")).Body, "Please add")
	w.comments(answeredBy(maintainer, "CONTRIBUTOR"), 0)
}
