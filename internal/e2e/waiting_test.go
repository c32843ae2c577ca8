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

func TestTheWaitingLabelGoesWithTheRequest(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels(waitingLabel)
	number := w.configure(useWaiting).start().install().open(refusalTitle, refusal)
	w.wantWaiting(number, true)
	w.repo.EditIssue(number, func(issue *ghtest.Issue) { issue.Body += fenced(versions) })
	w.deliver(w.repo.IssueWebhook("edited", number, maintainer))
	w.wantWaiting(number, false)
	wantNoText(t, w.comment(number).Body, "Please", "Workaround")
}

func TestAPersonsChangeToTheWaitingLabelStands(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels(waitingLabel)
	number := w.configure(useWaiting).start().install().open(refusalTitle, refusal)
	w.wantWaiting(number, true)
	w.repo.RemoveLabel(number, maintainer, waitingLabel)
	w.say(number, maintainer, "/triage")
	w.wantWaiting(number, false)

	w.repo.AddLabel(number, maintainer, waitingLabel)
	w.say(number, reporter, fenced(versions))
	w.wantWaiting(number, true)
}

func TestAWaitingLabelThatAMaintainerAskedForStays(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels(waitingLabel)
	number := w.configure(useWaiting).start().install().open(refusalTitle, refusal)
	w.wantWaiting(number, true)
	w.say(number, reporter, fenced(versions))
	w.wantWaiting(number, false)

	w.say(number, maintainer, "Which region is it?\n\n/triage accept "+waitingLabel)
	w.wantWaiting(number, true)
	w.deliver(w.repo.IssueWebhook("edited", number, maintainer))
	w.wantWaiting(number, true)
}

func TestTheWaitingLabelNeedsARequestThatTheReporterCanSee(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels(waitingLabel)
	number := w.repo.AddIssue(ghtest.Issue{Title: refusalTitle, Body: refusal, Author: reporter})
	w.addEarlierReleasesComment(number, "**API rejected the request** in `acme_queue`\nThe API refused.")
	w.configure(useWaiting).start().install().deliver(w.repo.IssueWebhook("opened", number, ""))
	w.wantWrites(0)
}

func TestTheWaitingLabelIsNeverCreatedOrAppliedInShadow(t *testing.T) {
	w := newWorld(t).configure(useWaiting).start().install()
	w.wantWaiting(w.open(refusalTitle, refusal), false)
	w.wantWrites(1)

	w.repo.SetLabels(waitingLabel)
	w.configure(useWaiting+"mode: shadow").open("A zone cannot be removed", "```\nError: deleting acme_zone: it is still in use\n```")
	w.wantWrites(1)
	wantText(t, w.run("log", "--outcome", "withheld", "--content"), waitingLabel)
}

func TestNothingIsAskedOnceTheDiscussionHasBegun(t *testing.T) {
	w := newWorld(t).start().install()
	number := w.repo.AddIssue(ghtest.Issue{Title: refusalTitle, Body: refusal, Author: reporter})
	w.repo.AddComment(number, ghtest.Comment{Author: maintainer, Association: "MEMBER", Body: "I can reproduce this."})
	w.deliver(w.repo.IssueWebhook("opened", number, ""))
	w.wantWrites(0)
}
