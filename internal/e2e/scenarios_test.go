package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
)

// bot is the App or the Action, as the people of a repository see it.
type bot struct {
	*world
	login string
	// send returns once the event has been handled.
	send      func(ghtest.Webhook)
	reactions func(commentID int64) []string
}

func (w *world) asApp() bot {
	w.start().install()
	return bot{world: w, login: ghtest.BotLogin, reactions: w.repo.BotReactions, send: func(event ghtest.Webhook) {
		w.deliver(event)
		w.settle()
	}}
}

func (r *runner) asBot() bot {
	return bot{world: r.world, login: ghtest.WorkflowLogin, reactions: r.repo.WorkflowReactions, send: func(event ghtest.Webhook) { r.run(event) }}
}

func (b bot) open(body string) int {
	number := b.repo.AddIssue(ghtest.Issue{Title: bugTitle, Body: body, Author: reporter})
	b.send(b.repo.IssueWebhook("opened", number, ""))
	return number
}

func (b bot) edit(number int, body string) {
	b.repo.EditIssue(number, func(issue *ghtest.Issue) { issue.Body = body })
	b.send(b.repo.IssueWebhook("edited", number, ""))
}

func (b bot) say(number int, author, body string) int64 {
	id := b.repo.AddComment(number, ghtest.Comment{Author: author, Body: body})
	b.send(b.repo.CommentWebhook("created", id, ""))
	return id
}

// command expects a maintainer's command to get the thumbs up.
func (b bot) command(number int, body string) {
	b.t.Helper()
	if got := b.reactions(b.say(number, maintainer, body)); !slices.Equal(got, []string{"+1"}) {
		b.t.Fatalf("%q got the reactions %v, and the thread is %+v", body, got, b.repo.Comments(number))
	}
}

func (b bot) comments(number, want int) []ghtest.Comment {
	b.t.Helper()
	comments := slices.DeleteFunc(b.repo.Comments(number), func(c ghtest.Comment) bool { return c.Author != b.login })
	if len(comments) != want {
		b.t.Fatalf("issue %d has %d comments by %s, want %d: %+v", number, len(comments), b.login, want, comments)
	}
	return comments
}

func (b bot) comment(number int) ghtest.Comment {
	b.t.Helper()
	return b.comments(number, 1)[0]
}

// awaitDigest waits for the App, whose digest is a job of its own.
func (b bot) awaitDigest() {
	if b.login == ghtest.BotLogin {
		b.awaitDigests(store.Done, 1)
	}
}

func (b bot) wantLabels(number int, want ...string) {
	b.t.Helper()
	if got := b.repo.Issue(number).Labels; !slices.Equal(got, want) {
		b.t.Errorf("issue %d has the labels %v, want %v", number, got, want)
	}
}

var otherBug = reportOn("acme_dns_zone", "owner_name")

// scenarios hold for both. In each, issue 1 is an old one about nothing.
var scenarios = []struct {
	name, settings string
	play           func(b bot)
}{
	{"one comment, edited in place", "", func(b bot) {
		number := b.open(bugReport)
		first := b.comment(number)
		wantText(b.t, first.Body, "ttl_policy")
		wantNoText(b.t, first.Body, pastedValue)
		b.edit(number, otherBug)
		if second := b.comment(number); second.ID != first.ID {
			b.t.Error("the comment was replaced")
		}
		wantText(b.t, b.comment(number).Body, "owner_name")
	}},
	{"silence until there is a finding", "", func(b bot) {
		number := b.repo.AddIssue(ghtest.Issue{Title: "Thanks", Body: chatter})
		b.send(b.repo.IssueWebhook("opened", number, ""))
		b.comments(number, 0)
		b.edit(number, bugReport)
		b.comment(number)
	}},
	{"an old issue waits for a command", "", func(b bot) {
		b.edit(1, bugReport)
		b.comments(1, 0)
		b.command(1, "/triage")
		b.comment(1)
	}},
	{"a duplicate, and a verdict against it", "", func(b bot) {
		original, number := b.open(bugReport), b.open(bugReport)
		wantText(b.t, b.comment(number).Body, fmt.Sprint("#", original))
		b.command(number, fmt.Sprint("/triage not-dup #", original))
		b.edit(number, bugReport+"It happens every time.")
		wantNoText(b.t, b.comment(number).Body, fmt.Sprint("#", original))
	}},
	{"closing as a duplicate", "", func(b bot) {
		number := b.open(bugReport)
		b.command(number, "/triage dup #1 close")
		wantText(b.t, b.comment(number).Body+b.repo.Issue(number).StateReason, "#1", "duplicate")
	}},
	{"mute and unmute", "", func(b bot) {
		number := b.open(bugReport)
		b.command(number, "/triage mute")
		b.edit(number, otherBug)
		wantText(b.t, b.comment(number).Body, "ttl_policy")
		b.command(number, "/triage unmute")
		b.edit(number, otherBug+"Again.")
		wantText(b.t, b.comment(number).Body, "owner_name")
	}},
	{"wrong takes back the comment and the labels that nobody named", "labels: {apply: [bug]}", func(b bot) {
		number := b.open(bugReport)
		b.wantLabels(number, "bug")
		b.command(number, "/triage accept waiting-response")
		b.command(number, "/triage wrong")
		b.edit(number, otherBug)
		b.wantLabels(number, "waiting-response")
		wantNoText(b.t, b.comment(number).Body, "ttl_policy", "owner_name")
	}},
	{"a stranger commands nothing, and a mistake gets one reply", "", func(b bot) {
		b.say(1, stranger, "/triage accept bug")
		b.wantLabels(1)
		b.say(1, maintainer, "/triage dup #999")
		b.command(1, "/triage accept bug")
		b.wantLabels(1, "bug")
		wantText(b.t, b.comment(1).Body, "999")
	}},
	{"a person's edit and deletion stand", "", func(b bot) {
		number := b.open(bugReport)
		first := b.comment(number)
		b.repo.EditComment(first.ID, first.Body+"\nWe are on it.")
		b.edit(number, otherBug)
		wantText(b.t, b.comment(number).Body, "We are on it.")
		b.repo.DeleteComment(first.ID)
		b.edit(number, bugReport)
		b.comments(number, 0)
		b.command(number, "/triage")
		b.comment(number)
	}},
	{"the waiting label", "labels: {waiting: waiting-response}", func(b bot) {
		number := b.open(inconsistentResult("acme_dns_record", "ttl_policy"))
		b.wantLabels(number, "waiting-response")
		b.edit(number, bugReport)
		b.wantLabels(number)
	}},
	{"an answer that is lost", "", func(b bot) {
		b.github.Inject(onNewComment(ghtest.LostResponse))
		b.comment(b.open(bugReport))
	}},
	{"the daily limit", "comment: {daily_limit: 1}", func(b bot) {
		b.comment(b.open(bugReport))
		b.comments(b.open(otherBug), 0)
	}},
	{"shadow mode", "mode: shadow", func(b bot) {
		b.say(b.open(bugReport), maintainer, "/triage mute")
		if writes := b.github.Writes(); len(writes) > 0 {
			b.t.Errorf("it wrote: %+v", writes)
		}
	}},
	{"a digest on request", "", func(b bot) {
		number := b.open(bugReport)
		b.command(number, "/triage digest")
		b.awaitDigest()
		wantText(b.t, b.comment(number+1).Body, "1 new issue")
	}},
}

// The Action never has a cache here, so all that it remembers is on GitHub.
func TestTheAppAndTheActionAgree(t *testing.T) {
	t.Parallel()
	git := providerAt240(t)
	commitWorkflow(git, time.Now().Add(-time.Hour))
	for _, scenario := range scenarios {
		for _, kind := range []string{"App", "Action"} {
			t.Run(scenario.name+"/"+kind, func(t *testing.T) {
				w := newWorld(t)
				w.repo.SetLabels("bug", "waiting-response")
				w.repo.SetFile(config.SettingsPath, "history: {enabled: false}\n"+scenario.settings)
				w.repo.AddIssue(ghtest.Issue{Title: "Thanks", Body: chatter, CreatedAt: time.Now().AddDate(-1, 0, 0)})
				if kind == "App" {
					scenario.play(w.asApp())
				} else {
					scenario.play(w.runner(git).asBot())
				}
			})
		}
	}
}
