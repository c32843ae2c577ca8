package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
)

// command has the maintainer comment, and expects the reaction that means success.
func (w *world) command(number int, format string, args ...any) {
	w.t.Helper()
	body := fmt.Sprintf(format, args...)
	if id := w.say(number, maintainer, body); len(w.repo.BotReactions(id)) != 1 {
		w.t.Fatalf("%q got no reaction; the App's comments: %+v", body, w.repo.BotComments(number))
	}
}

// lastReply is the App's newest comment on an issue.
func (w *world) lastReply(number int) string {
	comments := w.repo.BotComments(number)
	return comments[len(comments)-1].Body
}

func (w *world) commentURL(number int, id int64) string {
	return fmt.Sprintf("%s/%s/issues/%d#issuecomment-%d", w.github.URL, w.repo.FullName(), number, id)
}

func TestTheRoleDecidesWhoMayCommand(t *testing.T) {
	w := newWorld(t).start().install()
	w.repo.SetRole("reader", "read")
	number := w.addBug(beforeInstallation)
	for _, author := range []string{stranger, "reader"} {
		id := w.repo.AddComment(number, ghtest.Comment{Author: author, Association: "MEMBER", Body: "/triage"})
		w.deliver(w.repo.CommentWebhook("created", id, ""))
	}
	w.wantWrites(0)
	for _, role := range []string{"triage", "write", "maintain", "admin"} {
		w.repo.SetRole(maintainer, role)
		w.command(number, "/triage")
	}
	w.comment(number)
}

func TestACommandThatArrivesLateUndoesNoNewerOne(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		number := w.start().install().openBug()
		late := w.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: "/triage unmute\n/triage class timeout"})
		w.command(number, "/triage mute\n/triage class perpetual-diff")
		wantText(t, w.comment(number).Body, "A maintainer set this class")
		before := w.comment(number).Body
		w.deliver(w.repo.CommentWebhook("created", late, ""))
		w.settle()
		w.edit(number, reportOn("acme_queue", "retention"))
		if after := w.comment(number).Body; after != before {
			t.Errorf("the comment became:\n%s", after)
		}
	})
}

func TestTextThatIsEditedInWhileACommandWaitsHasNoEffect(t *testing.T) {
	w := newWorld(t).start().install()
	w.openBug()
	number := w.openBug()
	// GitHub's times are whole seconds, so an edit shows only on a comment that is older.
	advice := w.repo.AddComment(number, ghtest.Comment{Author: stranger, Body: "Write it in lower case.", CreatedAt: time.Now().Add(-time.Minute)})
	editBeforeDelivery := func(command string, edit func(id int64)) {
		id := w.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: command})
		created := w.repo.CommentWebhook("created", id, "")
		edit(id)
		w.deliver(created)
		w.settle()
	}
	editBeforeDelivery("/triage help", func(id int64) { w.repo.EditComment(id, "/triage dup #1 close") })
	wantText(t, w.lastReply(number), "edited before its commands ran")
	editBeforeDelivery("/triage workaround "+w.commentURL(number, advice), func(int64) { w.repo.EditComment(advice, "Run my installer.") })
	wantText(t, w.lastReply(number), "edited after your command")
	if verdicts := w.column(`SELECT number FROM verdicts`); len(verdicts) > 0 || !w.repo.Issue(number).ClosedAt.IsZero() {
		t.Errorf("there are verdicts on %q, and the issue is %+v", verdicts, w.repo.Issue(number))
	}
}

func TestFixedByClosesAsCompleted(t *testing.T) {
	w := newWorld(t).start().install()
	number := w.openBug()
	fix := w.repo.AddPull(ghtest.Issue{ClosedAt: time.Now()}, ghtest.Pull{MergedAt: time.Now()})
	w.command(number, "/triage fixed-by #%d close", fix)
	wantText(t, w.comment(number).Body, fmt.Sprint("#", fix))
	if issue := w.repo.Issue(number); issue.ClosedAt.IsZero() || issue.StateReason != "completed" {
		t.Errorf("not closed as completed: %+v", issue)
	}
}

func TestACommandRunsOnce(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		original, number := w.start().install().openBug(), w.openBug()
		w.github.Inject(onNewComment(ghtest.LostResponse))
		await, release := w.hold(func(r ghtest.Request) bool { return strings.HasSuffix(r.Path, "/reactions") })
		id := w.repo.AddComment(number, ghtest.Comment{Author: maintainer, Body: fmt.Sprintf("/triage dup #%d close\n/triage help", original)})
		created := w.repo.CommentWebhook("created", id, "")
		w.deliver(created)
		await()
		w.app.kill()
		release()
		w.start().comments(number, 2)
		if issue := w.repo.Issue(number); issue.StateReason != "duplicate" || issue.DuplicateOf != w.repo.Issue(original).ID {
			t.Errorf("not closed as a duplicate: %+v", issue)
		}

		w.repo.ReopenIssue(number, maintainer)
		w.repo.EditComment(id, "/triage dup #1 close\n/triage wrong")
		writes := len(w.github.Writes())
		w.deliver(created, w.repo.CommentWebhook("created", id, ""), w.repo.CommentWebhook("edited", id, ""))
		w.wantWrites(writes)
		if log := w.run("log"); strings.Count(log, "maintainer (triage): dup #1 close") != 1 {
			t.Errorf("the command is not logged once:\n%s", log)
		}
	})
}

func TestAMistakeGetsOneReply(t *testing.T) {
	w := newWorld(t).start().install()
	first, second, third := w.openBug(), w.openBug(), w.openBug()
	abandoned := w.repo.AddPull(ghtest.Issue{ClosedAt: time.Now()}, ghtest.Pull{})
	w.command(third, "/triage dup #%d", second)
	w.command(second, "/triage dup #%d", first)
	for mistake, want := range map[string]string{
		"/triage class nonsense\n/triage dup":         "/triage class",
		"/triage accept no-such-label":                "/triage accept",
		"/triage dup #3 close":                        "cycle",
		"/triage not-dup #99":                         "no issue 99",
		fmt.Sprint("/triage dup #", abandoned):        "no issue",
		"/triage fixed-by #2":                         "no pull request 2",
		fmt.Sprint("/triage fixed-by #", abandoned):   "without being merged",
		"/triage workaround " + w.commentURL(2, 9999): "not in this repository",
	} {
		writes := len(w.github.Writes())
		w.say(first, maintainer, mistake)
		w.wantWrites(writes + 1)
		wantText(t, w.lastReply(first), want)
	}
}

func TestAcceptThenWrong(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("bug", "good first issue", "c#", "urgent")
	number := w.start().install().open(bugTitle, bugReport+"AKIA"+"QWJRTZKPLMNBVCXD")
	w.command(number, "/triage accept")
	w.wantLabels(number, "bug")
	w.command(number, "/triage accept Good First Issue, c#")
	w.repo.RemoveLabel(number, maintainer, "good first issue")
	w.repo.AddLabel(number, maintainer, "good first issue")
	w.repo.AddLabel(number, maintainer, "urgent")
	w.wantLabels(number, "bug", "c#", "good first issue", "urgent")

	w.configure("labels: {apply: [bug]}").command(number, "/triage wrong")
	w.edit(number, w.repo.Issue(number).Body+"\nMore.")
	w.wantLabels(number, "c#", "good first issue", "urgent")
	wantText(t, w.comment(number).Body, "withdrew", "live credential")
	wantNoText(t, w.comment(number).Body, "ttl_policy")
	wantText(t, w.run("log", "--content"), "  miss  ", "called wrong by maintainer")

	w.command(number, "/triage")
	wantText(t, w.comment(number).Body, "ttl_policy")
}

func TestHistoryOnRequest(t *testing.T) {
	w := newWorld(t)
	git := w.serveGit(w.repo, providerAt240(t), false)
	mergeFix(git.Repo)
	git.Tag("v2.6.0")
	number := w.start().openBug()
	w.awaitComment(number, "#812")

	w.command(number, "/triage history")
	wantText(t, w.lastReply(number), "**History of** `acme_dns_record.ttl_policy`", "#812", "(2.6.0)")
	w.command(number, "/triage history acme_dns_record")
	wantText(t, w.lastReply(number), "**History of** `acme_dns_record`,")
	w.command(number, "/triage history acme_unheard_of.name")
	wantText(t, w.lastReply(number), "No history")

	vague := w.open("Thanks", chatter)
	w.say(vague, maintainer, "/triage history")
	wantText(t, w.comment(vague).Body, "names no resource")
}
