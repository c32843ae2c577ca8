package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
)

func TestARetriedCommandUndoesNoPersonsChange(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("urgent")
	w.start().install().openBug()
	number := w.openBug()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Method: http.MethodPost, PathSuffix: "/reactions"})
	await, release := w.hold(func(r ghtest.Request) bool { return strings.HasSuffix(r.Path, "/reactions") })
	id := w.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: "/triage\n/triage dup #1 close\n/triage accept urgent"})
	w.deliver(w.repo.CommentWebhook("created", id, ""))
	await()
	w.repo.ReopenIssue(number, maintainer)
	w.repo.RemoveLabel(number, maintainer, "urgent")
	w.repo.DeleteComment(w.repo.BotComments(number)[0].ID)
	release()

	w.wantLabels(number)
	w.comments(number, 0)
	if !w.repo.Issue(number).ClosedAt.IsZero() || len(w.repo.BotReactions(id)) != 1 {
		t.Errorf("the issue is %+v, and the reactions %q", w.repo.Issue(number), w.repo.BotReactions(id))
	}
}

func TestALateCommandUndoesNoPersonsChange(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("urgent", "stale")
	w.start().install().openBug()
	number := w.openBug()
	id := w.repo.AddComment(number, ghtest.Comment{
		Author: maintainer, Body: "/triage dup #1 close\n/triage accept urgent stale", CreatedAt: time.Now().Add(-time.Hour),
	})
	w.repo.AddEvent(number, ghtest.Event{Kind: "unlabeled", Label: "urgent", At: time.Now().Add(-2 * time.Hour)})
	w.repo.CloseIssue(number, maintainer, "duplicate")
	w.repo.ReopenIssue(number, maintainer)
	w.repo.AddLabel(number, maintainer, "stale")
	w.repo.RemoveLabel(number, maintainer, "stale")
	w.deliver(w.repo.CommentWebhook("created", id, ""))

	w.wantLabels(number, "urgent")
	if !w.repo.Issue(number).ClosedAt.IsZero() {
		t.Error("the issue was closed again")
	}
}

// wantReplyOnly has the maintainer comment, and expects a reply in place of the reaction.
func (w *world) wantReplyOnly(number int, command, reply string) {
	w.t.Helper()
	if id := w.say(number, maintainer, command); len(w.repo.BotReactions(id)) > 0 {
		w.t.Errorf("%q got a reaction", command)
	}
	wantText(w.t, w.lastReply(number), reply)
}

func TestACommandThatFellShortGetsAReplyAndNoReaction(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("bug")
	first, second := w.start().install().openBug(), w.openBug()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: http.StatusUnprocessableEntity, Method: http.MethodPatch, PathSuffix: "/issues/2"})
	w.wantReplyOnly(second, "/triage dup #1 close", "GitHub refused")
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: http.StatusForbidden, Method: http.MethodPost, PathSuffix: "/labels"})
	w.wantReplyOnly(first, "/triage accept", "GitHub refused")
}

func TestAStrangersCommandDoesNotRefreshTheComment(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.configure("history: {enabled: false}").start().install()
		number := w.openBug()
		eventually(t, "no triage is to be repeated", func() bool { return len(w.column(`SELECT number FROM early_triages`)) == 0 })
		w.settle()
		w.repo.EditIssue(number, func(issue *ghtest.Issue) { issue.Body = reportOn("acme_queue", "retention") })
		writes := len(w.github.Writes())
		w.say(number, stranger, "/triage")
		w.wantWrites(writes)
		w.command(number, "/triage")
		wantText(t, w.comment(number).Body, "acme_queue")
	})
}

func TestACommandThatCannotWorkHoldsUpNoOther(t *testing.T) {
	w := newWorld(t)
	mergeFix(w.serveGit(w.repo, providerAt240(t), false).Repo)
	number := w.start().open("Thanks", chatter) // It has git read nothing that could be cached.
	w.awaitLog("clone indexed")
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: http.StatusForbidden, PathSuffix: "/pulls/9", Times: -1})
	w.wantReplyOnly(number, "/triage fixed-by #9", "not carried out")

	check(t, os.RemoveAll(filepath.Join(w.database.DataDir, "clones", fmt.Sprint(w.repo.ID), "git")))
	w.say(number, maintainer, "/triage history acme_dns_record.name")
	wantText(t, w.lastReply(number), "could not be read")
	w.command(number, "/triage mute")
}

func TestADigestIsRefusedWhileItsIssueIsLocked(t *testing.T) {
	w := newWorld(t).start().install()
	number := w.openBug()
	w.command(number, "/triage digest")
	eventually(t, "the digest is posted", func() bool { return w.repo.IssueCount() == 2 && len(w.repo.BotComments(2)) == 1 })
	w.repo.EditIssue(2, func(issue *ghtest.Issue) { issue.Locked = true })
	w.wantReplyOnly(number, "/triage digest", "issue 2, which is locked")
}

func TestAFixThatIsClosedUnmergedIsNoLongerNamed(t *testing.T) {
	w := newWorld(t).start().install()
	number := w.openBug()
	heard, unheard := w.repo.AddPull(ghtest.Issue{}, ghtest.Pull{}), w.repo.AddPull(ghtest.Issue{}, ghtest.Pull{})
	w.command(number, "/triage fixed-by #%d", heard)
	wantText(t, w.comment(number).Body, "#2")
	w.repo.CloseIssue(heard, maintainer, "")
	w.deliver(w.repo.PullWebhook("closed", heard))
	wantNoText(t, w.comment(number).Body, "#2")

	w.command(number, "/triage fixed-by #%d", unheard)
	w.repo.CloseIssue(unheard, maintainer, "")
	wantNoText(t, w.comment(w.openBug()).Body, "#3")
	wantNoText(t, w.comment(number).Body, "#3")
}
