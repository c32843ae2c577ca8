package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
)

func beforeInstallation(issue *ghtest.Issue) { issue.CreatedAt = time.Now().AddDate(-1, 0, 0) }

func TestANewIssueGetsOneCommentThatFollowsItsEdits(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.github.EchoWrites()
		number := w.start().install().addBug()
		opened := w.repo.IssueWebhook("opened", number, "")
		w.deliver(opened)
		first := w.comment(number)
		wantText(t, first.Body, "inconsistent result", "`acme_dns_record`", "`ttl_policy`", "2.4.0")
		wantNoText(t, strings.ToLower(first.Body), strings.ToLower(pastedValue))

		w.deliver(opened)
		w.edit(number, bugReport+"Any news?")
		w.wantWrites(1)

		w.edit(number, reportOn("acme_queue", "retention"))
		wantText(t, w.comment(number).Body, "`acme_queue`")
		w.repo.EditIssue(number, func(issue *ghtest.Issue) { issue.Title = "Thanks" })
		w.edit(number, chatter)
		last := w.comment(number)
		wantText(t, last.Body, "no longer applies")
		if last.ID != first.ID {
			t.Error("the comment was replaced, not edited")
		}

		wantText(t, w.run("log", "--repo", w.repo.FullName()), "done      comment  acme/terraform-provider-acme#1  (issues.opened)", "class inconsistent-result")
		wantText(t, w.app.logs(), `"action":"comment","outcome":"done","trigger":"issues.opened","delivery":"`+opened.GUID+`","repository":"acme/terraform-provider-acme"`)
		wantNoText(t, w.app.logs(), pastedValue, bugTitle, "ttl_policy", w.github.WebhookSecret, "PRIVATE KEY", "ghs_")
	})
}

func TestAnEditThatOvertakesTheOpening(t *testing.T) {
	w := newWorld(t).start()
	number := w.addBug()
	w.edit(number, bugReport+"More.")
	w.deliver(w.repo.IssueWebhook("opened", number, ""))
	w.comment(number)
}

func TestTheReportersReplySuppliesFacts(t *testing.T) {
	w := newWorld(t).start().install()
	number := w.open(bugTitle, inconsistentResult("acme_dns_record", "ttl_policy"))
	w.say(number, stranger, fenced(strings.ReplaceAll(versions, "2.4.0", "2.9.0")))
	wantNoText(t, w.comment(number).Body, "2.9.0")
	w.say(number, reporter, fenced(versions))
	wantText(t, w.comment(number).Body, "2.4.0")
}

func TestAPersonsChangeToTheCommentStands(t *testing.T) {
	w := newWorld(t).start().install()
	deleted, edited, replaced := w.openBug(), w.openBug(), w.openBug()
	w.repo.DeleteComment(w.comment(deleted).ID)
	w.repo.EditComment(w.comment(edited).ID, "Corrected. "+w.comment(edited).Body)
	w.repo.EditComment(w.comment(replaced).ID, "Corrected, and without the marker.")
	writes := len(w.github.Writes())
	for _, number := range []int{deleted, edited, replaced} {
		w.edit(number, reportOn("acme_queue", "retention"))
	}
	w.wantWrites(writes)

	w.say(deleted, reporter, "/triage")
	w.comments(deleted, 0)
	for _, number := range []int{deleted, edited, replaced} {
		w.say(number, maintainer, "/triage")
		wantText(t, w.comment(number).Body, "`acme_queue`")
	}
}

func TestSomeoneElsesMarkerIsNotOurs(t *testing.T) {
	w := newWorld(t).start().install()
	quoted := w.comment(w.openBug()).Body
	number := w.addBug()
	for _, author := range []string{stranger, "mirror[bot]"} {
		id := w.repo.AddComment(number, ghtest.Comment{Author: author, Body: quoted})
		w.deliver(w.repo.CommentWebhook("created", id, ""))
	}
	w.deliver(w.repo.IssueWebhook("opened", number, ""))
	w.comment(number)
	if all := w.repo.Comments(number); len(all) != 3 || all[0].Body != quoted || all[1].Body != quoted {
		t.Errorf("the others' comments were touched: %+v", all)
	}
}

func TestIssuesThatGetNoWrite(t *testing.T) {
	w := newWorld(t).configure("history: {enabled: false}").start().install()
	elsewhere := w.github.AddRepo("acme/elsewhere")
	// Each event is built first, so the App can learn of the change only by reading.
	for _, change := range []func(number int){
		func(n int) { w.repo.EditIssue(n, func(i *ghtest.Issue) { i.PullRequest = true }) },
		func(n int) { w.repo.EditIssue(n, func(i *ghtest.Issue) { i.Author = "renovate[bot]" }) },
		func(n int) { w.repo.EditIssue(n, func(i *ghtest.Issue) { i.Locked = true }) },
		func(n int) { w.repo.EditIssue(n, func(i *ghtest.Issue) { i.Title, i.Body = "Thanks", chatter }) },
		func(n int) { w.repo.CloseIssue(n, maintainer, "completed") },
		func(n int) { w.repo.TransferIssue(n, elsewhere) },
		w.repo.DeleteIssue,
	} {
		number := w.addBug()
		opened := w.repo.IssueWebhook("opened", number, "")
		change(number)
		w.deliver(opened)
	}
	old := w.addBug(beforeInstallation)
	w.edit(old, bugReport+"Still there.")
	w.say(old, reporter, "Any news?")
	w.wantWrites(0)

	w.repo.SetArchived(true)
	w.openBug()
	w.wantWrites(0)
	if failed := w.run("log", "--outcome", "failed"); failed != "" {
		t.Errorf("failures:\n%s", failed)
	}
}

func TestAnUninstalledAppWritesNothing(t *testing.T) {
	w := newWorld(t).start()
	opened := w.repo.IssueWebhook("opened", w.addBug(), "")
	w.github.Uninstall(w.repo.InstallationID())
	w.deliver(opened)
	w.wantWrites(0)
}

func TestAnOwnerWhoIsNotAllowedCostsNothing(t *testing.T) {
	w := newWorld(t).start("TFTRIAGE_ALLOWED_OWNERS=globex")
	w.openBug()
	for _, request := range w.github.Requests() {
		if strings.HasPrefix(request.Path, "/repos") {
			t.Errorf("asked for %s", request.Path)
		}
	}
}

func TestARenameBeforeTheJobLosesNothing(t *testing.T) {
	w := newWorld(t).start().install()
	number := w.addBug()
	opened := w.repo.IssueWebhook("opened", number, "")
	w.repo.Rename("acme/terraform-provider-renamed")
	w.deliver(opened)
	w.comment(number)
}

func TestARefusedCommentIsLoggedAndNotRetried(t *testing.T) {
	w := newWorld(t).start().install()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: http.StatusForbidden, Method: http.MethodPost, PathSuffix: "/comments"})
	w.openBug()
	w.wantWrites(1)
	wantText(t, w.run("log", "--outcome", "failed"), "comment", "403")
}

func TestAnotherBotsCommentDoesNotSettleOurUnclearPost(t *testing.T) {
	w := newWorld(t).start().install()
	theirs := w.comment(w.openBug()).Body
	w.github.Inject(onNewComment(ghtest.ServerError))
	await, release := w.hold(ghtest.Request.IsWrite)
	number := w.open(bugTitle, bugReport)
	await()
	id := w.repo.AddComment(number, ghtest.Comment{Author: "staging[bot]", Body: theirs})
	w.deliver(w.repo.CommentWebhook("created", id, ""))
	release()
	w.comment(number)
	if got := w.repo.Comments(number)[0].Body; got != theirs {
		t.Errorf("their comment became %q", got)
	}
}

func TestATransferredIssueWaitsForACommand(t *testing.T) {
	w := newWorld(t).start().install()
	source := w.github.AddRepo("acme/source")
	sinceInstallation := ghtest.Issue{Title: bugTitle, Body: bugReport, CreatedAt: time.Now().Add(time.Second)}
	number := source.TransferIssue(source.AddIssue(sinceInstallation), w.repo)
	w.deliver(w.repo.IssueWebhook("opened", number, maintainer))
	w.edit(number, bugReport+"More.")
	w.wantWrites(0)
	w.command(number, "/triage")
	w.comment(number)
}

func TestANewIssueThatIsNotFoundAtFirstGetsItsComment(t *testing.T) {
	w := newWorld(t).start().install()
	notFound := ghtest.Failure{Kind: ghtest.ServerError, Status: http.StatusNotFound, Times: 2}
	for _, notFound.PathSuffix = range []string{"/issues/1", "/issues/2/comments"} {
		w.github.Inject(notFound)
		w.comment(w.openBug())
	}
	notFound.PathSuffix, notFound.Times = "/issues/3", -1
	w.github.Inject(notFound)
	w.comments(w.openBug(), 0)
}
